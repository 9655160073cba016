// Appended to the headers of runtimes with clusters: kernels, passed as typed
// pointers.

#ifdef __cplusplus
template <typename T>
cudaError_t cudaOccupancyMaxPotentialClusterSize(
    int* size, T* kernel, const cudaLaunchConfig_t* config) {
  return cudaOccupancyMaxPotentialClusterSize(size, (const void*)kernel,
                                              config);
}

template <typename T>
cudaError_t cudaOccupancyMaxActiveClusters(int* count, T* kernel,
                                           const cudaLaunchConfig_t* config) {
  return cudaOccupancyMaxActiveClusters(count, (const void*)kernel, config);
}
#endif
