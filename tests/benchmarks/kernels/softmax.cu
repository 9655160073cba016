// One block to a row.
extern "C" __global__ void softmax(const float* in, float* out, int width) {
  __shared__ float partial[256];
  int t = threadIdx.x;
  int row = blockIdx.x * width;

  float most = -3.4e38f;
  for (int i = t; i < width; i += blockDim.x) most = fmaxf(most, in[row + i]);
  partial[t] = most;
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (t < stride) partial[t] = fmaxf(partial[t], partial[t + stride]);
    __syncthreads();
  }
  most = partial[0];
  __syncthreads();

  float sum = 0.0f;
  for (int i = t; i < width; i += blockDim.x) {
    float power = expf(in[row + i] - most);
    out[row + i] = power;
    sum += power;
  }
  partial[t] = sum;
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (t < stride) partial[t] += partial[t + stride];
    __syncthreads();
  }
  float scale = 1.0f / partial[0];
  for (int i = t; i < width; i += blockDim.x) out[row + i] *= scale;
}
