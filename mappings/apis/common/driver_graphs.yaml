# The driver's stream capture and graphs, in CUDA's spelling.
--- !documented
format: 1

macros:
  cuGraphInstantiate: cuGraphInstantiateWithFlags

enums:
  CUstreamCaptureMode:
    tag: CUstreamCaptureMode_enum
    mirrors: gpurtcCaptureMode
    prefix: CU_STREAM_CAPTURE_MODE_
    values: {GLOBAL: 0, THREAD_LOCAL: 1, RELAXED: 2}
  CUstreamUpdateCaptureDependencies_flags:
    tag: CUstreamUpdateCaptureDependencies_flags_enum
    mirrors: gpurtcDependencyUpdate
    prefix: CU_STREAM_
    values: {ADD_CAPTURE_DEPENDENCIES: 0, SET_CAPTURE_DEPENDENCIES: 1}
  CUgraphNodeType:
    tag: CUgraphNodeType_enum
    mirrors: gpurtcNodeType
    prefix: CU_GRAPH_NODE_TYPE_
    values:
      {KERNEL: 0, MEMCPY: 1, MEMSET: 2, HOST: 3, GRAPH: 4, EMPTY: 5, WAIT_EVENT: 6, EVENT_RECORD: 7,
       MEM_ALLOC: 10, MEM_FREE: 11, CONDITIONAL: 13}
  CUgraphInstantiate_flags:
    tag: CUgraphInstantiate_flags_enum
    mirrors: gpurtcInstantiateFlags
    prefix: CUDA_GRAPH_INSTANTIATE_FLAG_
    values: {AUTO_FREE_ON_LAUNCH: 1, UPLOAD: 2, USE_NODE_PRIORITY: 8}
  CUgraphInstantiateResult:
    tag: CUgraphInstantiateResult_enum
    mirrors: gpurtcInstantiateResult
    prefix: CUDA_GRAPH_INSTANTIATE_
    values: {SUCCESS: 0, ERROR: 1}
  CUgraphExecUpdateResult:
    tag: CUgraphExecUpdateResult_enum
    mirrors: gpurtcUpdateResult
    prefix: CU_GRAPH_EXEC_UPDATE_
    values: {SUCCESS: 0, ERROR: 1, ERROR_TOPOLOGY_CHANGED: 2, ERROR_NODE_TYPE_CHANGED: 3, ERROR_NOT_SUPPORTED: 6}
  CUuserObject_flags:
    tag: CUuserObject_flags_enum
    mirrors: gpurtcUserObjectFlags
    values: {CU_USER_OBJECT_NO_DESTRUCTOR_SYNC: 1}
  CUuserObjectRetain_flags:
    tag: CUuserObjectRetain_flags_enum
    mirrors: gpurtcRetainFlags
    values: {CU_GRAPH_USER_OBJECT_MOVE: 1}

types:
  CUgraph: struct CUgraph_st*
  CUgraphNode: struct CUgraphNode_st*
  CUgraphExec: struct CUgraphExec_st*
  CUgraphEdgeData: struct CUgraphEdgeData_st
  CUuserObject: struct CUuserObject_st*

structs:
  CUDA_KERNEL_NODE_PARAMS_v1:
    tag: CUDA_KERNEL_NODE_PARAMS_st
    fields:
      [CUfunction func, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
       unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes,
       void** kernelParams, void** extra]
  CUDA_KERNEL_NODE_PARAMS:
    tag: CUDA_KERNEL_NODE_PARAMS_v2_st
    fields:
      [CUfunction func, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
       unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes,
       void** kernelParams, void** extra, CUkernel kern, CUcontext ctx]
  CUDA_MEMSET_NODE_PARAMS:
    tag: CUDA_MEMSET_NODE_PARAMS_st
    mirrors:
      gpurtcFillNode:
        {to: dst, pitch: pitch, value: value, element_size: elementSize, width: width, height: height}
    fields:
      [CUdeviceptr dst, size_t pitch, unsigned value, unsigned elementSize, size_t width, size_t height]
  CUDA_HOST_NODE_PARAMS:
    tag: CUDA_HOST_NODE_PARAMS_st
    mirrors: {gpurtcHostNode: {function: fn, data: userData}}
    fields: [CUhostFn fn, void* userData]
  CUDA_GRAPH_INSTANTIATE_PARAMS:
    tag: CUDA_GRAPH_INSTANTIATE_PARAMS_st
    mirrors:
      gpurtcInstantiation:
        {flags: flags, upload_stream: hUploadStream, failed_node: hErrNode_out, result: result_out}
    fields:
      [cuuint64_t flags, CUstream hUploadStream, CUgraphNode hErrNode_out,
       CUgraphInstantiateResult result_out]
  CUgraphExecUpdateResultInfo:
    tag: CUgraphExecUpdateResultInfo_st
    fields: [CUgraphExecUpdateResult result, CUgraphNode errorNode, CUgraphNode errorFromNode]

views:
  kernel_node: >
    (gpurtcKernelNode){(gpurtcFunction)p->func, {p->gridDimX, p->gridDimY, p->gridDimZ},
    {p->blockDimX, p->blockDimY, p->blockDimZ}, p->sharedMemBytes, p->kernelParams, p->extra, NULL}
  library_node: >
    (gpurtcKernelNode){p->func ? (gpurtcFunction)p->func : (gpurtcFunction)p->kern,
    {p->gridDimX, p->gridDimY, p->gridDimZ},
    {p->blockDimX, p->blockDimY, p->blockDimZ}, p->sharedMemBytes, p->kernelParams, p->extra, NULL}

functions:
  cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode): CaptureBegin
  cuStreamBeginCaptureToGraph:
    takes: >
      CUstream stream, CUgraph graph, const CUgraphNode* dependencies, const CUgraphEdgeData* data, size_t count,
      CUstreamCaptureMode mode
    calls: CaptureBeginToGraph(stream, graph, dependencies, count, mode)
  cuStreamEndCapture(CUstream stream, CUgraph* graph): CaptureEnd
  cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status):
    CaptureGetInfo(stream, status, NULL, NULL, NULL, NULL, NULL)
  cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id):
    CaptureGetInfo(stream, status, id, NULL, NULL, NULL, NULL)
  cuStreamGetCaptureInfo_v2:
    takes: >
      CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
      const CUgraphNode** dependencies, size_t* count
    calls: CaptureGetInfo(stream, status, id, graph, dependencies, NULL, count)
  cuStreamGetCaptureInfo_v3:
    takes: >
      CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
      const CUgraphNode** dependencies, const CUgraphEdgeData** edges, size_t* count
    calls: CaptureGetInfo
    keeps_suffix: true
  cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode* nodes, size_t count, unsigned flags):
    CaptureUpdateDependencies
  cuStreamUpdateCaptureDependencies_v2:
    takes: CUstream stream, CUgraphNode* nodes, const CUgraphEdgeData* data, size_t count, unsigned flags
    calls: CaptureUpdateDependencies(stream, nodes, count, flags)
    keeps_suffix: true
  cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode): CaptureExchangeMode

  cuGraphCreate(CUgraph* graph, unsigned flags): GraphCreate
  cuGraphDestroy(CUgraph graph): GraphDestroy
  cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 0)
  cuGraphGetRootNodes(CUgraph graph, CUgraphNode* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 1)
  cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType* type): NodeGetType
  cuGraphAddDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, size_t count):
    GraphChangeEdges(graph, from, to, count, 1)
  cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, size_t count):
    GraphChangeEdges(graph, from, to, count, 0)
  cuGraphGetEdges(CUgraph graph, CUgraphNode* from, CUgraphNode* to, size_t* count):
    GraphGetEdges(graph, from, to, NULL, count)
  cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode* nodes, size_t* count):
    NodeGetNeighbors(node, nodes, NULL, count, 0)
  cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode* nodes, size_t* count):
    NodeGetNeighbors(node, nodes, NULL, count, 1)
  # An edge's data can only relax it, so every edge is kept as a full dependency.
  cuGraphAddDependencies_v2:
    takes: >
      CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, const CUgraphEdgeData* data,
      size_t count
    calls: GraphChangeEdges(graph, from, to, count, 1)
    keeps_suffix: true
  cuGraphRemoveDependencies_v2:
    takes: >
      CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, const CUgraphEdgeData* data,
      size_t count
    calls: GraphChangeEdges(graph, from, to, count, 0)
    keeps_suffix: true
  cuGraphGetEdges_v2:
    takes: CUgraph graph, CUgraphNode* from, CUgraphNode* to, CUgraphEdgeData* data, size_t* count
    calls: GraphGetEdges(graph, from, to, data, count)
    keeps_suffix: true
  cuGraphNodeGetDependencies_v2:
    takes: CUgraphNode node, CUgraphNode* nodes, CUgraphEdgeData* data, size_t* count
    calls: NodeGetNeighbors(node, nodes, data, count, 0)
    keeps_suffix: true
  cuGraphNodeGetDependentNodes_v2:
    takes: CUgraphNode node, CUgraphNode* nodes, CUgraphEdgeData* data, size_t* count
    calls: NodeGetNeighbors(node, nodes, data, count, 1)
    keeps_suffix: true
  cuGraphClone(CUgraph* clone, CUgraph graph): GraphClone
  cuGraphNodeFindInClone(CUgraphNode* node, CUgraphNode original, CUgraph clone): NodeFindInClone
  cuGraphDestroyNode(CUgraphNode node): NodeDestroy
  cuGraphAddChildGraphNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count, CUgraph child
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_CHILD, child)
  cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned* enabled): NodeGetEnabled
  cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned enabled): NodeSetEnabled
  cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t* flags): ExecutableGetFlags
  cuGraphAddEmptyNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_EMPTY, NULL)
  cuGraphAddKernelNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_KERNEL_NODE_PARAMS_v1* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_KERNEL, kernel_node(parameters))
  cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1* parameters):
    NodeSetParameters(node, GPURTC_NODE_KERNEL, kernel_node(parameters))
  cuGraphExecKernelNodeSetParams:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_KERNEL, kernel_node(parameters))
  cuGraphAddKernelNode_v2:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_KERNEL_NODE_PARAMS* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_KERNEL, library_node(parameters))
  cuGraphKernelNodeSetParams_v2(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* parameters):
    NodeSetParameters(node, GPURTC_NODE_KERNEL, library_node(parameters))
  cuGraphExecKernelNodeSetParams_v2:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_KERNEL, library_node(parameters))
  cuGraphAddMemcpyNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_MEMCPY3D* parameters, CUcontext context
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_COPY, parameters)
  cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D* parameters):
    NodeSetParameters(node, GPURTC_NODE_COPY, parameters)
  cuGraphExecMemcpyNodeSetParams:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D* parameters,
      CUcontext context
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_COPY, parameters)
  cuGraphAddMemsetNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_MEMSET_NODE_PARAMS* parameters, CUcontext context
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FILL, parameters)
  cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS* parameters):
    NodeSetParameters(node, GPURTC_NODE_FILL, parameters)
  cuGraphExecMemsetNodeSetParams:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS* parameters,
      CUcontext context
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_FILL, parameters)
  cuGraphAddHostNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_HOST_NODE_PARAMS* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_HOST, parameters)
  cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS* parameters):
    NodeSetParameters(node, GPURTC_NODE_HOST, parameters)
  cuGraphExecHostNodeSetParams:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_HOST_NODE_PARAMS* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_HOST, parameters)

  cuGraphInstantiate_v2:
    takes: >
      CUgraphExec* executable, CUgraph graph, CUgraphNode* failed_node, char* log,
      size_t log_size
    calls: GraphInstantiate(executable, graph, 0)
    declared: false
    also: [cuGraphInstantiate]
  cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph, unsigned long long flags):
    GraphInstantiate
  cuGraphInstantiateWithParams:
    takes: >
      CUgraphExec* executable, CUgraph graph, CUDA_GRAPH_INSTANTIATE_PARAMS* request
    calls: GraphInstantiateWithReport
    also: [cuGraphInstantiateWithParams_ptsz]
  cuGraphExecUpdate:
    takes: >
      CUgraphExec executable, CUgraph graph, CUgraphNode* failed_node, CUgraphExecUpdateResult*
      outcome
    calls: ExecutableUpdate(executable, graph, outcome, failed_node)
  cuGraphExecUpdate_v2(CUgraphExec executable, CUgraph graph, CUgraphExecUpdateResultInfo* info):
    calls: >
      ExecutableUpdate(executable, graph, (int*)info, info ? (gpurtcNode*)&info->errorNode : NULL)
  cuGraphUpload(CUgraphExec executable, CUstream stream): ExecutableUpload
  cuGraphLaunch(CUgraphExec executable, CUstream stream): ExecutableLaunch
  cuGraphExecDestroy(CUgraphExec executable): ExecutableDestroy

  cuUserObjectCreate:
    takes: >
      CUuserObject* object, void* data, CUhostFn destroy, unsigned count, unsigned flags
    calls: UserObjectCreate
  cuUserObjectRetain(CUuserObject object, unsigned count): UserObjectRetain
  cuUserObjectRelease(CUuserObject object, unsigned count): UserObjectRelease
  cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags):
    GraphRetainUserObject
  cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count):
    GraphReleaseUserObject
