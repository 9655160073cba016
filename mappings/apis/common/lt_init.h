// Each makes a descriptor in the program's own memory.

static inline cublasStatus_t cublasLtMatrixLayoutInit(
    cublasLtMatrixLayout_t descriptor, cudaDataType type, uint64_t rows,
    uint64_t columns, int64_t ld) {
  return cublasLtMatrixLayoutInit_internal(descriptor, sizeof *descriptor, type,
                                           rows, columns, ld);
}

static inline cublasStatus_t cublasLtMatmulDescInit(
    cublasLtMatmulDesc_t descriptor, cublasComputeType_t computeType,
    cudaDataType scaleType) {
  return cublasLtMatmulDescInit_internal(descriptor, sizeof *descriptor,
                                         computeType, scaleType);
}

static inline cublasStatus_t cublasLtMatrixTransformDescInit(
    cublasLtMatrixTransformDesc_t descriptor, cudaDataType scaleType) {
  return cublasLtMatrixTransformDescInit_internal(
      descriptor, sizeof *descriptor, scaleType);
}

static inline cublasStatus_t cublasLtMatmulPreferenceInit(
    cublasLtMatmulPreference_t descriptor) {
  return cublasLtMatmulPreferenceInit_internal(descriptor, sizeof *descriptor);
}
