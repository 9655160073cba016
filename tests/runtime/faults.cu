// Does what its argument names, and prints the error that the device ends with.
#include <cuda.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "common.h"

struct Holder {
  int* data;
};

__global__ void fill(int* to) { to[threadIdx.x] = 7; }
__global__ void fill_at(int* to, long offset) { to[offset + threadIdx.x] = 7; }
__global__ void fill_held(Holder holder) { holder.data[threadIdx.x] = 7; }
__global__ void fill_copied(const Holder* holder) {
  holder->data[threadIdx.x] = 7;
}
__global__ void fill_either(int* first, int* second, bool takes_first) {
  (takes_first ? first : second)[threadIdx.x] = 7;
}
__global__ void fill_wide(int* to) {
  reinterpret_cast<int4*>(to)[threadIdx.x] = make_int4(7, 7, 7, 7);
}
__global__ void copy_wide(int4* data) { data[threadIdx.x] = data[32]; }
template <int kStart>
__global__ void read_tile(int4* out) {
  __shared__ int tile[40];
  tile[threadIdx.x] = 7;
  __syncthreads();
  *out = *(int4*)&tile[kStart];
}
__global__ void count_locally(int* out) {
  int count = 0;
  atomicAdd(&count, 7);
  *out = count;
}

__host__ __device__ int twice(int x) { return 2 * x; }
__device__ int (*device_twice)(int) = twice;
__global__ void apply(int (*function)(int), int* out) { *out = function(21); }

__device__ int descend(int depth) {
  volatile int frame[16];
  frame[depth % 16] = 1;
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 16];
}
__global__ void recurse(int depth, int* out) { *out = descend(depth); }

__global__ void grab(int* count) {
  if (malloc(1 << 20) != nullptr) atomicAdd(count, 1);
}
__global__ void overrun(int count) {
  volatile int* block = static_cast<int*>(malloc(64));
  for (int i = 0; i < count; ++i) block[i] = -1;
}

int* Zeros() {
  int* memory;
  OK(cudaMalloc(&memory, 4096));
  OK(cudaMemset(memory, 0, 4096));
  return memory;
}

void FillThroughCopy(int* data) {
  const Holder holder = {data};
  Holder* copy = reinterpret_cast<Holder*>(Zeros());
  OK(cudaMemcpy(copy, &holder, sizeof holder, cudaMemcpyHostToDevice));
  fill_copied<<<1, 32>>>(copy);
}

void ExpectReachable(int* data) {
  fill<<<1, 32>>>(data);
  FillThroughCopy(data + 32);
  fill_at<<<1, 32>>>(data - (1L << 36), (1L << 36) + 64);
  OK(cudaDeviceSynchronize());
  int words[96];
  OK(cudaMemcpy(words, data, sizeof words, cudaMemcpyDefault));
  for (const int word : words) EXPECT(word == 7);
}

int* Mapped() {
  constexpr size_t kSize = 2 << 20;
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  const CUmemAccessDesc access = {properties.location,
                                  CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemGenericAllocationHandle handle;
  CUdeviceptr address;
  EXPECT(cuMemCreate(&handle, kSize, &properties, 0) == CUDA_SUCCESS);
  EXPECT(cuMemAddressReserve(&address, kSize, 0, 0, 0) == CUDA_SUCCESS);
  EXPECT(cuMemMap(address, kSize, 0, handle, 0) == CUDA_SUCCESS);
  EXPECT(cuMemSetAccess(address, kSize, &access, 1) == CUDA_SUCCESS);
  return reinterpret_cast<int*>(address);
}

__device__ int variable[96];
__constant__ int constant[96];
__global__ void hold_constant(Holder* holder) { holder->data = constant; }

void ReachEachKindOfMemory(int* host) {
  void* memory;
  ExpectReachable(Zeros());
  ExpectReachable(Mapped());
  OK(cudaMallocHost(&memory, 4096));
  ExpectReachable(static_cast<int*>(memory));
  OK(cudaMallocManaged(&memory, 4096));
  ExpectReachable(static_cast<int*>(memory));
  OK(cudaMallocAsync(&memory, 4096, 0));
  ExpectReachable(static_cast<int*>(memory));
  OK(cudaGetSymbolAddress(&memory, variable));
  ExpectReachable(static_cast<int*>(memory));
  OK(cudaGetSymbolAddress(&memory, constant));
  ExpectReachable(static_cast<int*>(memory));
  OK(cudaHostRegister(host, 4096, 0));
  ExpectReachable(host);
}

void ExpectHeapOf(int mebibytes) {
  int* count = Zeros();
  grab<<<1, 128>>>(count);
  EXPECT(Fetch(count) == mebibytes);
}

int main(int, char** arguments) {
  const std::string name = arguments[1];
  std::vector<int> host(1024);
  int* device = Zeros();
  // Code that is compiled for good arguments must not serve bad ones.
  fill<<<1, 32>>>(device);
  fill_wide<<<1, 32>>>(device);

  if (name == "host") fill<<<1, 32>>>(host.data());
  if (name == "held") fill_held<<<1, 32>>>({host.data()});
  if (name == "copied") FillThroughCopy(host.data());
  if (name == "unused") fill_either<<<1, 32>>>(device, host.data(), true);
  if (name == "reachable") ReachEachKindOfMemory(host.data());
  if (name == "unregistered") {
    OK(cudaHostRegister(host.data(), 4096, 0));
    ExpectReachable(host.data());
    OK(cudaHostUnregister(host.data()));
    fill<<<1, 32>>>(host.data());
  }
  if (name == "misaligned") fill_wide<<<1, 32>>>(device + 1);
  if (name == "misaligned_copy")
    copy_wide<<<1, 32>>>(reinterpret_cast<int4*>(device + 1));
  if (name == "aligned_tile")
    read_tile<4><<<1, 32>>>(reinterpret_cast<int4*>(device));
  if (name == "misaligned_tile")
    read_tile<1><<<1, 32>>>(reinterpret_cast<int4*>(device));
  if (name == "local_atomic") count_locally<<<1, 1>>>(device);
  if (name == "host_function") apply<<<1, 1>>>(twice, device);
  if (name == "device_function") {
    int (*function)(int);
    OK(cudaMemcpyFromSymbol(&function, device_twice, sizeof function));
    apply<<<1, 1>>>(function, device);
    EXPECT(Fetch(device) == 42);
  }
  if (name == "large_stack" || name == "reset_stack") {
    OK(cudaDeviceSetLimit(cudaLimitStackSize, 400 << 10));
    recurse<<<1, 1>>>(5000, device);
    EXPECT(Fetch(device) == 5000);
  }
  if (name == "reset_stack") OK(cudaDeviceReset());
  if (name == "stack" || name == "reset_stack") recurse<<<1, 1>>>(100, Zeros());
  if (name == "heap") ExpectHeapOf(8);
  if (name == "reset_heap") {
    ExpectHeapOf(8);
    OK(cudaDeviceReset());
    ExpectHeapOf(8);
  }
  if (name == "contexts") {
    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    OK(cudaDeviceSetLimit(cudaLimitStackSize, 400 << 10));
    ExpectHeapOf(16);
    CUcontext other;
    EXPECT(cuCtxCreate(&other, nullptr, 0, 0) == CUDA_SUCCESS);
    ExpectHeapOf(8);
    EXPECT(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 1024) == CUDA_SUCCESS);
    EXPECT(cuCtxDestroy(other) == CUDA_SUCCESS);
    recurse<<<1, 1>>>(5000, device);
  }
  if (name == "stored_constant") {
    OK(cudaMemcpyToSymbol(constant, host.data(), sizeof constant));
    Holder* holder = reinterpret_cast<Holder*>(device);
    hold_constant<<<1, 1>>>(holder);
    fill_copied<<<1, 32>>>(holder);
  }
  if (name == "large_heap") {
    EXPECT(cudaDeviceSetLimit(cudaLimitMallocHeapSize, size_t{1} << 50) ==
           cudaErrorMemoryAllocation);
    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 100 << 20));
    ExpectHeapOf(100);
  }
  if (name == "overrun") {
    overrun<<<1, 64>>>(1000);
    OK(cudaDeviceSynchronize());
    EXPECT(std::vector<std::string>(10000, std::string(99, 'x')).size() != 0);
  }
  const cudaError_t error = cudaDeviceSynchronize();
  if (name == "host_reads") EXPECT(device[5] == 7);
  std::puts(cudaGetErrorName(error));
}
