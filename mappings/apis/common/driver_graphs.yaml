# The driver's stream capture and graphs, in CUDA's spelling.
--- !documented
format: 1

macros:
  cuGraphInstantiate: cuGraphInstantiateWithFlags

enums:
  CUstreamCaptureMode:
    tag: CUstreamCaptureMode_enum
    prefix: CU_STREAM_CAPTURE_MODE_
    values: {GLOBAL: 0, THREAD_LOCAL: 1, RELAXED: 2}
  CUgraphNodeType:
    tag: CUgraphNodeType_enum
    prefix: CU_GRAPH_NODE_TYPE_
    values: {KERNEL: 0, MEMCPY: 1, MEMSET: 2, HOST: 3, EMPTY: 5, MEM_ALLOC: 10, MEM_FREE: 11}
  CUgraphInstantiate_flags:
    tag: CUgraphInstantiate_flags_enum
    prefix: CUDA_GRAPH_INSTANTIATE_FLAG_
    values: {AUTO_FREE_ON_LAUNCH: 1, UPLOAD: 2, USE_NODE_PRIORITY: 8}
  CUgraphInstantiateResult:
    tag: CUgraphInstantiateResult_enum
    prefix: CUDA_GRAPH_INSTANTIATE_
    values: {SUCCESS: 0, ERROR: 1}
  CUuserObject_flags:
    tag: CUuserObject_flags_enum
    values: {CU_USER_OBJECT_NO_DESTRUCTOR_SYNC: 1}
  CUuserObjectRetain_flags:
    tag: CUuserObjectRetain_flags_enum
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
    fields:
      [CUdeviceptr dst, size_t pitch, unsigned value, unsigned elementSize, size_t width, size_t height]
  CUDA_HOST_NODE_PARAMS:
    tag: CUDA_HOST_NODE_PARAMS_st
    fields: [CUhostFn fn, void* userData]
  CUDA_GRAPH_INSTANTIATE_PARAMS:
    tag: CUDA_GRAPH_INSTANTIATE_PARAMS_st
    fields:
      [cuuint64_t flags, CUstream hUploadStream, CUgraphNode hErrNode_out,
       CUgraphInstantiateResult result_out]

functions:
  cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode): CaptureBegin
  cuStreamEndCapture(CUstream stream, CUgraph* graph): CaptureEnd
  cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status):
    CaptureGetInfo(stream, status, NULL, NULL, NULL, NULL, NULL)
  cuStreamGetCaptureInfo_v2:
    takes: >
      CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
      const CUgraphNode** dependencies, size_t* count
    calls: CaptureGetInfo(stream, status, id, graph, dependencies, NULL, count)
    keeps_suffix: true
  cuStreamGetCaptureInfo_v3:
    takes: >
      CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
      const CUgraphNode** dependencies, const CUgraphEdgeData** edges, size_t* count
    calls: CaptureGetInfo
  cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode): CaptureExchangeMode

  cuGraphCreate(CUgraph* graph, unsigned flags): GraphCreate
  cuGraphDestroy(CUgraph graph): GraphDestroy
  cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 0)
  cuGraphGetRootNodes(CUgraph graph, CUgraphNode* nodes, size_t* count):
    GraphGetNodes(graph, nodes, count, 1)
  cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType* type): NodeGetType
  cuGraphAddDependencies:
    takes: >
      CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, size_t count
    calls: GraphAddEdges
  cuGraphAddDependencies_v2:
    takes: >
      CUgraph graph, const CUgraphNode* from, const CUgraphNode* to,
      const CUgraphEdgeData* relaxations, size_t count
    calls: GraphAddEdges(graph, from, to, count)
  cuGraphAddEmptyNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_EMPTY, NULL)
  cuGraphAddKernelNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_KERNEL_NODE_PARAMS_v1* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FUNCTION, parameters)
  cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1* parameters):
    NodeSetParameters(node, GPURTC_NODE_FUNCTION, parameters)
  cuGraphExecKernelNodeSetParams:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_FUNCTION, parameters)
  cuGraphAddKernelNode_v2:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      const CUDA_KERNEL_NODE_PARAMS* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FUNCTION_OR_KERNEL, parameters)
  cuGraphKernelNodeSetParams_v2(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* parameters):
    NodeSetParameters(node, GPURTC_NODE_FUNCTION_OR_KERNEL, parameters)
  cuGraphExecKernelNodeSetParams_v2:
    takes: >
      CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_FUNCTION_OR_KERNEL, parameters)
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
    keeps_suffix: true
    also: [cuGraphInstantiate]
  cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph, unsigned long long flags):
    GraphInstantiate
  cuGraphInstantiateWithParams:
    takes: >
      CUgraphExec* executable, CUgraph graph, CUDA_GRAPH_INSTANTIATE_PARAMS* request
    calls: GraphInstantiateWithReport
    also: [cuGraphInstantiateWithParams_ptsz]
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
