// Prints what HIP answers to large grids and to textures, a line for each case.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void __launch_bounds__(1024) count(unsigned* blocks) {
  if (threadIdx.x + threadIdx.y + threadIdx.z == 0) atomicAdd(blocks, 1);
}

void Show(const char* name, hipError_t error) {
  printf("%s=%s\n", name, hipGetErrorName(error));
}

void Launch(const char* name, dim3 grid, dim3 block) {
  unsigned* blocks;
  hipHostMalloc(&blocks, sizeof *blocks);
  *blocks = 0;
  count<<<grid, block>>>(blocks);
  const hipError_t error = hipGetLastError();
  hipDeviceSynchronize();
  printf("%s=%s %u\n", name, hipGetErrorName(error), *blocks);
}

hipError_t AddNode(dim3 grid, dim3 block) {
  unsigned* blocks = nullptr;
  void* arguments[] = {&blocks};
  hipKernelNodeParams kernel = {};
  kernel.func = (void*)count;
  kernel.gridDim = grid;
  kernel.blockDim = block;
  kernel.kernelParams = arguments;
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphCreate(&graph, 0);
  return hipGraphAddKernelNode(&node, graph, nullptr, 0, &kernel);
}

hipError_t ArrayTexture(size_t depth, hipTextureFilterMode filter) {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  const hipError_t error = hipMalloc3DArray(&resource.res.array.array, &format,
                                            make_hipExtent(8, 8, depth), 0);
  if (error != hipSuccess) return error;
  hipTextureDesc sampling = {};
  sampling.filterMode = filter;
  hipTextureObject_t texture;
  return hipCreateTextureObject(&texture, &resource, &sampling, nullptr);
}

hipError_t BufferTexture() {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear.desc = hipCreateChannelDesc<float>();
  resource.res.linear.sizeInBytes = 1 << 20;
  hipMalloc(&resource.res.linear.devPtr, 1 << 20);
  const hipTextureDesc sampling = {};
  hipTextureObject_t texture;
  return hipCreateTextureObject(&texture, &resource, &sampling, nullptr);
}

int main() {
  Launch("x", {1 << 22, 1, 1}, {1024, 1, 1});
  Launch("y", {1, 1 << 23, 1}, {1, 512, 1});
  Launch("z", {1, 1, 1 << 26}, {1, 1, 64});
  Launch("tall", {1, 65537, 1}, 1);
  Show("node at the limit", AddNode(16843009, 255));  // 2^32 - 1 threads.
  Show("node past the limit", AddNode(1 << 22, 1024));
  Show("tall node", AddNode({1, 65537, 1}, 1));
  Show("point 3D", ArrayTexture(8, hipFilterModePoint));
  Show("linear 2D", ArrayTexture(0, hipFilterModeLinear));
  Show("linear 3D", ArrayTexture(1, hipFilterModeLinear));
  Show("buffer", BufferTexture());
}
