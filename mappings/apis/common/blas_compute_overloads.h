// For C++, the products also take a data type in place of the compute type.

#ifdef __cplusplus
extern "C++" {
inline cublasComputeType_t gpurtcComputeTypeFor(cublasHandle_t,
                                                cudaDataType type) {
  return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
         : type == CUDA_R_32F || type == CUDA_C_32F ? CUBLAS_COMPUTE_32F
         : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
         : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
                                                    : cublasComputeType_t(type);
}

inline cublasStatus_t cublasGemmEx(
    cublasHandle_t handle, cublasOperation_t trans, cublasOperation_t transb,
    int m, int n, int k, const void* alpha, const void* A, cudaDataType aType,
    int lda, const void* B, cudaDataType bType, int ldb, const void* beta,
    void* C, cudaDataType cType, int ldc, cudaDataType computeType,
    cublasGemmAlgo_t algo) {
  return cublasGemmEx(handle, trans, transb, m, n, k, alpha, A, aType, lda, B,
                      bType, ldb, beta, C, cType, ldc,
                      gpurtcComputeTypeFor(handle, computeType), algo);
}

inline cublasStatus_t cublasGemmBatchedEx(
    cublasHandle_t handle, cublasOperation_t trans, cublasOperation_t transb,
    int m, int n, int k, const void* alpha, const void* const* A,
    cudaDataType aType, int lda, const void* const* B, cudaDataType bType,
    int ldb, const void* beta, void* const* C, cudaDataType cType, int ldc,
    int batchCount, cudaDataType computeType, cublasGemmAlgo_t algo) {
  return cublasGemmBatchedEx(handle, trans, transb, m, n, k, alpha, A, aType,
                             lda, B, bType, ldb, beta, C, cType, ldc,
                             batchCount,
                             gpurtcComputeTypeFor(handle, computeType), algo);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t trans, cublasOperation_t transb,
    int m, int n, int k, const void* alpha, const void* A, cudaDataType aType,
    int lda, long long stride_A, const void* B, cudaDataType bType, int ldb,
    long long stride_B, const void* beta, void* C, cudaDataType cType, int ldc,
    long long stride_C, int batchCount, cudaDataType computeType,
    cublasGemmAlgo_t algo) {
  return cublasGemmStridedBatchedEx(
      handle, trans, transb, m, n, k, alpha, A, aType, lda, stride_A, B, bType,
      ldb, stride_B, beta, C, cType, ldc, stride_C, batchCount,
      gpurtcComputeTypeFor(handle, computeType), algo);
}
}
#endif
