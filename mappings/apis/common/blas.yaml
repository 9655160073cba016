# What every BLAS library has beside its routines, in cuBLAS's spelling.
--- !documented
format: 1
extends: [common/blas_routines.yaml]
group: blas
quirks: {implicit_context: true}

blas:
  prefix: cublas
  types:
    {handle: cublasHandle_t, size: int, wide_size: int64_t, stride: long long, verdict: int*,
     operation: cublasOperation_t, fill: cublasFillMode_t, diagonal: cublasDiagType_t, side: cublasSideMode_t,
     data_type: cudaDataType, compute_type: cublasComputeType_t, algorithm: cublasGemmAlgo_t, INT32: int, INT64: int64_t,
     FLOAT: float, DOUBLE: double, COMPLEX_FLOAT: cuComplex, COMPLEX_DOUBLE: cuDoubleComplex, HALF: __half}

conversions:
  cudaDataType_meaning(type): (int)((unsigned)(type) + 1)

enums:
  cublasPointerMode_t: {tag: "", prefix: CUBLAS_POINTER_MODE_, values: {HOST: 0, DEVICE: 1}}
  cublasAtomicsMode_t: {tag: "", prefix: CUBLAS_ATOMICS_, values: {NOT_ALLOWED: 0, ALLOWED: 1}}

functions:
  cublasCreate(cublasHandle_t* handle): BlasCreate(handle, RULES)
  cublasDestroy(cublasHandle_t handle): BlasDestroy
  cublasSetStream(cublasHandle_t handle, cudaStream_t stream):
    BlasSet(handle, GPURTC_BLAS_STREAM, (intptr_t)stream, true)
  cublasGetStream(cublasHandle_t handle, cudaStream_t* stream):
    BlasGet(handle, GPURTC_BLAS_STREAM, stream, sizeof *stream)
  cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode):
    BlasSet(handle, GPURTC_BLAS_POINTER_MODE, mode, (unsigned)mode <= 1)
  cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode):
    BlasGet(handle, GPURTC_BLAS_POINTER_MODE, mode, sizeof *mode)
  cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode):
    BlasSet(handle, GPURTC_BLAS_ATOMICS_MODE, mode, (unsigned)mode <= 1)
  cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode):
    BlasGet(handle, GPURTC_BLAS_ATOMICS_MODE, mode, sizeof *mode)
  cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode):
    BlasSet(handle, GPURTC_BLAS_MATH_MODE, mode, (unsigned)mode <= LAST_MATH_MODE)
  cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode):
    BlasGet(handle, GPURTC_BLAS_MATH_MODE, mode, sizeof *mode)
  cublasSetVector: &vector
    takes: int n, int size, const void* from, int incx, void* to, int incy
    calls: BlasCopy(1, n, size, from, incx, to, incy, NULL, GPURTC_WAIT)
  cublasGetVector: *vector
  cublasSetVectorAsync: &vector_async
    takes: int n, int size, const void* from, int incx, void* to, int incy, cudaStream_t stream
    calls: BlasCopy(1, n, size, from, incx, to, incy, stream, GPURTC_QUEUE)
  cublasGetVectorAsync: *vector_async
  cublasSetMatrix: &matrix
    takes: int m, int n, int size, const void* from, int lda, void* to, int ldb
    calls: BlasCopy(m, n, size, from, lda, to, ldb, NULL, GPURTC_WAIT)
  cublasGetMatrix: *matrix
  cublasSetMatrixAsync: &matrix_async
    takes: int m, int n, int size, const void* from, int lda, void* to, int ldb, cudaStream_t stream
    calls: BlasCopy(m, n, size, from, lda, to, ldb, stream, GPURTC_QUEUE)
  cublasGetMatrixAsync: *matrix_async
