// A sum that is right on 32 lanes only. Try: gpurtc diff -- ./warp_sum
#include <cstdio>

__global__ void sum(const int* values, int* total) {
  int value = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) {
    value += __shfl_down_sync(0xffffffff, value, offset);
  }
  if (threadIdx.x % warpSize == 0) atomicAdd(total, value);
}

int main() {
  constexpr int kCount = 1024;
  int* values = nullptr;
  int* total = nullptr;
  cudaMallocManaged(&values, kCount * sizeof(int));
  cudaMallocManaged(&total, sizeof(int));
  for (int i = 0; i < kCount; ++i) values[i] = 1;
  *total = 0;
  sum<<<kCount / 256, 256>>>(values, total);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  std::printf("%d\n", *total);
}
