# What hipBLAS, rocBLAS and muBLAS share, in cuBLAS's spelling. Every routine has both batch forms.
--- !documented
format: 1
extends: [common/blas.yaml]

enums:
  cublasOperation_t:
    tag: ""
    translates: gpurtcBlasTranspose
    prefix: CUBLAS_OP_
    values: {N: [111, GPURTC_BLAS_NONE], T: [112, GPURTC_BLAS_TRANSPOSE], C: [113, GPURTC_BLAS_CONJUGATE_TRANSPOSE]}
  cublasFillMode_t:
    tag: ""
    translates: [gpurtcBlasTriangle, gpurtcBlasWhole]
    prefix: CUBLAS_FILL_MODE_
    values: {UPPER: 121, LOWER: 122, FULL: 123}
  cublasDiagType_t: {tag: "", translates: gpurtcBlasDiagonal, prefix: CUBLAS_DIAG_, values: {NON_UNIT: 131, UNIT: 132}}
  cublasSideMode_t:
    tag: ""
    translates: [gpurtcBlasSide, gpurtcBlasWhole]
    prefix: CUBLAS_SIDE_
    values: {LEFT: 141, RIGHT: 142, BOTH: 143}

conversions:
  RULES: "&(const gpurtcBlasRules){.allows_atomics = ATOMICS, .empty_matrix_needs_no_step = true, .exact_transposes = true}"
  ATOMICS: true

blas:
  only: [.*]
  routines:
    trtri: [S D C Z, TRTRI, uplo diag n A lda +C ldc]
    Trsm$Ex: ["-", TRSM, side uplo trans diag m n alpha A lda +B ldb / inverse inverseSize executionType]
  # The inverse of A's diagonal blocks only saves a card some work.
  parameters: {inverse: [address], inverseSize: [size]}
  types: {address: const void*}
  mixed:
    NRM2: hhs bbs sss ddd css zdd
    DOT: hhh hhs bbs sss ddd ccc zzz
    AXPY: hhh hhs hss bbs bss sss ddd ccc zzz
    SCAL: hhh hhs hss bbs bss sss ddd csc ccc zdz zzz
    ROT: hhs bbs sss ddd csc ccc zdz zzz
    GEMM: hhh hhs hss bbs bss sss ddd qii ccs zzd
    TRSM: sss ddd ccc zzz
