# What cuBLAS and acBLAS share, in cuBLAS's spelling.
--- !documented
format: 1
extends: [common/blas.yaml, common/blas_compute_types.yaml]
rename: {'^cublas(Create|Destroy|[GS]et(Stream|PointerMode))$': '\g<0>_v2'}

header:
  name: cublas_v2.h
  guards: [CUBLAS_V2_H_, CUBLAS_API_H_]
  includes: [stdint.h, cuda_runtime_api.h]
  element_headers:
    {cuComplex.h: [cuComplex, cuDoubleComplex], cuda_fp16.h: [__half], cuda_bf16.h: [__nv_bfloat16]}
  preamble: common/blas_narrow_types.h
  wrappers: {cublas_api.h: [CUBLAS_API_WRAPPER_H_]}

macros: {CUBLASAPI: "", CUBLASWINAPI: ""}

result:
  type: cublasStatus_t
  success: CUBLAS_STATUS_SUCCESS
  prefix: CUBLAS_STATUS_
  codes: !seen
    NOT_INITIALIZED: [1, invalid_handle, not_initialized, no_device, invalid_profile]
    ALLOC_FAILED: [3, out_of_memory]
    INVALID_VALUE: [7, invalid_value, invalid_size, invalid_pointer, invalid_enum]
    ARCH_MISMATCH: 8
    MAPPING_ERROR: [11, invalid_pitch]
    EXECUTION_FAILED: [13, illegal_address, misaligned_address, assert, launch_failed, invalid_address_space]
    INTERNAL_ERROR: [14, internal]
    NOT_SUPPORTED: [15, not_supported, invalid_type]
    LICENSE_ERROR: 16

enums:
  cublasOperation_t:
    tag: ""
    translates: gpurtcBlasTranspose
    prefix: CUBLAS_OP_
    values:
      N: [0, GPURTC_BLAS_NONE]
      T: [1, GPURTC_BLAS_TRANSPOSE]
      C: [2, GPURTC_BLAS_CONJUGATE_TRANSPOSE]
      HERMITAN: 2
      CONJG: 3
  cublasFillMode_t:
    {tag: "", translates: gpurtcBlasTriangle, prefix: CUBLAS_FILL_MODE_, values: {LOWER: 0, UPPER: 1, FULL: 2}}
  cublasDiagType_t: {tag: "", translates: gpurtcBlasDiagonal, prefix: CUBLAS_DIAG_, values: {NON_UNIT: 0, UNIT: 1}}
  cublasSideMode_t: {tag: "", translates: gpurtcBlasSide, prefix: CUBLAS_SIDE_, values: {LEFT: 0, RIGHT: 1}}
  cublasMath_t:
    tag: ""
    prefix: CUBLAS_
    values:
      {DEFAULT_MATH: 0, TENSOR_OP_MATH: 1, PEDANTIC_MATH: 2, TF32_TENSOR_OP_MATH: 3,
       MATH_DISALLOW_REDUCED_PRECISION_REDUCTION: 16}
  cublasGemmAlgo_t:
    tag: ""
    prefix: CUBLAS_GEMM_
    values:
      {DFALT: -1, DEFAULT: -1, DEFAULT_TENSOR_OP: 99, DFALT_TENSOR_OP: 99, ALGO0: 0, ALGO1: 1, ALGO2: 2, ALGO3: 3,
       ALGO4: 4, ALGO5: 5, ALGO6: 6, ALGO7: 7, ALGO8: 8, ALGO9: 9, ALGO10: 10, ALGO11: 11, ALGO12: 12, ALGO13: 13,
       ALGO14: 14, ALGO15: 15, ALGO16: 16, ALGO17: 17, ALGO18: 18, ALGO19: 19, ALGO20: 20, ALGO21: 21, ALGO22: 22,
       ALGO23: 23, ALGO0_TENSOR_OP: 100, ALGO1_TENSOR_OP: 101, ALGO2_TENSOR_OP: 102, ALGO3_TENSOR_OP: 103,
       ALGO4_TENSOR_OP: 104, ALGO5_TENSOR_OP: 105, ALGO6_TENSOR_OP: 106, ALGO7_TENSOR_OP: 107, ALGO8_TENSOR_OP: 108,
       ALGO9_TENSOR_OP: 109, ALGO10_TENSOR_OP: 110, ALGO11_TENSOR_OP: 111, ALGO12_TENSOR_OP: 112,
       ALGO13_TENSOR_OP: 113, ALGO14_TENSOR_OP: 114, ALGO15_TENSOR_OP: 115}

types:
  cublasHandle_t: struct cublasContext*
  cublasDataType_t: cudaDataType

conversions:
  RULES: !seen "&(const gpurtcBlasRules){.gemv_repeats_x = true, .int8_is_aligned = true}"
  LAST_MATH_MODE: !seen 31
  cublasGemmAlgo_t_meaning(algo): !seen (algo >= -1 && algo <= 23) || (algo >= 99 && algo <= 115) || algo == 999

blas:
  types: {BFLOAT16: __nv_bfloat16}
  suffix: _v2
  unsuffixed: [.*Batched.*, .*Ex, Hgemm, .(syrkx|herkx|gemm3m|geam|dgmm|tpttr|trttp)]
  only:
    - "(?!.*Batched).*"
    - "(.gemm|.*gemv|Cgemm3m)(Strided)?Batched(_64)?"
    - "Gemm.*BatchedEx(_64)?"
    - ".(trsm|get..|matinv|geqrf|gels)Batched|.trsmBatched_64"
  except:
    - "(H|Bf)(axpy|dot).*|[CZ]spr(_64)?|[HT]S.gemv(_64)?"
    - ".(get..|matinv|geqrf|gels)(_64)?|.(tpttr|trttp|rotg|rotmg)_64"
  routines:
    gemm3m: [C Z, GEMM, trans transb m n k alpha A lda B ldb beta +C ldc]
    tpttr: [S D C Z, TPTTR, uplo n B +A lda]
    trttp: [S D C Z, TRTTP, uplo n A lda +B]
    matinv: [S D C Z, MATINV, "n A lda +C ldc +info:int"]
    IamaxEx: ["-", AMAX, "n x xType incx +result:index"]
    IaminEx: ["-", AMIN, "n x xType incx +result:index"]
    AsumEx: ["-", ASUM, n x xType incx +result resultType executionType]
    CopyEx: ["-", COPY, n x xType incx +y yType incy]
    SwapEx: ["-", SWAP, n +x xType incx +y yType incy]
    RotmEx: ["-", ROTM, n +x xType incx +y yType incy param alphaType executionType]
    gemm$Ex: [S C, GEMM, trans transb m n k alpha A aType lda B bType ldb beta +C cType ldc]
    gemm3m$Ex: [C, GEMM, trans transb m n k alpha A aType lda B bType ldb beta +C cType ldc]
    syrkEx: [C, SYRK, uplo trans n k alpha A aType lda beta +C cType ldc]
    syrk3mEx: [C, SYRK, uplo trans n k alpha A aType lda beta +C cType ldc]
    herkEx: [C, SYRK CONJUGATE, "uplo trans n k alpha:real A aType lda beta:real +C cType ldc"]
    herk3mEx: [C, SYRK CONJUGATE, "uplo trans n k alpha:real A aType lda beta:real +C cType ldc"]
  mixed: !seen
    AMAX: &same hhh bbb sss ddd ccc zzz
    AMIN: *same
    COPY: *same
    SWAP: *same
    ASUM: hss bss sss ddd csc zdz
    NRM2: hhs bbs sss ddd css zdd
    DOT: hhs bbs sss ddd ccc zzz
    AXPY: hss bss sss ddd ccc zzz
    SCAL: hss bss sss ddd ccc zzz
    ROT: hhs bbs sss ddd csc ccc zdz zzz
    ROTM: hhs bbs sss ddd
    GEMM: hhh hhs hss bbs bss sss ddd qss qii ccs zzd
    SYRK: ccc

functions:
  cublasGetVersion_v2(cublasHandle_t handle, int* version): BlasReportVersion(handle, version, CUBLAS_VERSION)
  cublasGetProperty(libraryPropertyType type, int* value):
    requires: (unsigned)type <= 2
    calls: "ReportValue(value, type == 0 ? CUBLAS_VER_MAJOR : type == 1 ? CUBLAS_VER_MINOR : CUBLAS_VER_PATCH)"
  cublasGetStatusName(cublasStatus_t status): {calls: "ErrorName(status, &result)", otherwise: '"unrecognized status"'}
  cublasGetStatusString(cublasStatus_t status):
    {calls: "ErrorDescription(status, &result)", otherwise: '"unrecognized status"'}
  cublasSetWorkspace_v2(cublasHandle_t handle, void* workspace, size_t size):
    BlasSet(handle, GPURTC_BLAS_WORKSPACE_SIZE, size, true)
  cublasSetSmCountTarget(cublasHandle_t handle, int count):
    BlasSet(handle, GPURTC_BLAS_PROCESSOR_TARGET, count, count >= 0)
  cublasGetSmCountTarget(cublasHandle_t handle, int* count):
    BlasGet(handle, GPURTC_BLAS_PROCESSOR_TARGET, count, sizeof *count)
