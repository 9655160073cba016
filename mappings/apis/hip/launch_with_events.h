// The template of hip/hip_ext.h.

#if defined(__cplusplus) && __cplusplus >= 201103L
/* Launches a kernel between two events, either of which may be null. */
template <typename... Parameters, typename... Arguments>
void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), const dim3& grid,
                           const dim3& block, uint32_t shared_size,
                           hipStream_t stream, hipEvent_t start,
                           hipEvent_t stop, uint32_t flags,
                           Arguments... arguments) {
  [&](Parameters... values) {
    void* addresses[] = {(void*)&values..., nullptr};
    (void)hipExtLaunchKernel((const void*)kernel, grid, block, addresses,
                             shared_size, stream, start, stop, (int)flags);
  }(arguments...);
}
#endif
