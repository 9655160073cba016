// Appended to every runtime's header: kernels, passed as typed pointers.

#ifdef __cplusplus
template <typename T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_size = 0, cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments,
                          shared_size, stream);
}

template <typename T>
cudaError_t cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block,
                                        void** arguments,
                                        size_t shared_size = 0,
                                        cudaStream_t stream = 0) {
  /* HIP's function takes an unsigned, so a size_t would call this one again. */
  const unsigned size = shared_size > ~0u ? ~0u : (unsigned)shared_size;
  return cudaLaunchCooperativeKernel((const void*)kernel, grid, block,
                                     arguments, size, stream);
}

template <typename T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
  return cudaFuncGetAttributes(attributes, (const void*)kernel);
}

template <typename T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute,
                                 int value) {
  return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}

template <typename T>
cudaError_t cudaFuncSetCacheConfig(T* kernel, cudaFuncCache preference) {
  return cudaFuncSetCacheConfig((const void*)kernel, preference);
}

template <typename T>
cudaError_t cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig size) {
  return cudaFuncSetSharedMemConfig((const void*)kernel, size);
}

template <typename T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          T* kernel,
                                                          int threads,
                                                          size_t shared_size) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, (const void*)kernel, threads, shared_size);
}

template <typename T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, T* kernel, int threads, size_t shared_size, unsigned flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void*)kernel, threads, shared_size, flags);
}

template <typename T, typename SharedSize>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
    int* blocks, int* threads, T* kernel, SharedSize shared_size_for,
    int max_threads = 0) {
  struct Adapter {
    static SharedSize*& function() {
      static __thread SharedSize* current;
      return current;
    }
    static size_t Call(int size) { return (*function())(size); }
  };
  Adapter::function() = &shared_size_for;
  return __cudaSuggestBlock(blocks, threads, (const void*)kernel, Adapter::Call,
                            0, max_threads);
}

template <typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                               T* kernel,
                                               size_t shared_size = 0,
                                               int max_threads = 0) {
  return __cudaSuggestBlock(blocks, threads, (const void*)kernel, 0,
                            shared_size, max_threads);
}

template <typename T, typename SharedSize>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int* blocks, int* threads, T* kernel, SharedSize shared_size_for,
    int max_threads = 0, unsigned flags = 0) {
  if (flags > cudaOccupancyDisableCachingOverride) return cudaErrorInvalidValue;
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      blocks, threads, kernel, shared_size_for, max_threads);
}

template <typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks,
                                                        int* threads, T* kernel,
                                                        size_t shared_size = 0,
                                                        int max_threads = 0,
                                                        unsigned flags = 0) {
  if (flags > cudaOccupancyDisableCachingOverride) return cudaErrorInvalidValue;
  return cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel,
                                            shared_size, max_threads);
}
#endif
