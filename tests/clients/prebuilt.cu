// A program for NVIDIA's own nvcc to build.
#include <cstdio>

__device__ int offset = 3;
__constant__ float shift;
__managed__ int visits = 5;

template <typename T>
__global__ void Ramp(T* x, T step) {
  x[threadIdx.x] = step * threadIdx.x + offset + shift;
  atomicAdd(&visits, 1);
}

int main() {
  float* x = nullptr;
  float last = 0.5;
  if (cudaMalloc(&x, 4 * sizeof *x) != cudaSuccess) return 1;
  cudaMemcpyToSymbol(shift, &last, sizeof last);
  Ramp<<<1, 4>>>(x, 2.0F);
  if (cudaMemcpy(&last, x + 3, sizeof last, cudaMemcpyDefault) != cudaSuccess)
    return 1;
  std::printf("%g %d %d\n", last, visits, cudaGetLastError());
}
