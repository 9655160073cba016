// Memory that the checker does not allocate itself: mappings, and what
// processes share. Its argument picks a case, whose last launch is `last`.
#include <cuda.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#define MUST(call) ((call) == 0 ? void() : exit(__LINE__))

struct Item {
  int key, value, weight;
};

__global__ void fill(Item* items) { items[threadIdx.x] = {1, 2, 3}; }

__global__ void last(const Item* from, Item* to) {
  const Item item = from[threadIdx.x];  // loads
  to[threadIdx.x] = item;               // stores
}

constexpr int kItems = 8;

Item* allocate() {
  Item* items;
  MUST(cudaMalloc(&items, kItems * sizeof(Item)));
  return items;
}

void finish(const Item* from, Item* to) {
  last<<<1, kItems>>>(from, to);
  Item copy[kItems] = {};
  cudaMemcpy(copy, to, sizeof copy, cudaMemcpyDeviceToHost);
  int sum = 0;
  for (const Item& item : copy) sum += item.key + item.value + item.weight;
  printf("sum %d\n", sum);
}

void map(const std::string& mode) {
  Item* const plain = allocate();
  CUmemAllocationProp kind = {};
  kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  size_t size;
  MUST(cuMemGetAllocationGranularity(&size, &kind,
                                     CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  CUdeviceptr base;
  MUST(cuMemAddressReserve(&base, 8 * size, 0, 0, 0));
  const auto allow = [&](CUdeviceptr start, CUmemAccess_flags flags) {
    const CUmemAccessDesc access = {kind.location, flags};
    MUST(cuMemSetAccess(start, size, &access, 1));
  };
  for (const CUdeviceptr start : {base, base + size, base + 2 * size}) {
    CUmemGenericAllocationHandle handle;
    MUST(cuMemCreate(&handle, size, &kind, 0));
    MUST(cuMemMap(start, size, 0, handle, 0));
    if (start < base + 2 * size)
      allow(start, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
  }
  // One item lies in both mappings.
  Item* const items = (Item*)(base + size - 40);
  fill<<<1, kItems>>>(items);
  fill<<<1, kItems>>>(plain);
  MUST(cudaDeviceSynchronize());

  if (mode == "unmapped") {
    MUST(cuMemUnmap(base + size, size));
    finish(items + 4, plain);
  } else if (mode == "read-only") {
    allow(base, CU_MEM_ACCESS_FLAGS_PROT_READ);
    finish(plain, (Item*)base);
  } else {
    finish(mode == "no-access"  ? (Item*)(base + 2 * size)
           : mode == "reserved" ? (Item*)(base + 5 * size)
                                : items,
           plain);
  }
}

void share(bool through_copy) {
  int ends[2];
  MUST(pipe(ends));
  cudaIpcMemHandle_t handle;
  Item* items;
  if (fork() == 0) {
    MUST(read(ends[0], &handle, sizeof handle) - sizeof handle);
    MUST(cudaIpcOpenMemHandle((void**)&items, handle,
                              cudaIpcMemLazyEnablePeerAccess));
    fill<<<1, kItems>>>(items);
    exit(cudaDeviceSynchronize());
  }
  items = allocate();
  MUST(cudaIpcGetMemHandle(&handle, items));
  MUST(write(ends[1], &handle, sizeof handle) - sizeof handle);
  wait(nullptr);
  Item* const copy = through_copy ? allocate() : items;
  if (through_copy)
    MUST(cudaMemcpy(copy, items, kItems * sizeof(Item), cudaMemcpyDefault));
  finish(copy, allocate());
}

int main(int, char** words) {
  const std::string mode = words[1];
  mode.rfind("exported", 0) == 0 ? share(mode != "exported") : map(mode);
}
