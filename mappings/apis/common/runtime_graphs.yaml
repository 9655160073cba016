# The runtime's stream capture and graphs, in CUDA's spelling.
--- !documented
format: 1

enums:
  cudaStreamCaptureMode:
    mirrors: gpurtcCaptureMode
    prefix: cudaStreamCaptureMode
    values: {Global: 0, ThreadLocal: 1, Relaxed: 2}
  cudaStreamUpdateCaptureDependenciesFlags:
    mirrors: gpurtcDependencyUpdate
    prefix: cudaStream
    values: {AddCaptureDependencies: 0, SetCaptureDependencies: 1}
  cudaGraphNodeType:
    mirrors: gpurtcNodeType
    prefix: cudaGraphNodeType
    values:
      {Kernel: 0, Memcpy: 1, Memset: 2, Host: 3, Graph: 4, Empty: 5, WaitEvent: 6, EventRecord: 7,
       MemAlloc: 10, MemFree: 11}
  cudaGraphExecUpdateResult:
    mirrors: gpurtcUpdateResult
    prefix: cudaGraphExecUpdate
    values: {Success: 0, Error: 1, ErrorTopologyChanged: 2, ErrorNodeTypeChanged: 3, ErrorNotSupported: 6}
  cudaGraphInstantiateFlags:
    mirrors: gpurtcInstantiateFlags
    prefix: cudaGraphInstantiateFlag
    values: {AutoFreeOnLaunch: 1, UseNodePriority: 8}
  cudaUserObjectFlags:
    mirrors: gpurtcUserObjectFlags
    prefix: cudaUserObject
    values: {NoDestructorSync: 1}
  cudaUserObjectRetainFlags:
    mirrors: gpurtcRetainFlags
    prefix: cudaGraphUserObject
    values: {Move: 1}

types:
  cudaGraph_t: struct CUgraph_st*
  cudaGraphNode_t: struct CUgraphNode_st*
  cudaGraphExec_t: struct CUgraphExec_st*
  cudaGraphEdgeData: struct cudaGraphEdgeData_st
  cudaUserObject_t: struct CUuserObject_st*

structs:
  cudaKernelNodeParams:
    fields: [void* func, dim3 gridDim, dim3 blockDim, unsigned sharedMemBytes, void** kernelParams, void** extra]
  cudaMemsetParams:
    fields: [void* dst, size_t pitch, unsigned value, unsigned elementSize, size_t width, size_t height]
  cudaHostNodeParams:
    mirrors: {gpurtcHostNode: {function: fn, data: userData}}
    fields: [cudaHostFn_t fn, void* userData]

views:
  kernel_node: >
    (gpurtcKernelNode){p->func, {p->gridDim.x, p->gridDim.y, p->gridDim.z},
    {p->blockDim.x, p->blockDim.y, p->blockDim.z}, p->sharedMemBytes, p->kernelParams, p->extra, NULL}
  fill_node: (gpurtcFillNode){p->dst, p->pitch, p->value, p->elementSize, p->width, p->height}

functions:
  cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode): CaptureBegin
  cudaStreamBeginCaptureToGraph:
    takes: >
      cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* dependencies, const cudaGraphEdgeData* data,
      size_t count, cudaStreamCaptureMode mode
    calls: CaptureBeginToGraph(stream, graph, dependencies, count, mode)
  cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph): CaptureEnd
  cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status):
    CaptureGetInfo(stream, status, NULL, NULL, NULL, NULL, NULL)
  cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* nodes, size_t count, unsigned flags = 0):
    CaptureUpdateDependencies
  cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode): CaptureExchangeMode

  cudaGraphCreate(cudaGraph_t* graph, unsigned flags): GraphCreate
  cudaGraphDestroy(cudaGraph_t graph): GraphDestroy
  cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 0)
  cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 1)
  cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type): NodeGetType
  cudaGraphAddDependencies:
    takes: cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count
    calls: GraphChangeEdges(graph, from, to, count, 1)
  cudaGraphRemoveDependencies:
    takes: cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count
    calls: GraphChangeEdges(graph, from, to, count, 0)
  cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, size_t* count):
    GraphGetEdges(graph, from, to, NULL, count)
  cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count):
    NodeGetNeighbors(node, nodes, NULL, count, 0)
  cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count):
    NodeGetNeighbors(node, nodes, NULL, count, 1)
  cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph): GraphClone
  cudaGraphNodeFindInClone(cudaGraphNode_t* node, cudaGraphNode_t original, cudaGraph_t clone):
    NodeFindInClone
  cudaGraphDestroyNode(cudaGraphNode_t node): NodeDestroy
  cudaGraphAddChildGraphNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      cudaGraph_t child
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_CHILD, child)
  cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* enabled):
    NodeGetEnabled
  cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled):
    NodeSetEnabled
  cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags): ExecutableGetFlags
  cudaGraphAddEmptyNode:
    takes: cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_EMPTY, NULL)
  cudaGraphAddKernelNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      const cudaKernelNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_KERNEL, kernel_node(parameters))
  cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* parameters):
    NodeSetParameters(node, GPURTC_NODE_KERNEL, kernel_node(parameters))
  cudaGraphExecKernelNodeSetParams:
    takes: cudaGraphExec_t executable, cudaGraphNode_t node, const cudaKernelNodeParams* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_KERNEL, kernel_node(parameters))
  cudaGraphAddMemcpyNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      const cudaMemcpy3DParms* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_VOLUME_COPY, parameters)
  cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* parameters):
    NodeSetParameters(node, GPURTC_NODE_VOLUME_COPY, parameters)
  cudaGraphExecMemcpyNodeSetParams:
    takes: cudaGraphExec_t executable, cudaGraphNode_t node, const cudaMemcpy3DParms* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_VOLUME_COPY, parameters)
  cudaGraphAddMemcpyNode1D:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      void* to, const void* from, size_t size, cudaMemcpyKind kind
    calls: >
      GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_VOLUME_COPY,
      (&(gpurtcVolumeCopy){.from.memory = {(void*)from, size, size, 1}, .to.memory = {to, size, size,
      1}, .extent = {size, 1, 1}, .direction = kind}))
  cudaGraphMemcpyNodeSetParams1D:
    takes: cudaGraphNode_t node, void* to, const void* from, size_t size, cudaMemcpyKind kind
    calls: >
      NodeSetParameters(node, GPURTC_NODE_VOLUME_COPY, (&(gpurtcVolumeCopy){.from.memory =
      {(void*)from, size, size, 1}, .to.memory = {to, size, size, 1}, .extent = {size, 1, 1},
      .direction = kind}))
  cudaGraphExecMemcpyNodeSetParams1D:
    takes: >
      cudaGraphExec_t executable, cudaGraphNode_t node, void* to, const void* from, size_t size,
      cudaMemcpyKind kind
    calls: >
      ExecutableSetParameters(executable, node, GPURTC_NODE_VOLUME_COPY,
      (&(gpurtcVolumeCopy){.from.memory = {(void*)from, size, size, 1}, .to.memory = {to, size, size,
      1}, .extent = {size, 1, 1}, .direction = kind}))
  cudaGraphAddMemsetNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      const cudaMemsetParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FILL, fill_node(parameters))
  cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* parameters):
    NodeSetParameters(node, GPURTC_NODE_FILL, fill_node(parameters))
  cudaGraphExecMemsetNodeSetParams:
    takes: cudaGraphExec_t executable, cudaGraphNode_t node, const cudaMemsetParams* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_FILL, fill_node(parameters))
  cudaGraphAddHostNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      const cudaHostNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_HOST, parameters)
  cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* parameters):
    NodeSetParameters(node, GPURTC_NODE_HOST, parameters)
  cudaGraphExecHostNodeSetParams:
    takes: cudaGraphExec_t executable, cudaGraphNode_t node, const cudaHostNodeParams* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_HOST, parameters)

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

  cudaUserObjectCreate:
    takes: cudaUserObject_t* object, void* data, cudaHostFn_t destroy, unsigned count, unsigned flags
    calls: UserObjectCreate
  cudaUserObjectRetain(cudaUserObject_t object, unsigned count = 1): UserObjectRetain
  cudaUserObjectRelease(cudaUserObject_t object, unsigned count = 1): UserObjectRelease
  cudaGraphRetainUserObject:
    takes: cudaGraph_t graph, cudaUserObject_t object, unsigned count = 1, unsigned flags = 0
    calls: GraphRetainUserObject
  cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count = 1):
    GraphReleaseUserObject
