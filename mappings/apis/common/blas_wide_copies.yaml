# The copies with 64-bit sizes, in cuBLAS's spelling.
--- !documented
format: 1

functions:
  cublasSetVector_64: &vector
    takes: int64_t n, int64_t size, const void* from, int64_t incx, void* to, int64_t incy
    calls: BlasCopy(1, n, size, from, incx, to, incy, NULL, GPURTC_WAIT)
  cublasGetVector_64: *vector
  cublasSetVectorAsync_64: &vector_async
    takes: int64_t n, int64_t size, const void* from, int64_t incx, void* to, int64_t incy, cudaStream_t stream
    calls: BlasCopy(1, n, size, from, incx, to, incy, stream, GPURTC_QUEUE)
  cublasGetVectorAsync_64: *vector_async
  cublasSetMatrix_64: &matrix
    takes: int64_t m, int64_t n, int64_t size, const void* from, int64_t lda, void* to, int64_t ldb
    calls: BlasCopy(m, n, size, from, lda, to, ldb, NULL, GPURTC_WAIT)
  cublasGetMatrix_64: *matrix
  cublasSetMatrixAsync_64: &matrix_async
    takes: int64_t m, int64_t n, int64_t size, const void* from, int64_t lda, void* to, int64_t ldb, cudaStream_t stream
    calls: BlasCopy(m, n, size, from, lda, to, ldb, stream, GPURTC_QUEUE)
  cublasGetMatrixAsync_64: *matrix_async
