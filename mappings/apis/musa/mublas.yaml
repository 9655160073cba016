# muBLAS of MUSA SDK 5.2: NVIDIA's style of names, with rocBLAS's routines and numbers.
--- !seen
format: 1
extends: !assumed [common/blas_amd.yaml, common/blas_compute_types.yaml]
rename: {^__half$: mublas_half, ^cuda: musa, ^cu: mu, CUBLAS: MUBLAS, CUDA: MUSA}
name: mublas
api: musa
profile: musa
files: [libmublas.so.1, libmublas.so]
archive: libmublas_static.a

header:
  name: mublas.h
  guards: [MUBLAS_H_]
  includes: [stdint.h, musa_runtime_api.h]
  element_headers: {muComplex.h: [muComplex, muDoubleComplex], musa_fp16.h: [__half], musa_bf16.h: [__mt_bfloat16]}
  wrappers: {mublas_v2.h: [MUBLAS_V2_H_], internal/mublas_types.h: [MUBLAS_TYPES_H_]}

macros:
  MUBLAS_EXPORT: ""
  MUBLAS_VERSION_MAJOR: 1
  MUBLAS_VERSION_MINOR: 10
  MUBLAS_VERSION_PATCH: 6
  MUBLAS_STATUS_NOT_INITIALIZED: MUBLAS_STATUS_INVALID_HANDLE

result:
  type: mublasStatus
  success: MUBLAS_STATUS_SUCCESS
  prefix: MUBLAS_STATUS_
  codes: !assumed
    INVALID_HANDLE: [1, invalid_handle]
    NOT_IMPLEMENTED: [2, not_supported, invalid_type]
    INVALID_POINTER: [3, invalid_pointer]
    INVALID_SIZE: [4, invalid_size, invalid_pitch]
    MEMORY_ERROR: [5, out_of_memory]
    INTERNAL_ERROR: [6, internal, invalid_profile]
    PERF_DEGRADED: 7
    SIZE_QUERY_MISMATCH: 8
    SIZE_INCREASED: 9
    SIZE_UNCHANGED: 10
    INVALID_VALUE: [11, invalid_value, invalid_enum]
    CONTINUE: 12
    CHECK_NUMERICS_FAIL: 13

enums:
  mublasMath_t: !assumed
    tag: ""
    prefix: MUBLAS_
    values:
      {DEFAULT_MATH: 0, TENSOR_OP_MATH: 1, PEDANTIC_MATH: 2, TF32_TENSOR_OP_MATH: 3, MATH_MODE_DEFAULT: 0,
       MATH_MODE_TP32_TENSOR: 1}
  mublasGemmAlgo_t: {tag: "", prefix: MUBLAS_GEMM_, values: {DEFAULT: 0, DEFAULT_TENSOR_OP: 1}}

types:
  mublasStatus_t: mublasStatus
  mublasHandle_t: struct _mublasHandle_t*
  mublas_int: int32_t
  mublas_stride: int64_t
  mublas_half: struct __half

conversions:
  LAST_MATH_MODE: !assumed MUBLAS_TF32_TENSOR_OP_MATH
  mublasGemmAlgo_t_meaning(algo): (unsigned)algo <= 1

# The LU routines are muSOLVER's.
blas:
  except: [.*_64, "[HT]S.gemv.*", Bf.*, .(get..|geqrf|gels).*, Trsm.*]

functions:
  mublasGetVersion(mublasHandle_t handle, int* version):
    BlasReportVersion(handle, version, MUBLAS_VERSION_MAJOR * 10000 + MUBLAS_VERSION_MINOR * 100 + MUBLAS_VERSION_PATCH)
  mublasSetWorkspace(mublasHandle_t handle, void* workspace, size_t size):
    BlasSet(handle, GPURTC_BLAS_WORKSPACE_SIZE, size, true)
  mublasGetStatusString(mublasStatus status): {calls: "ErrorName(status, &result)", otherwise: '"unrecognized status"'}
  mublasStatus_to_string(mublasStatus status):
    {calls: "ErrorName(status, &result)", otherwise: '"<undefined mublasStatus value>"'}
