# The runtime's event and memory nodes, and nodes' parameters, in CUDA's spelling.
--- !documented
format: 1

enums:
  cudaGraphMemAttributeType:
    mirrors: gpurtcGraphMemoryAttribute
    prefix: cudaGraphMemAttr
    values: {UsedMemCurrent: 0, UsedMemHigh: 1, ReservedMemCurrent: 2, ReservedMemHigh: 3}
  cudaGraphChildGraphNodeOwnership:
    mirrors: gpurtcChildOwnership
    prefix: cudaGraphChildGraphOwnership
    values: {Clone: 0, Move: 1}
  cudaGraphDebugDotFlags:
    prefix: cudaGraphDebugDotFlags
    values:
      {Verbose: 1, KernelNodeParams: 4, MemcpyNodeParams: 8, MemsetNodeParams: 16, HostNodeParams: 32,
       EventNodeParams: 64, KernelNodeAttributes: 512, Handles: 1024}

structs:
  cudaMemAllocNodeParams:
    mirrors:
      gpurtcAllocationNode:
        {pool: poolProps, accesses: accessDescs, access_count: accessDescCount, size: bytesize, address: dptr}
    fields:
      [cudaMemPoolProps poolProps, const cudaMemAccessDesc* accessDescs, size_t accessDescCount, size_t bytesize,
       void* dptr]
  cudaMemFreeNodeParams:
    fields: [void* dptr]
  cudaMemcpyNodeParams:
    fields: [int flags, "int reserved[3]", cudaMemcpy3DParms copyParams]
  cudaChildGraphNodeParams:
    fields: [cudaGraph_t graph, cudaGraphChildGraphNodeOwnership ownership]
  cudaEventWaitNodeParams:
    fields: [cudaEvent_t event]
  cudaEventRecordNodeParams:
    fields: [cudaEvent_t event]
  cudaGraphNodeParams:
    fields:
      - cudaGraphNodeType type
      - int reserved0[3]
      - >-
        __extension__ union { long long reserved1[29]; cudaKernelNodeParams kernel; cudaMemcpyNodeParams memcpy;
        cudaMemsetParams memset; cudaHostNodeParams host; cudaChildGraphNodeParams graph;
        cudaEventWaitNodeParams eventWait; cudaEventRecordNodeParams eventRecord; cudaMemAllocNodeParams alloc;
        cudaMemFreeNodeParams free; }
      - long long reserved2

views:
  kernel_fields: >
    (gpurtcKernelFields){(gpurtcFunction*)&p->func, &p->gridDim.x, &p->blockDim.x, &p->sharedMemBytes,
    &p->kernelParams, &p->extra, NULL, NULL}
  fill_fields: (gpurtcFillFields){&p->dst, &p->pitch, &p->value, &p->elementSize, &p->width, &p->height}
  any_node: >
    (gpurtcAnyNode){p->type, kernel_node((&p->kernel)), fill_node((&p->memset)), GPURTC_NODE_VOLUME_COPY,
    &p->memcpy.copyParams, p->graph.ownership, p->reserved1}

functions:
  cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* parameters):
    NodeGetParameters(node, GPURTC_NODE_KERNEL, kernel_fields(parameters))
  cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* parameters):
    NodeGetParameters(node, GPURTC_NODE_VOLUME_COPY, parameters)
  cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* parameters):
    NodeGetParameters(node, GPURTC_NODE_FILL, fill_fields(parameters))
  cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* parameters):
    NodeGetParameters(node, GPURTC_NODE_HOST, parameters)
  cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child):
    NodeGetParameters(node, GPURTC_NODE_CHILD, child)
  cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraph_t child):
    ExecutableSetParameters(executable, node, GPURTC_NODE_CHILD, child)

  cudaGraphAddEventRecordNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      cudaEvent_t event
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_RECORD, event)
  cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event):
    NodeGetParameters(node, GPURTC_NODE_RECORD, event)
  cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event):
    NodeSetParameters(node, GPURTC_NODE_RECORD, event)
  cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event):
    ExecutableSetParameters(executable, node, GPURTC_NODE_RECORD, event)

  cudaGraphAddEventWaitNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      cudaEvent_t event
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_WAIT, event)
  cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event):
    NodeGetParameters(node, GPURTC_NODE_WAIT, event)
  cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event):
    NodeSetParameters(node, GPURTC_NODE_WAIT, event)
  cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event):
    ExecutableSetParameters(executable, node, GPURTC_NODE_WAIT, event)

  cudaGraphAddMemAllocNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      cudaMemAllocNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_ALLOCATION, parameters)
  cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams* parameters):
    NodeGetParameters(node, GPURTC_NODE_ALLOCATION, parameters)
  cudaGraphAddMemFreeNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      void* address
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FREE, address)
  cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* address):
    NodeGetParameters(node, GPURTC_NODE_FREE, address)
  cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value):
    GraphMemoryGetAttribute
  cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value):
    GraphMemorySetAttribute
  cudaDeviceGraphMemTrim(int device): GraphMemoryTrim

  cudaGraphAddMemcpyNodeToSymbol:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind
    calls: >
      GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_SYMBOL_COPY,
      (&(gpurtcSymbolCopy){symbol, offset, (void*)from, size, GPURTC_COPY_TO_DEVICE, kind}))
  cudaGraphMemcpyNodeSetParamsToSymbol:
    takes: >
      cudaGraphNode_t node,
      const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind
    calls: >
      NodeSetParameters(node, GPURTC_NODE_SYMBOL_COPY,
      (&(gpurtcSymbolCopy){symbol, offset, (void*)from, size, GPURTC_COPY_TO_DEVICE, kind}))
  cudaGraphExecMemcpyNodeSetParamsToSymbol:
    takes: >
      cudaGraphExec_t executable, cudaGraphNode_t node,
      const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind
    calls: >
      ExecutableSetParameters(executable, node, GPURTC_NODE_SYMBOL_COPY,
      (&(gpurtcSymbolCopy){symbol, offset, (void*)from, size, GPURTC_COPY_TO_DEVICE, kind}))
  cudaGraphAddMemcpyNodeFromSymbol:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind
    calls: >
      GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_SYMBOL_COPY,
      (&(gpurtcSymbolCopy){symbol, offset, to, size, GPURTC_COPY_TO_HOST, kind}))
  cudaGraphMemcpyNodeSetParamsFromSymbol:
    takes: >
      cudaGraphNode_t node,
      void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind
    calls: >
      NodeSetParameters(node, GPURTC_NODE_SYMBOL_COPY,
      (&(gpurtcSymbolCopy){symbol, offset, to, size, GPURTC_COPY_TO_HOST, kind}))
  cudaGraphExecMemcpyNodeSetParamsFromSymbol:
    takes: >
      cudaGraphExec_t executable, cudaGraphNode_t node,
      void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind
    calls: >
      ExecutableSetParameters(executable, node, GPURTC_NODE_SYMBOL_COPY,
      (&(gpurtcSymbolCopy){symbol, offset, to, size, GPURTC_COPY_TO_HOST, kind}))

  cudaGraphAddNode:
    takes: >
      cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
      cudaGraphNodeParams* parameters
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_ANY, any_node(parameters))
  cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* parameters):
    NodeSetParameters(node, GPURTC_NODE_ANY, any_node(parameters))
  cudaGraphExecNodeSetParams:
    takes: cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraphNodeParams* parameters
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_ANY, any_node(parameters))
  cudaGraphDebugDotPrint:
    takes: cudaGraph_t graph, const char* path, unsigned flags
    calls: GraphDraw(graph, path)
    errors: !seen {file_not_found: cudaErrorOperatingSystem}
