// Leaks three allocations, unless it has an argument.

// It is made before the library starts, and frees late.
struct Owner {
  ~Owner() { cudaFree(data); }
  void* data = nullptr;
} owner;

__device__ int variable;

__global__ void scratch(bool frees) {
  void* block = malloc(24);
  variable = block != nullptr;
  if (frees) free(block);
}

int main(int argc, char**) {
  const bool frees = argc > 1;
  void *device, *managed, *pooled;
  cudaMalloc(&owner.data, 1000);
  cudaMalloc(&device, 100);
  cudaMallocManaged(&managed, 200);
  cudaMallocAsync(&pooled, 400, 0);
  scratch<<<1, 1>>>(frees);
  cudaFreeAsync(pooled, 0);
  if (frees) cudaFree(device), cudaFree(managed);
  return 0;
}
