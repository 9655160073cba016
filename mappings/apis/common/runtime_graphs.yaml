# The runtime's stream capture and graphs, in CUDA's spelling.
--- !documented
format: 1

enums:
  cudaStreamCaptureMode:
    prefix: cudaStreamCaptureMode
    values: {Global: 0, ThreadLocal: 1, Relaxed: 2}
  cudaGraphNodeType:
    prefix: cudaGraphNodeType
    values: {Kernel: 0, Memcpy: 1, Memset: 2, Host: 3, Empty: 5, MemAlloc: 10, MemFree: 11}

types:
  cudaGraph_t: struct CUgraph_st*
  cudaGraphNode_t: struct CUgraphNode_st*
  cudaGraphExec_t: struct CUgraphExec_st*

functions:
  cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode): CaptureBegin
  cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph): CaptureEnd
  cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status):
    CaptureGetInfo(stream, status, NULL, NULL, NULL, NULL, NULL)
  cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode): CaptureExchangeMode

  cudaGraphCreate(cudaGraph_t* graph, unsigned flags): GraphCreate
  cudaGraphDestroy(cudaGraph_t graph): GraphDestroy
  cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 0)
  cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 1)
  cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type): NodeGetType
  cudaGraphInstantiate:
    takes: >
      cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags = 0
    calls: GraphInstantiate
  cudaGraphInstantiateWithFlags:
    takes: >
      cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags = 0
    calls: GraphInstantiate
  cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream): ExecutableUpload
  cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream): ExecutableLaunch
  cudaGraphExecDestroy(cudaGraphExec_t executable): ExecutableDestroy
