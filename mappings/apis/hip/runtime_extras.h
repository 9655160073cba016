// Appended to HIP's runtime header: what only HIP has.

#ifdef __cplusplus
template <typename T>
hipError_t hipHostMalloc(T** address, size_t size,
                         unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc((void**)address, size, flags);
}

template <typename T>
hipError_t hipHostAlloc(T** address, size_t size) {
  return hipHostAlloc((void**)address, size, hipHostAllocDefault);
}
#endif

#define hipLaunchKernelGGL(kernel, grid, block, shared_size, stream, ...) \
  do {                                                                    \
    (kernel)<<<(grid), (block), (shared_size), (stream)>>>(__VA_ARGS__);  \
  } while (0)
