# The runtime's conditional nodes, in CUDA's spelling. HIP has none.
--- !documented
format: 1

enums:
  cudaGraphNodeType:
    values: {Conditional: 13}
  cudaGraphConditionalNodeType:
    mirrors: gpurtcConditionalType
    prefix: cudaGraphCondType
    values: {If: 0, While: 1, Switch: 2}
  cudaGraphConditionalHandleFlags:
    mirrors: gpurtcConditionFlags
    prefix: cudaGraphCond
    values: {AssignDefault: 1}

types:
  cudaGraphConditionalHandle: unsigned long long

structs:
  cudaConditionalNodeParams:
    mirrors: {gpurtcConditionalNode: {handle: handle, type: type, body_count: size, bodies: phGraph_out, context: []}}
    fields:
      [cudaGraphConditionalHandle handle, cudaGraphConditionalNodeType type, unsigned size, cudaGraph_t* phGraph_out]
  cudaGraphNodeParams:
    fields:
      - cudaGraphNodeType type
      - int reserved0[3]
      - >-
        __extension__ union { long long reserved1[29]; cudaKernelNodeParams kernel; cudaMemcpyNodeParams memcpy;
        cudaMemsetParams memset; cudaHostNodeParams host; cudaChildGraphNodeParams graph;
        cudaEventWaitNodeParams eventWait; cudaEventRecordNodeParams eventRecord; cudaMemAllocNodeParams alloc;
        cudaMemFreeNodeParams free; cudaConditionalNodeParams conditional; }
      - long long reserved2

functions:
  cudaGraphConditionalHandleCreate:
    takes: cudaGraphConditionalHandle* handle, cudaGraph_t graph, unsigned default_value = 0, unsigned flags = 0
    calls: ConditionCreate(handle, graph, NULL, default_value, flags)
