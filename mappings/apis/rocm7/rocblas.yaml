# rocBLAS 5, of ROCm 7.
--- !documented
format: 1
extends: [common/blas_amd.yaml, common/blas_wide_copies.yaml]
rename:
  ^cublas$: rocblas_
  ^cublasCreate$: rocblas_create_handle
  ^cublasDestroy$: rocblas_destroy_handle
  ^cublasHandle_t$: rocblas_handle
  ^cublasOperation_t$: rocblas_operation
  ^cublasFillMode_t$: rocblas_fill
  ^cublasDiagType_t$: rocblas_diagonal
  ^cublasSideMode_t$: rocblas_side
  ^cublasPointerMode_t$: rocblas_pointer_mode
  ^cublasAtomicsMode_t$: rocblas_atomics_mode
  ^cublasMath_t$: rocblas_math_mode
  ^cublasGemmAlgo_t$: rocblas_gemm_algo
  ^cudaStream_t$: hipStream_t
  ^cublasSetStream: rocblas_set_stream
  ^cublasSetPointerMode: rocblas_set_pointer_mode
  ^cublasSetAtomicsMode: rocblas_set_atomics_mode
  ^cublasSetMathMode: rocblas_set_math_mode
  ^cublasSetVectorAsync: rocblas_set_vector_async
  ^cublasSetMatrixAsync: rocblas_set_matrix_async
  ^cublasSetVector: rocblas_set_vector
  ^cublasSetMatrix: rocblas_set_matrix
  ^cublasGetStream: rocblas_get_stream
  ^cublasGetPointerMode: rocblas_get_pointer_mode
  ^cublasGetAtomicsMode: rocblas_get_atomics_mode
  ^cublasGetMathMode: rocblas_get_math_mode
  ^cublasGetVectorAsync: rocblas_get_vector_async
  ^cublasGetMatrixAsync: rocblas_get_matrix_async
  ^cublasGetVector: rocblas_get_vector
  ^cublasGetMatrix: rocblas_get_matrix
name: rocblas
api: hip
profile: dcu
files: !seen [librocblas.so.5, librocblas.so]

header:
  name: rocblas/rocblas.h
  guards: [ROCBLAS_H]
  includes: [float.h, math.h, stdbool.h, stdint.h, stddef.h]
  preamble: rocm7/rocblas_elements.h
  wrappers:
    rocblas/internal/rocblas-version.h: {guards: [ROCBLAS_VERSION_H], only_macros: ROCBLAS_VERSION_.*}
    rocblas/internal/rocblas-types.h: [ROCBLAS_TYPES_H]

macros: !seen {ROCBLAS_VERSION_MAJOR: 5, ROCBLAS_VERSION_MINOR: 1, ROCBLAS_VERSION_PATCH: 0, ROCBLAS_EXPORT: ""}

result:
  type: rocblas_status
  tag: rocblas_status_
  success: rocblas_status_success
  prefix: rocblas_status_
  codes:
    invalid_handle: [1, invalid_handle]
    not_implemented: [2, not_supported, invalid_type]
    invalid_pointer: [3, invalid_pointer]
    invalid_size: [4, invalid_size, invalid_pitch]
    memory_error: [5, out_of_memory]
    internal_error: [6, internal, invalid_profile]
    perf_degraded: 7
    size_query_mismatch: 8
    size_increased: 9
    size_unchanged: 10
    invalid_value: [11, invalid_value, invalid_enum]
    continue: 12
    check_numerics_fail: 13
    excluded_from_build: 14
    arch_mismatch: 15

enums:
  rocblas_operation:
    tag: rocblas_operation_
    prefix: rocblas_operation_
    values: {N: ~, T: ~, C: ~, none: 111, transpose: 112, conjugate_transpose: 113}
  rocblas_fill:
    {tag: rocblas_fill_, prefix: rocblas_fill_, values: {UPPER: ~, LOWER: ~, FULL: ~, upper: 121, lower: 122, full: 123}}
  rocblas_diagonal:
    {tag: rocblas_diagonal_, prefix: rocblas_diagonal_, values: {NON_UNIT: ~, UNIT: ~, non_unit: 131, unit: 132}}
  rocblas_side:
    {tag: rocblas_side_, prefix: rocblas_side_, values: {LEFT: ~, RIGHT: ~, BOTH: ~, left: 141, right: 142, both: 143}}
  rocblas_pointer_mode:
    {tag: rocblas_pointer_mode_, prefix: rocblas_pointer_mode_, values: {HOST: ~, DEVICE: ~, host: 0, device: 1}}
  rocblas_atomics_mode:
    tag: rocblas_atomics_mode_
    prefix: rocblas_atomics_
    values: {NOT_ALLOWED: ~, ALLOWED: ~, not_allowed: 0, allowed: 1}
  rocblas_math_mode: {tag: rocblas_math_mode_, prefix: rocblas_, values: {default_math: 0, xf32_xdl_math_op: 1}}
  rocblas_gemm_algo: {tag: rocblas_gemm_algo_, prefix: rocblas_gemm_algo_, values: {standard: 0, solution_index: 1}}
  rocblas_gemm_flags:
    tag: rocblas_gemm_flags_
    prefix: rocblas_gemm_flags_
    values:
      {none: 0, use_cu_efficiency: 2, fp16_alt_impl: 4, check_solution_index: 8, fp16_alt_impl_rnz: 16,
       stochastic_rounding: 32}
  rocblas_performance_metric:
    tag: rocblas_performance_metric_
    prefix: rocblas_
    values: {default_performance_metric: 0, device_efficiency_performance_metric: 1, cu_efficiency_performance_metric: 2}
  rocblas_datatype:
    tag: rocblas_datatype_
    translates: gpurtcBlasType
    prefix: rocblas_datatype_
    values:
      f16_r: [150, GPURTC_BLAS_HALF]
      f32_r: [151, GPURTC_BLAS_FLOAT]
      f64_r: [152, GPURTC_BLAS_DOUBLE]
      f16_c: 153
      f32_c: [154, GPURTC_BLAS_COMPLEX_FLOAT]
      f64_c: [155, GPURTC_BLAS_COMPLEX_DOUBLE]
      i8_r: [160, GPURTC_BLAS_INT8]
      u8_r: 161
      i32_r: [162, GPURTC_BLAS_INT32]
      u32_r: 163
      i8_c: 164
      u8_c: 165
      i32_c: 166
      u32_c: 167
      bf16_r: [168, GPURTC_BLAS_BFLOAT16]
      bf16_c: 169
      invalid: 255

types:
  rocblas_handle: struct _rocblas_handle*
  rocblas_int: int32_t
  rocblas_stride: int64_t
  rocblas_float: float
  rocblas_double: double

conversions:
  ATOMICS: false
  LAST_MATH_MODE: rocblas_xf32_xdl_math_op
  rocblas_gemm_algo_meaning(algo): (unsigned)algo <= 1
  VERSION: '"5.1.0"'

# The LU routines are rocSOLVER's.
blas:
  snake_case: true
  types:
    {stride: rocblas_stride, data_type: rocblas_datatype, compute_type: rocblas_datatype, solution: int32_t,
     flags: uint32_t, untyped_batch: void*, HALF: rocblas_half, BFLOAT16: rocblas_bfloat16,
     COMPLEX_FLOAT: rocblas_float_complex, COMPLEX_DOUBLE: rocblas_double_complex}
  except: ["[HT]S.gemv(_64)?", .(get..|geqrf|gels).*, .trtri.*_64, Trsm(Strided.*|.*_64)]
  routines:
    gemmt: [S D C Z, GEMMT, uplo trans transb n k alpha A lda B ldb beta +C ldc]
    Gemm$Ex:
      - "-"
      - GEMM
      - trans transb m n k alpha A aType lda B bType ldb beta C cType ldc +D dType ldd / computeType algo solution flags

functions:
  rocblas_initialize(): {calls: "ReportValue(&(int){0}, 0)", returns: void}
  rocblas_status_to_string(rocblas_status status):
    {calls: "ErrorName(status, &result)", otherwise: '"<undefined rocblas_status value>"'}
  rocblas_get_version_string(char* text, size_t size): BlasCopyText(text, size, VERSION)
  rocblas_get_version_string_size(size_t* size): ReportAddress(size, (const void*)sizeof VERSION)
  rocblas_set_workspace(rocblas_handle handle, void* workspace, size_t size):
    BlasSet(handle, GPURTC_BLAS_WORKSPACE_SIZE, size, true)
  rocblas_set_device_memory_size(rocblas_handle handle, size_t size):
    BlasSet(handle, GPURTC_BLAS_WORKSPACE_SIZE, size, true)
  rocblas_get_device_memory_size(rocblas_handle handle, size_t* size):
    BlasGet(handle, GPURTC_BLAS_WORKSPACE_SIZE, size, sizeof *size)
  rocblas_set_performance_metric(rocblas_handle handle, rocblas_performance_metric metric):
    BlasSet(handle, GPURTC_BLAS_PERFORMANCE_METRIC, metric, true)
  rocblas_get_performance_metric(rocblas_handle handle, rocblas_performance_metric* metric):
    BlasGet(handle, GPURTC_BLAS_PERFORMANCE_METRIC, metric, sizeof *metric)

unsupported:
  rocblas_start_device_memory_size_query: rocblas_handle
  rocblas_stop_device_memory_size_query: rocblas_handle, size_t*
  rocblas_set_start_stop_events: rocblas_handle, hipEvent_t, hipEvent_t

public_symbols:
  memory:
    [rocblas_device_malloc_alloc, rocblas_device_malloc_free, rocblas_device_malloc_get, rocblas_device_malloc_ptr,
     rocblas_device_malloc_set_default_memory_size, rocblas_device_malloc_success, rocblas_is_device_memory_size_query,
     rocblas_is_managing_device_memory, rocblas_is_user_managing_device_memory,
     rocblas_set_optimal_device_memory_size_impl]
  tuning:
    [rocblas_dgemm_kernel_name, rocblas_hgemm_kernel_name, rocblas_sgemm_kernel_name, rocblas_set_solution_fitness_query,
     rocblas_gemm_ex_get_solutions, rocblas_gemm_ex_get_solutions_by_type, rocblas_gemm_batched_ex_get_solutions,
     rocblas_gemm_batched_ex_get_solutions_by_type, rocblas_gemm_strided_batched_ex_get_solutions]
  other: [rocblas_abort, rocblas_geam_ex, rocblas_pointer_to_mode, rocblas_trsm_strided_batched_ex]
