// Prints how the runtime answers right and wrong calls. runtime.txt is what
// CUDA 13.0 printed on an H200.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>

#define SHOW(expression) \
  std::printf("%s: %lld\n", #expression, static_cast<long long>(expression))

__device__ int counter = 5;
__constant__ float weights[4] = {1, 2, 3, 4};
__managed__ int shared_total = 7;
int not_a_symbol;

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void trap() { *static_cast<volatile int*>(nullptr) = 1; }
__global__ void add(int* to, int amount) {
  *to += amount + counter + static_cast<int>(weights[3]);
  ++shared_total;
}
void not_a_kernel() {}

int Fetch(const int* address) {
  int value = -1;
  cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

template <typename... Shape>
cudaError_t Launched(void (*kernel)(), Shape... shape) {
  const size_t sizes[] = {static_cast<size_t>(shape)..., 0};
  kernel<<<sizes[0], sizes[1], sizes[2]>>>();
  return cudaGetLastError();
}

void Launches(int* cell) {
  int amount = 1;
  void* arguments[] = {&cell, &amount};
  SHOW(Launched(nothing, 0, 1));
  SHOW(Launched(nothing, 1, 1025));
  SHOW(Launched(nothing, 1, 1, 50000));
  SHOW(Launched(bounded, 1, 65));
  SHOW(Launched(bounded, 1, 64));
  SHOW(cudaLaunchKernel((void*)not_a_kernel, 1, 1, nullptr, 0, nullptr));
  SHOW(cudaLaunchKernel((void*)nullptr, 1, 1, nullptr, 0, nullptr));
  SHOW(cudaLaunchKernel(add, 1, 1, arguments));
  SHOW(cudaLaunchCooperativeKernel(add, 1, 1, arguments));
  SHOW(cudaLaunchCooperativeKernel(add, 1 << 20, 1, arguments));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  SHOW(cudaLaunchKernelEx(&config, add, cell, 100));
  SHOW(Fetch(cell));
  SHOW(shared_total);
}

void Functions() {
  cudaFuncAttributes attributes;
  int blocks = 0;
  int threads = 0;
  SHOW(cudaFuncGetAttributes(&attributes, bounded));
  SHOW(attributes.maxThreadsPerBlock);
  SHOW(attributes.maxDynamicSharedSizeBytes);
  SHOW(attributes.preferredShmemCarveout);
  SHOW(cudaFuncGetAttributes(&attributes, not_a_kernel));
  cudaGetLastError();
  SHOW(cudaFuncSetAttribute(
      nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  SHOW(Launched(nothing, 1, 1, 50000));
  SHOW(cudaFuncSetCacheConfig(nothing, cudaFuncCachePreferShared));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 256, 0));
  SHOW(blocks);
  SHOW(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded));
  SHOW(threads);
}

void Symbols() {
  int value = 40;
  float pair[2] = {};
  size_t size = 0;
  void* address = nullptr;
  SHOW(cudaMemcpyToSymbol(counter, &value, sizeof value));
  SHOW(cudaGetSymbolAddress(&address, counter));
  SHOW(Fetch(static_cast<int*>(address)));
  SHOW(cudaGetSymbolSize(&size, weights));
  SHOW(size);
  SHOW(cudaMemcpyFromSymbol(pair, weights, sizeof pair, 8));
  SHOW(pair[1]);
  SHOW(cudaMemcpyFromSymbol(pair, weights, sizeof pair, 12));
  SHOW(cudaMemcpyToSymbol(not_a_symbol, &value, sizeof value));
  SHOW(cudaGetSymbolSize(&size, not_a_symbol));
  SHOW(cudaMemcpyToSymbol(counter, &value, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpyFromSymbol(&value, shared_total, sizeof value));
  SHOW(value);
}

void Boxes() {
  const char source[] = "abcdefgh";
  char back[13] = {};
  const cudaExtent whole = make_cudaExtent(3, 2, 2);
  cudaPitchedPtr box;
  SHOW(cudaMalloc3D(&box, whole));
  SHOW(box.pitch + box.xsize * 1000 + box.ysize * 10000);
  SHOW(cudaMemset3D(box, '.', whole));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(const_cast<char*>(source), 2, 2, 2);
  copy.dstPtr = box;
  copy.dstPos = make_cudaPos(1, 0, 0);
  copy.extent = make_cudaExtent(2, 2, 2);
  copy.kind = cudaMemcpyHostToDevice;
  SHOW(cudaMemcpy3D(&copy));
  SHOW(cudaMemcpy2D(back, 3, box.ptr, box.pitch, 3, 4, cudaMemcpyDefault));
  std::puts(back);
  copy.dstPos.z = 1;
  SHOW(cudaMemcpy3D(&copy));
  copy.dstPos.z = 0;
  copy.extent.width = 3;
  SHOW(cudaMemcpy3D(&copy));
  SHOW(cudaMemcpy(back, box.ptr, 1, static_cast<cudaMemcpyKind>(9)));
  SHOW(cudaFree(back));
  SHOW(cudaMemset(back, 0, 1));
}

void Graphs(int* cell) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t fill, kernel, copy;
  int amount = 3;
  int result = 0;
  void* arguments[] = {&cell, &amount};
  const cudaMemsetParams zero = {cell, 0, 0, 4, 1, 1};
  const cudaKernelNodeParams launch = {(void*)add, 1, 1, 0, arguments, nullptr};
  SHOW(cudaStreamCreate(&stream));
  SHOW(cudaGraphCreate(&graph, 0));
  SHOW(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &zero));
  SHOW(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch));
  SHOW(cudaGraphAddMemcpyNode1D(&copy, graph, &kernel, 1, &result, cell, 4,
                                cudaMemcpyDeviceToHost));
  SHOW(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  amount = 1000;
  SHOW(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
  SHOW(cudaGraphLaunch(executable, stream));
  SHOW(cudaStreamSynchronize(stream));
  SHOW(result);
}

void Devices() {
  int device = -1;
  unsigned flags = 0;
  cudaDeviceProp wanted = {};
  SHOW(cudaSetDevice(99));
  SHOW(cudaChooseDevice(&device, &wanted));
  SHOW(device);
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaDeviceDisablePeerAccess(0));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  SHOW(cudaGetDeviceFlags(&flags));
  SHOW(flags);
  SHOW(cudaDeviceReset());
  SHOW(cudaMemcpyFromSymbol(&device, counter, sizeof device));
  SHOW(device);
  cudaGetLastError();
}

void Faults() {
  void* memory = nullptr;
  SHOW(Launched(trap, 1, 1));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&memory, 4));
  SHOW(Launched(nothing, 1, 1));
}

int main() {
  int* cell = nullptr;
  SHOW(shared_total);
  SHOW(cudaMalloc(&cell, sizeof *cell));
  SHOW(cudaMemset(cell, 0, sizeof *cell));
  Launches(cell);
  Functions();
  Symbols();
  Boxes();
  Graphs(cell);
  Devices();
  Faults();
}
