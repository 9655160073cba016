// What NVIDIA's nvcc takes and Clang alone does not.
#include <cstdio>

struct Empty {
  __device__ Empty() {}
  int n;
};
struct Counter {
  __device__ Counter() : n(1) {}
  int n;
};

__device__ Empty global;
__managed__ int results[4];

template <typename T>
__global__ void Kernel(int choice) {
  __shared__ T counter;
  extern __shared__ int scalar;
  int lane;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  if (lane == 0) counter.n = 7, scalar = 42, global.n = 5;
  delete new Counter;
  __syncthreads();
  switch (choice) {
    case 0:
      int skipped = 3;
    case 1:
#pragma unroll
      if (lane == 31) {
        results[0] = [=] { return counter.n; }();
        results[1] = lane, results[2] = scalar, results[3] = global.n;
      }
  }
}

int main() {
  Kernel<Counter><<<1, 32, 4>>>(1);
  cudaDeviceSynchronize();
  int one;
  asm("movl $1, %k0" : "=r"(one));
  std::printf("%d %d %d %d\n", results[0] * one, results[1], results[2],
              results[3]);
}
