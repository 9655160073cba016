# cuBLAS of CUDA 12.9.
--- !documented
format: 1
extends: [common/blas_nvidia.yaml, common/blas_wide_copies.yaml]
name: cublas
api: cuda
profile: cuda
files: !seen [libcublas.so.12, libcublas.so]
archive: !seen libcublas_static.a
symbol_versions: !seen {libcublas.so.12: []}

header:
  wrappers:
    cublas.h: {guards: [CUBLAS_H_], appendix: cuda12/cublas_legacy.h}
    cublasXt.h: {guards: [CUBLAS_XT_H_], declares: cublasXt}

macros: !seen
  CUBLAS_VER_MAJOR: 12
  CUBLAS_VER_MINOR: 9
  CUBLAS_VER_PATCH: 1
  CUBLAS_VER_BUILD: 4
  CUBLAS_VERSION: (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

enums:
  cublasMath_t: {values: {FP32_EMULATED_BF16X9_MATH: 4}}
  cublasComputeType_t: {values: {32F_EMULATED_16BFX9: 78}}
  cublasEmulationStrategy_t:
    {tag: "", prefix: CUBLAS_EMULATION_STRATEGY_, values: {DEFAULT: 0, PERFORMANT: 1, EAGER: 2}}
  cublasXtPinnedMemMode_t: {tag: "", prefix: CUBLASXT_PINNING_, values: {DISABLED: 0, ENABLED: 1}}

types:
  cublasXtHandle_t: struct cublasXtContext*
  cublasLogCallback: void (*)(const char* message)

# cublasXt.
blas:
  again:
    prefix: cublasXt
    suffix: ""
    only: ["[SDCZ](gemm|symm|hemm|syrk|herk|syr2k|her2k|syrkx|herkx|trmm|trsm)"]
    types: {handle: cublasXtHandle_t, size: size_t}

conversions:
  XT_RULES: "&(const gpurtcBlasRules){.takes_pageable_memory = true}"
  GROUPS(a_type, b_type, c_type, compute): >
    &(const gpurtcBlasGroups){count, sizeof *sizes, sizes, trans, transb, m, n, k, alpha, beta, A, lda, B, ldb, C, ldc,
    cudaDataType_meaning(a_type), cudaDataType_meaning(b_type), cudaDataType_meaning(c_type),
    cublasComputeType_t_meaning((int)compute), "hhs bbs sss ddd"}

functions:
  cublasGetCudartVersion(): {calls: "ReportValue((int*)&result, CUBLAS_VER_MAJOR == 12 ? 12090 : 13000)", returns: size_t}
  cublasSetEmulationStrategy(cublasHandle_t handle, cublasEmulationStrategy_t value):
    BlasSet(handle, GPURTC_BLAS_EMULATION_STRATEGY, value, (unsigned)value <= 2)
  cublasGetEmulationStrategy(cublasHandle_t handle, cublasEmulationStrategy_t* value):
    BlasGet(handle, GPURTC_BLAS_EMULATION_STRATEGY, value, sizeof *value)
  cublasSgemmGroupedBatched:
    takes: >
      cublasHandle_t handle, const cublasOperation_t* trans, const cublasOperation_t* transb, const int* m, const int*
      n, const int* k, const float* alpha, const float* const* A, const int* lda, const float* const* B, const int*
      ldb, const float* beta, float* const* C, const int* ldc, int count, const int* sizes
    calls: BlasRunGroups(handle, GROUPS(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F))
  cublasDgemmGroupedBatched:
    takes: >
      cublasHandle_t handle, const cublasOperation_t* trans, const cublasOperation_t* transb, const int* m, const int*
      n, const int* k, const double* alpha, const double* const* A, const int* lda, const double* const* B, const int*
      ldb, const double* beta, double* const* C, const int* ldc, int count, const int* sizes
    calls: BlasRunGroups(handle, GROUPS(CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F))
  cublasGemmGroupedBatchedEx:
    takes: >
      cublasHandle_t handle, const cublasOperation_t* trans, const cublasOperation_t* transb, const int* m, const int*
      n, const int* k, const void* alpha, const void* const* A, cudaDataType aType, const int* lda, const void* const*
      B, cudaDataType bType, const int* ldb, const void* beta, void* const* C, cudaDataType cType, const int* ldc, int
      count, const int* sizes, cublasComputeType_t computeType
    calls: BlasRunGroups(handle, GROUPS(aType, bType, cType, computeType))
  cublasSgemmGroupedBatched_64:
    takes: >
      cublasHandle_t handle, const cublasOperation_t* trans, const cublasOperation_t* transb, const int64_t* m, const
      int64_t* n, const int64_t* k, const float* alpha, const float* const* A, const int64_t* lda, const float* const*
      B, const int64_t* ldb, const float* beta, float* const* C, const int64_t* ldc, int64_t count, const int64_t*
      sizes
    calls: BlasRunGroups(handle, GROUPS(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F))
  cublasDgemmGroupedBatched_64:
    takes: >
      cublasHandle_t handle, const cublasOperation_t* trans, const cublasOperation_t* transb, const int64_t* m, const
      int64_t* n, const int64_t* k, const double* alpha, const double* const* A, const int64_t* lda, const double*
      const* B, const int64_t* ldb, const double* beta, double* const* C, const int64_t* ldc, int64_t count, const
      int64_t* sizes
    calls: BlasRunGroups(handle, GROUPS(CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F))
  cublasGemmGroupedBatchedEx_64:
    takes: >
      cublasHandle_t handle, const cublasOperation_t* trans, const cublasOperation_t* transb, const int64_t* m, const
      int64_t* n, const int64_t* k, const void* alpha, const void* const* A, cudaDataType aType, const int64_t* lda,
      const void* const* B, cudaDataType bType, const int64_t* ldb, const void* beta, void* const* C, cudaDataType
      cType, const int64_t* ldc, int64_t count, const int64_t* sizes, cublasComputeType_t computeType
    calls: BlasRunGroups(handle, GROUPS(aType, bType, cType, computeType))
  cublasXtCreate(cublasXtHandle_t* handle): BlasCreate(handle, XT_RULES)
  cublasXtDestroy(cublasXtHandle_t handle): BlasDestroy
  cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int* devices): BlasSelectDevices
  cublasXtSetBlockDim(cublasXtHandle_t handle, int size): BlasSet(handle, GPURTC_BLAS_TILE_SIZE, size, size > 0)
  cublasXtGetBlockDim(cublasXtHandle_t handle, int* size): BlasGet(handle, GPURTC_BLAS_TILE_SIZE, size, sizeof *size)
  cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode):
    BlasSet(handle, GPURTC_BLAS_PINNING_MODE, mode, (unsigned)mode <= 1)
  cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t* mode):
    BlasGet(handle, GPURTC_BLAS_PINNING_MODE, mode, sizeof *mode)

unsupported:
  cublasLoggerConfigure: int, int, int, const char*
  cublasSetLoggerCallback: cublasLogCallback
  cublasGetLoggerCallback: cublasLogCallback*

public_symbols: !seen
  legacy:
    [cublasAlloc, cublasCaxpy, cublasCcopy, cublasCdotc, cublasCdotu, cublasCgbmv, cublasCgemm, cublasCgemv,
     cublasCgerc, cublasCgeru, cublasChbmv, cublasChemm, cublasChemv, cublasCher, cublasCher2, cublasCher2k,
     cublasCherk, cublasChpmv, cublasChpr, cublasChpr2, cublasCrot, cublasCrotg, cublasCscal, cublasCsrot,
     cublasCsscal, cublasCswap, cublasCsymm, cublasCsyr2k, cublasCsyrk, cublasCtbmv, cublasCtbsv, cublasCtpmv,
     cublasCtpsv, cublasCtrmm, cublasCtrmv, cublasCtrsm, cublasCtrsv, cublasDasum, cublasDaxpy, cublasDcopy,
     cublasDdot, cublasDgbmv, cublasDgemm, cublasDgemv, cublasDger, cublasDnrm2, cublasDrot, cublasDrotg, cublasDrotm,
     cublasDrotmg, cublasDsbmv, cublasDscal, cublasDspmv, cublasDspr, cublasDspr2, cublasDswap, cublasDsymm,
     cublasDsymv, cublasDsyr, cublasDsyr2, cublasDsyr2k, cublasDsyrk, cublasDtbmv, cublasDtbsv, cublasDtpmv,
     cublasDtpsv, cublasDtrmm, cublasDtrmv, cublasDtrsm, cublasDtrsv, cublasDzasum, cublasDznrm2, cublasFree,
     cublasGetError, cublasGetVersion, cublasIcamax, cublasIcamin, cublasIdamax, cublasIdamin, cublasInit,
     cublasIsamax, cublasIsamin, cublasIzamax, cublasIzamin, cublasSasum, cublasSaxpy, cublasScasum, cublasScnrm2,
     cublasScopy, cublasSdot, cublasSetKernelStream, cublasSgbmv, cublasSgemm, cublasSgemv, cublasSger, cublasShutdown,
     cublasSnrm2, cublasSrot, cublasSrotg, cublasSrotm, cublasSrotmg, cublasSsbmv, cublasSscal, cublasSspmv,
     cublasSspr, cublasSspr2, cublasSswap, cublasSsymm, cublasSsymv, cublasSsyr, cublasSsyr2, cublasSsyr2k,
     cublasSsyrk, cublasStbmv, cublasStbsv, cublasStpmv, cublasStpsv, cublasStrmm, cublasStrmv, cublasStrsm,
     cublasStrsv, cublasZaxpy, cublasZcopy, cublasZdotc, cublasZdotu, cublasZdrot, cublasZdscal, cublasZgbmv,
     cublasZgemm, cublasZgemv, cublasZgerc, cublasZgeru, cublasZhbmv, cublasZhemm, cublasZhemv, cublasZher,
     cublasZher2, cublasZher2k, cublasZherk, cublasZhpmv, cublasZhpr, cublasZhpr2, cublasZrot, cublasZrotg,
     cublasZscal, cublasZswap, cublasZsymm, cublasZsyr2k, cublasZsyrk, cublasZtbmv, cublasZtbsv, cublasZtpmv,
     cublasZtpsv, cublasZtrmm, cublasZtrmv, cublasZtrsm, cublasZtrsv]
  several_devices:
    [cublasXtSspmm, cublasXtDspmm, cublasXtCspmm, cublasXtZspmm, cublasXtGetNumBoards, cublasXtMaxBoards,
     cublasXtSetCpuRatio, cublasXtSetCpuRoutine]
  other:
    [cublasCbdmm, cublasDbdmm, cublasGetBackdoor, cublasRotgEx, cublasRotmgEx, cublasSbdmm,
     cublasSetBackdoor, cublasSetBackdoorEx, cublasUint8gemmBias, cublasXerbla, cublasZbdmm]
