// For C++, the strategy may also have the type that all libraries share.

#ifdef __cplusplus
extern "C++" {
inline cublasStatus_t cublasSetEmulationStrategy(cublasHandle_t handle,
                                                 cudaEmulationStrategy value) {
  return cublasSetEmulationStrategy(handle, cublasEmulationStrategy_t(value));
}

inline cublasStatus_t cublasGetEmulationStrategy(cublasHandle_t handle,
                                                 cudaEmulationStrategy* value) {
  return cublasGetEmulationStrategy(
      handle, reinterpret_cast<cublasEmulationStrategy_t*>(value));
}
}
#endif
