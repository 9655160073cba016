# The runtime of CUDA 13.0.
--- !documented
format: 1
extends: [common/runtime_cuda12.yaml]
name: cudart
api: cuda
profile: cuda
files: !seen [libcudart.so.13, libcudart.so]
symbol_versions: !seen
  libcudart.so.13:
    [__cudaGetKernel, __cudaGetProcAddress, __cudaInitModule, __cudaLaunchKernel, __cudaLaunchKernel_ptsz,
     __cudaRegisterHostVar, __cudaRegisterUnifiedTable]

# Parts of NVIDIA's header that programs include by themselves.
header:
  wrappers:
    builtin_types.h: [GPURTC_BUILTIN_TYPES_H]
    channel_descriptor.h: [__CHANNEL_DESCRIPTOR_H__]
    device_functions.h: [__DEVICE_FUNCTIONS_H__]
    device_launch_parameters.h: [__DEVICE_LAUNCH_PARAMETERS_H__]
    driver_functions.h: [__DRIVER_FUNCTIONS_H__]
    driver_types.h: [GPURTC_DRIVER_TYPES_H]
    texture_types.h: [__TEXTURE_TYPES_H__]
    vector_functions.h: [__VECTOR_FUNCTIONS_H__]

enums:
  cudaMemAllocationType: {values: {Managed: 2}}
  cudaMemLocationType: {values: {None: 0}}

result:
  codes: !seen
    InvalidValue: [1, invalid_value, launch_bound_exceeded, invalid_launch, too_many_threads]
    InvalidConfiguration: 9

functions:
  # What the host code of NVIDIA's nvcc calls. A kernel's handle is its host address.
  __cudaGetKernel(const void** kernel, const void* address): !seen ReportAddress
  __cudaLaunchKernel: !seen
    takes: const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size, cudaStream_t stream
    calls: LaunchGrid(kernel, &grid.x, &block.x, shared_size, stream, arguments, 0)
  # Managed variables were bound as they were registered.
  __cudaInitModule(void** unit): !seen {calls: "ReportValue(&result, 1)", returns: int}

  # What CUDA 13 changed.
  cudaMemPrefetchAsync:
    takes: >
      const void* address, size_t size, cudaMemLocation location, unsigned flags, cudaStream_t stream
      = 0
    calls: MemPrefetch(address, size, (const gpurtcLocation*)&location, flags, stream)
  cudaMemAdvise(const void* address, size_t size, cudaMemoryAdvise advice, cudaMemLocation location):
    MemAdvise(address, size, advice, (const gpurtcLocation*)&location)
  cudaMemGetDefaultMemPool(cudaMemPool_t* pool, cudaMemLocation* location, cudaMemAllocationType type):
    PoolGetByLocation(pool, location, type, 1)
  cudaMemGetMemPool(cudaMemPool_t* pool, cudaMemLocation* location, cudaMemAllocationType type):
    PoolGetByLocation(pool, location, type, 0)
  cudaMemSetMemPool(cudaMemLocation* location, cudaMemAllocationType type, cudaMemPool_t pool): PoolSetByLocation
  cudaStreamGetCaptureInfo:
    takes: >
      cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id = 0, cudaGraph_t*
      graph = 0, const cudaGraphNode_t** dependencies = 0, const cudaGraphEdgeData** data = 0, size_t*
      count = 0
    calls: CaptureGetInfo
  cudaStreamUpdateCaptureDependencies:
    takes: >
      cudaStream_t stream, cudaGraphNode_t* nodes, const cudaGraphEdgeData* data, size_t count, unsigned
      flags = 0
    calls: CaptureUpdateDependencies(stream, nodes, count, flags)
  cudaGraphAddDependencies:
    takes: >
      cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, const
      cudaGraphEdgeData* data, size_t count
    calls: GraphChangeEdges(graph, from, to, count, 1)
  cudaGraphRemoveDependencies:
    takes: >
      cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, const
      cudaGraphEdgeData* data, size_t count
    calls: GraphChangeEdges(graph, from, to, count, 0)
  cudaGraphGetEdges:
    takes: >
      cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* data, size_t*
      count
    calls: GraphGetEdges(graph, from, to, data, count)
  cudaGraphNodeGetDependencies:
    takes: cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* data, size_t* count
    calls: NodeGetNeighbors(node, nodes, data, count, 0)
  cudaGraphNodeGetDependentNodes:
    takes: cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* data, size_t* count
    calls: NodeGetNeighbors(node, nodes, data, count, 1)
  cudaGraphAddNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, const cudaGraphEdgeData* data,
      size_t count, cudaGraphNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_ANY, any_node(parameters))
