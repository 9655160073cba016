__device__ float warp_sum(float value) {
  for (int offset = warpSize / 2; offset > 0; offset >>= 1) {
    value += __shfl_xor_sync(0xffffffff, value, offset);
  }
  return value;
}

extern "C" __global__ void shuffle_reduction(const float* in, float* sums,
                                             int n) {
  __shared__ float partial[32];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = warp_sum(i < n ? in[i] : 0.0f);
  int lane = t % warpSize;
  if (lane == 0) partial[t / warpSize] = value;
  __syncthreads();
  value = warp_sum(lane < blockDim.x / warpSize ? partial[lane] : 0.0f);
  if (t == 0) sums[blockIdx.x] = value;
}
