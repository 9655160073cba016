// Appended to every runtime's header: allocation through typed pointers.

#ifdef __cplusplus
template <typename T>
cudaError_t cudaMalloc(T** address, size_t size) {
  return cudaMalloc((void**)address, size);
}

template <typename T>
cudaError_t cudaMallocHost(T** address, size_t size) {
  return cudaMallocHost((void**)address, size);
}

template <typename T>
cudaError_t cudaHostAlloc(T** address, size_t size, unsigned flags) {
  return cudaHostAlloc((void**)address, size, flags);
}

template <typename T>
cudaError_t cudaMallocManaged(T** address, size_t size,
                              unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void**)address, size, flags);
}

template <typename T>
cudaError_t cudaMallocPitch(T** address, size_t* pitch, size_t width,
                            size_t height) {
  return cudaMallocPitch((void**)address, pitch, width, height);
}

template <typename T>
cudaError_t cudaMallocAsync(T** address, size_t size, cudaStream_t stream) {
  return cudaMallocAsync((void**)address, size, stream);
}

template <typename T>
cudaError_t cudaMallocFromPoolAsync(T** address, size_t size,
                                    cudaMemPool_t pool, cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void**)address, size, pool, stream);
}

template <typename T>
cudaError_t cudaMallocAsync(T** address, size_t size, cudaMemPool_t pool,
                            cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void**)address, size, pool, stream);
}

template <typename T>
cudaError_t cudaHostGetDevicePointer(T** device_address, void* address,
                                     unsigned flags) {
  return cudaHostGetDevicePointer((void**)device_address, address, flags);
}
#endif
