// The calls whose ABI differs between CUDA 12 and 13, and between their
// mirrors' generations. It prints one answer to a line.
#include <cuda_runtime.h>

#include <cstdio>

#define SHOW(name, value) std::printf("%s: %d\n", name, (int)(value))

int main() {
  cudaDeviceProp properties;
  int count = 0;
  cudaGetDeviceProperties(&properties, 0);
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  SHOW("size of properties", sizeof properties);
  SHOW("properties agree",
       count > 0 && properties.multiProcessorCount == count);

  cudaGraph_t graph;
  cudaGraphNode_t nodes[2];
  cudaGraphCreate(&graph, 0);
  for (auto& node : nodes) cudaGraphAddEmptyNode(&node, graph, nullptr, 0);
  int* memory;
  cudaMallocManaged(&memory, 4096);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
  SHOW("prefetch", cudaMemPrefetchAsync(memory, 4096, device, 0, stream));
  cudaStreamSynchronize(stream);

  memory[2] = 5;
  memory[3] = 6;
  void* to[] = {memory, memory + 1};
  void* from[] = {memory + 3, memory + 2};
  size_t sizes[] = {4, 4}, first = 0, edges = 0;
  cudaMemcpyAttributes order = {cudaMemcpySrcAccessOrderStream};
#if OLDER
  size_t failed;
#define BATCH(stream) \
  cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &first, 1, &failed, stream)
  cudaGraphAddDependencies(graph, &nodes[0], &nodes[1], 1);
  cudaGraphGetEdges(graph, nullptr, nullptr, &edges);
  SHOW("advice", cudaMemAdvise(memory, 4, cudaMemAdviseSetAccessedBy, 0));
#else
#define BATCH(stream) \
  cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &first, 1, stream)
  cudaGraphAddDependencies(graph, &nodes[0], &nodes[1], nullptr, 1);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  SHOW("advice", cudaMemAdvise(memory, 4, cudaMemAdviseSetAccessedBy, device));
#endif
  SHOW("edges", edges);
  SHOW("batch", BATCH(stream));
  cudaStreamSynchronize(stream);
  SHOW("copied", memory[0] * 10 + memory[1]);
  SHOW("batch on the null stream", BATCH(nullptr));
  sizes[1] = 0;
  SHOW("batch with an empty copy", BATCH(stream));
  sizes[1] = 4;
  first = 1;
  SHOW("batch with a gap", BATCH(stream));
}
