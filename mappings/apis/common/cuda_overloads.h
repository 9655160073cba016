// Appended to the runtimes' headers, except HIP's, which lacks these overloads.

#ifdef __cplusplus
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable,
                                        cudaGraph_t graph, cudaGraphNode_t*,
                                        char*, size_t) {
  return cudaGraphInstantiate(executable, graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable,
                                       cudaGraph_t graph,
                                       cudaGraphNode_t* failed_node,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
  if (failed_node) *failed_node = info.errorNode;
  if (result) *result = info.result;
  return status;
}

template <typename T>
cudaError_t cudaFuncGetName(const char** name, T* kernel) {
  return cudaFuncGetName(name, (const void*)kernel);
}

template <typename T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, T* owned,
                                 unsigned references, unsigned flags) {
  struct Deleter {
    static void Call(void* address) { delete static_cast<T*>(address); }
  };
  return cudaUserObjectCreate(object, owned, Deleter::Call, references, flags);
}

template <typename T>
cudaError_t cudaMallocHost(T** address, size_t size, unsigned flags) {
  return cudaHostAlloc((void**)address, size, flags);
}

template <typename T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* size, T* kernel,
                                                      int blocks, int threads) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(size, (const void*)kernel,
                                                   blocks, threads);
}

template <typename T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node,
                                           cudaGraph_t graph,
                                           const cudaGraphNode_t* dependencies,
                                           size_t count, const T& symbol,
                                           const void* from, size_t size,
                                           size_t offset, cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count,
                                        (const void*)&symbol, from, size,
                                        offset, kind);
}

template <typename T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node,
                                                 const T& symbol,
                                                 const void* from, size_t size,
                                                 size_t offset,
                                                 cudaMemcpyKind kind) {
  return cudaGraphMemcpyNodeSetParamsToSymbol(node, (const void*)&symbol, from,
                                              size, offset, kind);
}

template <typename T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(
    cudaGraphExec_t executable, cudaGraphNode_t node, const T& symbol,
    const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphExecMemcpyNodeSetParamsToSymbol(
      executable, node, (const void*)&symbol, from, size, offset, kind);
}

template <typename T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t* node, cudaGraph_t graph,
    const cudaGraphNode_t* dependencies, size_t count, void* to,
    const T& symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, to,
                                          (const void*)&symbol, size, offset,
                                          kind);
}

template <typename T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node,
                                                   void* to, const T& symbol,
                                                   size_t size, size_t offset,
                                                   cudaMemcpyKind kind) {
  return cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, (const void*)&symbol,
                                                size, offset, kind);
}

template <typename T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(
    cudaGraphExec_t executable, cudaGraphNode_t node, void* to, const T& symbol,
    size_t size, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      executable, node, to, (const void*)&symbol, size, offset, kind);
}
#endif
