// Any size of grid takes the same memory.
extern "C" __global__ void count(int* multiples, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && i % 100003 == 0) atomicAdd(multiples, 1);
}
