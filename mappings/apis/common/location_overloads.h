// Appended to the headers of CUDA 12's runtime and its mirrors, where the plain
// functions take a device's number.

#ifdef __cplusplus
template <typename T>
cudaError_t cudaMemAdvise(T* address, size_t size, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return cudaMemAdvise_v2(address, size, advice, location);
}

template <typename T>
cudaError_t cudaMemPrefetchAsync(T* address, size_t size,
                                 cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync_v2(address, size, location, flags, stream);
}
#endif
