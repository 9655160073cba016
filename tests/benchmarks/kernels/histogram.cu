extern "C" __global__ void histogram(const int* in, int* bins, int n) {
  __shared__ int counts[256];
  int t = threadIdx.x;
  counts[t] = 0;
  __syncthreads();
  int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    atomicAdd(&counts[in[i] & 255], 1);
  }
  __syncthreads();
  atomicAdd(&bins[t], counts[t]);
}
