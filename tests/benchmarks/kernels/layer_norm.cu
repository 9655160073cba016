// One block to a row.
extern "C" __global__ void layer_norm(const float* in, const float* gain,
                                      const float* bias, float* out,
                                      int width) {
  __shared__ float sums[256];
  __shared__ float squares[256];
  int t = threadIdx.x;
  int row = blockIdx.x * width;

  float sum = 0.0f, square = 0.0f;
  for (int i = t; i < width; i += blockDim.x) {
    float x = in[row + i];
    sum += x;
    square += x * x;
  }
  sums[t] = sum;
  squares[t] = square;
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (t < stride) {
      sums[t] += sums[t + stride];
      squares[t] += squares[t + stride];
    }
    __syncthreads();
  }
  float mean = sums[0] / width;
  float scale = rsqrtf(squares[0] / width - mean * mean + 1e-5f);
  for (int i = t; i < width; i += blockDim.x) {
    out[row + i] = (in[row + i] - mean) * scale * gain[i] + bias[i];
  }
}
