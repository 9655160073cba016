# The runtime's calls that take a location or an edge's data, under the plain names that CUDA 13 gives them.
--- !documented
format: 1

functions:
  cudaMemPrefetchAsync:
    takes: >
      const void* address, size_t size, cudaMemLocation location, unsigned flags, cudaStream_t stream
      = 0
    calls: MemPrefetch(address, size, (const gpurtcLocation*)&location, flags, stream)
  cudaMemAdvise(const void* address, size_t size, cudaMemoryAdvise advice, cudaMemLocation location):
    MemAdvise(address, size, advice, (const gpurtcLocation*)&location)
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
