// Prints how often a kernel draws each count, for means that each method
// serves.
#include <curand_kernel.h>
#include <stdio.h>

#include <initializer_list>

constexpr int kCounts = 8192;

__global__ void Count(double mean, unsigned* times) {
  curandState state;
  curand_init(42, blockIdx.x * blockDim.x + threadIdx.x, 0, &state);
  for (int i = 0; i < 20; ++i)
    atomicAdd(&times[min(curand_poisson(&state, mean), kCounts - 1)], 1);
}

int main() {
  unsigned* times;
  if (cudaMallocManaged(&times, kCounts * sizeof *times) != cudaSuccess)
    return 1;
  for (const double mean : {0.5, 63.0, 64.0, 900.0, 4000.0, 5000.0}) {
    cudaMemset(times, 0, kCounts * sizeof *times);
    Count<<<16, 256>>>(mean, times);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    printf("%g", mean);
    for (int i = 0; i < kCounts; ++i) printf(" %u", times[i]);
    printf("\n");
  }
}
