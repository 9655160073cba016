// __isGridConstant holds for exactly the bytes of the marked parameters.
#include <cstdio>

struct Pair {
  int first, second;
};

__managed__ int results[6];

__device__ __noinline__ int Ask(const void* address) {
  return __isGridConstant(address);
}

__global__ void Kernel(const __grid_constant__ Pair marked, Pair plain,
                       const __grid_constant__ int scalar) {
  const Pair copy = marked;
  const void* addresses[] = {&marked, &marked.second, &scalar,
                             &plain,  &copy,          results};
  results[threadIdx.x] = Ask(addresses[threadIdx.x]);
}

int main() {
  Kernel<<<1, 6>>>({1, 2}, {3, 4}, 5);
  cudaDeviceSynchronize();
  for (const int result : results) std::printf("%d", result);
}
