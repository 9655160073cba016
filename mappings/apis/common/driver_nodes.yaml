# The driver's event, memory and conditional nodes, and nodes' parameters, in CUDA's spelling.
--- !documented
format: 1

macros:
  CU_GRAPH_COND_ASSIGN_DEFAULT: [0x1, GPURTC_CONDITION_ASSIGN_DEFAULT]

enums:
  CUgraphConditionalNodeType:
    tag: CUgraphConditionalNodeType_enum
    mirrors: gpurtcConditionalType
    prefix: CU_GRAPH_COND_TYPE_
    values: {IF: 0, WHILE: 1, SWITCH: 2}
  CUgraphMem_attribute:
    tag: CUgraphMem_attribute_enum
    mirrors: gpurtcGraphMemoryAttribute
    prefix: CU_GRAPH_MEM_ATTR_
    values: {USED_MEM_CURRENT: 0, USED_MEM_HIGH: 1, RESERVED_MEM_CURRENT: 2, RESERVED_MEM_HIGH: 3}
  CUgraphChildGraphNodeOwnership:
    tag: CUgraphChildGraphNodeOwnership_enum
    mirrors: gpurtcChildOwnership
    prefix: CU_GRAPH_CHILD_GRAPH_OWNERSHIP_
    values: {CLONE: 0, MOVE: 1}
  CUgraphDebugDot_flags:
    tag: CUgraphDebugDot_flags_enum
    prefix: CU_GRAPH_DEBUG_DOT_FLAGS_
    values:
      {VERBOSE: 1, RUNTIME_TYPES: 2, KERNEL_NODE_PARAMS: 4, MEMCPY_NODE_PARAMS: 8, MEMSET_NODE_PARAMS: 16,
       HOST_NODE_PARAMS: 32, EVENT_NODE_PARAMS: 64, KERNEL_NODE_ATTRIBUTES: 512, HANDLES: 1024}

types:
  CUgraphConditionalHandle: cuuint64_t

structs:
  CUDA_CONDITIONAL_NODE_PARAMS:
    mirrors:
      gpurtcConditionalNode:
        {handle: handle, type: type, body_count: size, bodies: phGraph_out, context: ctx}
    fields:
      [CUgraphConditionalHandle handle, CUgraphConditionalNodeType type, unsigned size, CUgraph* phGraph_out,
       CUcontext ctx]
  CUDA_MEM_ALLOC_NODE_PARAMS:
    tag: CUDA_MEM_ALLOC_NODE_PARAMS_v1_st
    mirrors:
      gpurtcAllocationNode:
        {pool: poolProps, accesses: accessDescs, access_count: accessDescCount, size: bytesize, address: dptr}
    fields:
      [CUmemPoolProps poolProps, const CUmemAccessDesc* accessDescs, size_t accessDescCount, size_t bytesize,
       CUdeviceptr dptr]
  CUDA_MEM_FREE_NODE_PARAMS:
    tag: CUDA_MEM_FREE_NODE_PARAMS_st
    fields: [CUdeviceptr dptr]
  CUDA_MEMCPY_NODE_PARAMS:
    tag: CUDA_MEMCPY_NODE_PARAMS_st
    fields: [int flags, int reserved, CUcontext copyCtx, CUDA_MEMCPY3D copyParams]
  CUDA_MEMSET_NODE_PARAMS_v2:
    tag: CUDA_MEMSET_NODE_PARAMS_v2_st
    mirrors:
      gpurtcFillNode:
        {to: dst, pitch: pitch, value: value, element_size: elementSize, width: width, height: height}
    fields:
      [CUdeviceptr dst, size_t pitch, unsigned value, unsigned elementSize, size_t width, size_t height,
       CUcontext ctx]
  CUDA_CHILD_GRAPH_NODE_PARAMS:
    tag: CUDA_CHILD_GRAPH_NODE_PARAMS_st
    fields: [CUgraph graph, CUgraphChildGraphNodeOwnership ownership]
  CUDA_EVENT_WAIT_NODE_PARAMS:
    tag: CUDA_EVENT_WAIT_NODE_PARAMS_st
    fields: [CUevent event]
  CUDA_EVENT_RECORD_NODE_PARAMS:
    tag: CUDA_EVENT_RECORD_NODE_PARAMS_st
    fields: [CUevent event]
  CUgraphNodeParams:
    tag: CUgraphNodeParams_st
    fields:
      - CUgraphNodeType type
      - int reserved0[3]
      - >-
        __extension__ union { long long reserved1[29]; CUDA_KERNEL_NODE_PARAMS kernel; CUDA_MEMCPY_NODE_PARAMS memcpy;
        CUDA_MEMSET_NODE_PARAMS_v2 memset; CUDA_HOST_NODE_PARAMS host; CUDA_CHILD_GRAPH_NODE_PARAMS graph;
        CUDA_EVENT_WAIT_NODE_PARAMS eventWait; CUDA_EVENT_RECORD_NODE_PARAMS eventRecord;
        CUDA_MEM_ALLOC_NODE_PARAMS alloc; CUDA_MEM_FREE_NODE_PARAMS free; CUDA_CONDITIONAL_NODE_PARAMS conditional; }
      - long long reserved2

views:
  kernel_fields: >
    (gpurtcKernelFields){(gpurtcFunction*)&p->func, &p->gridDimX, &p->blockDimX, &p->sharedMemBytes,
    &p->kernelParams, &p->extra, NULL, NULL}
  library_fields: >
    (gpurtcKernelFields){(gpurtcFunction*)&p->func, &p->gridDimX, &p->blockDimX, &p->sharedMemBytes,
    &p->kernelParams, &p->extra, (gpurtcFunction*)&p->kern, (gpurtcContext*)&p->ctx}
  fill_fields: (gpurtcFillFields){(void**)&p->dst, &p->pitch, &p->value, &p->elementSize, &p->width, &p->height}
  any_node: >
    (gpurtcAnyNode){p->type, library_node((&p->kernel)), (gpurtcFillNode*)&p->memset, GPURTC_NODE_COPY,
    &p->memcpy.copyParams, p->graph.ownership, p->reserved1}

functions:
  cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1* parameters):
    NodeGetParameters(node, GPURTC_NODE_KERNEL, kernel_fields(parameters))
  cuGraphKernelNodeGetParams_v2(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS* parameters):
    NodeGetParameters(node, GPURTC_NODE_KERNEL, library_fields(parameters))
  cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D* parameters):
    NodeGetParameters(node, GPURTC_NODE_COPY, parameters)
  cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS* parameters):
    NodeGetParameters(node, GPURTC_NODE_FILL, fill_fields(parameters))
  cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS* parameters):
    NodeGetParameters(node, GPURTC_NODE_HOST, parameters)
  cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph* child):
    NodeGetParameters(node, GPURTC_NODE_CHILD, child)
  cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraph child):
    ExecutableSetParameters(executable, node, GPURTC_NODE_CHILD, child)

  cuGraphAddEventRecordNode:
    takes: CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count, CUevent event
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_RECORD, event)
  cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent* event):
    NodeGetParameters(node, GPURTC_NODE_RECORD, event)
  cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event):
    NodeSetParameters(node, GPURTC_NODE_RECORD, event)
  cuGraphExecEventRecordNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event):
    ExecutableSetParameters(executable, node, GPURTC_NODE_RECORD, event)

  cuGraphAddEventWaitNode:
    takes: CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count, CUevent event
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_WAIT, event)
  cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent* event):
    NodeGetParameters(node, GPURTC_NODE_WAIT, event)
  cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event):
    NodeSetParameters(node, GPURTC_NODE_WAIT, event)
  cuGraphExecEventWaitNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event):
    ExecutableSetParameters(executable, node, GPURTC_NODE_WAIT, event)

  cuGraphAddMemAllocNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      CUDA_MEM_ALLOC_NODE_PARAMS* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_ALLOCATION, parameters)
  cuGraphMemAllocNodeGetParams(CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS* parameters):
    NodeGetParameters(node, GPURTC_NODE_ALLOCATION, parameters)
  cuGraphAddMemFreeNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      CUdeviceptr address
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FREE, address)
  cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr* address):
    NodeGetParameters(node, GPURTC_NODE_FREE, address)
  cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void* value):
    GraphMemoryGetAttribute
  cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void* value):
    GraphMemorySetAttribute
  cuDeviceGraphMemTrim(CUdevice device): GraphMemoryTrim

  cuGraphConditionalHandleCreate:
    takes: CUgraphConditionalHandle* handle, CUgraph graph, CUcontext context, unsigned default_value, unsigned flags
    calls: ConditionCreate
  cuGraphAddNode:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
      CUgraphNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_ANY, any_node(parameters))
  cuGraphAddNode_v2:
    takes: >
      CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, const CUgraphEdgeData* data, size_t count,
      CUgraphNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_ANY, any_node(parameters))
    keeps_suffix: true
  cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams* parameters):
    NodeSetParameters(node, GPURTC_NODE_ANY, any_node(parameters))
  cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraphNodeParams* parameters):
    ExecutableSetParameters(executable, node, GPURTC_NODE_ANY, any_node(parameters))
  cuGraphDebugDotPrint:
    takes: CUgraph graph, const char* path, unsigned flags
    calls: GraphDraw(graph, path)
    errors: !seen {file_not_found: CUDA_ERROR_OPERATING_SYSTEM}
