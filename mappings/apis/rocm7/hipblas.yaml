# hipBLAS 3, of ROCm 7.
--- !documented
format: 1
extends: [common/blas_amd.yaml]
rename: {^__half$: hipblasHalf, ^cuda: hip, ^cu: hip, CUBLAS: HIPBLAS}
name: hipblas
api: hip
profile: dcu
files: !seen [libhipblas.so.3, libhipblas.so]

header:
  name: hipblas/hipblas.h
  guards: [HIPBLAS_H]
  includes: [stdint.h, hip/hip_runtime_api.h]
  element_headers: {hip/hip_complex.h: [hipComplex, hipDoubleComplex]}
  preamble: {narrow: rocm7/hipblas_elements.h}
  wrappers:
    hipblas/hipblas-version.h: {guards: [HIPBLAS_VERSION_H], only_macros: hipblasVersion.*}
    hipblas-common/hipblas-common.h: [HIPBLAS_COMMON_H]

macros: !seen {hipblasVersionMajor: 3, hipblasVersionMinor: 1, hipblasVersionPatch: 0, HIPBLAS_EXPORT: ""}

result:
  type: hipblasStatus_t
  success: HIPBLAS_STATUS_SUCCESS
  prefix: HIPBLAS_STATUS_
  codes:
    NOT_INITIALIZED: [1, invalid_handle, not_initialized, no_device, invalid_profile]
    ALLOC_FAILED: [2, out_of_memory]
    INVALID_VALUE: [3, invalid_value, invalid_size, invalid_pointer, invalid_pitch]
    MAPPING_ERROR: 4
    EXECUTION_FAILED: 5
    INTERNAL_ERROR: [6, internal]
    NOT_SUPPORTED: [7, not_supported, invalid_type]
    ARCH_MISMATCH: 8
    HANDLE_IS_NULLPTR: 9
    INVALID_ENUM: [10, invalid_enum]
    UNKNOWN: 11

enums:
  hipblasComputeType_t:
    tag: ""
    translates: gpurtcBlasType
    prefix: HIPBLAS_COMPUTE_
    values:
      16F: [0, GPURTC_BLAS_HALF]
      16F_PEDANTIC: [1, GPURTC_BLAS_HALF]
      32F: [2, GPURTC_BLAS_FLOAT]
      32F_PEDANTIC: [3, GPURTC_BLAS_FLOAT]
      32F_FAST_16F: [4, GPURTC_BLAS_FLOAT]
      32F_FAST_16BF: [5, GPURTC_BLAS_FLOAT]
      32F_FAST_TF32: [6, GPURTC_BLAS_FLOAT]
      64F: [7, GPURTC_BLAS_DOUBLE]
      64F_PEDANTIC: [8, GPURTC_BLAS_DOUBLE]
      32I: [9, GPURTC_BLAS_INT32]
      32I_PEDANTIC: [10, GPURTC_BLAS_INT32]
  hipblasMath_t:
    tag: ""
    prefix: HIPBLAS_
    values:
      {DEFAULT_MATH: 0, XF32_XDL_MATH: 1, PEDANTIC_MATH: 2, TF32_TENSOR_OP_MATH: 3,
       MATH_DISALLOW_REDUCED_PRECISION_REDUCTION: 4, TENSOR_OP_MATH: 5}
  hipblasGemmAlgo_t: {tag: "", values: {HIPBLAS_GEMM_DEFAULT: 160}}
  hipblasGemmFlags_t:
    tag: ""
    prefix: HIPBLAS_GEMM_FLAGS_
    values: {NONE: 0, USE_CU_EFFICIENCY: 2, FP16_ALT_IMPL: 4, CHECK_SOLUTION_INDEX: 8, FP16_ALT_IMPL_RNZ: 16}

types: {hipblasHandle_t: void*, hipblasInt8: int8_t, hipblasStride: int64_t}

conversions:
  ATOMICS: false
  LAST_MATH_MODE: HIPBLAS_XF32_XDL_MATH  # The others are for NVIDIA's devices.
  hipblasGemmAlgo_t_meaning(algo): algo == HIPBLAS_GEMM_DEFAULT

blas:
  types: {stride: hipblasStride, flags: hipblasGemmFlags_t, BFLOAT16: hipblasBfloat16, untyped_batch: void*}
  except: ["[HT]S.gemv.*", .(get..|geqrf|gels|trtri).*_64, ".getri(StridedBatched)?", Trsm(Strided.*|.*_64)]
  routines:
    Gemm$ExWithFlags:
      ["-", GEMM, trans transb m n k alpha A aType lda B bType ldb beta +C cType ldc / computeType algo flags]

functions:
  hipblasSetWorkspace(hipblasHandle_t handle, void* workspace, size_t size):
    BlasSet(handle, GPURTC_BLAS_WORKSPACE_SIZE, size, true)
  hipblasStatusToString(hipblasStatus_t status):
    {calls: "ErrorName(status, &result)", otherwise: '"<undefined hipblasStatus_t value>"'}

public_symbols: {solvers: [hipblasTrsmStridedBatchedEx]}
