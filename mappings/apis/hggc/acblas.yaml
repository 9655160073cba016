# acBLAS of SAIL SDK 2.1.1. Its routines and types are those of its manual, which has no _64 form. T-Head's sailify
# lists the functions that the SDK lacks, and the part that was compared with the manual agrees.
--- !documented
format: 1
extends: !assumed [common/blas_nvidia.yaml]
rename: !seen
  {^cuComplex$: acComplex, ^__nv_bfloat16$: __ppu_bfloat16, ^libraryPropertyType$: hggcLibraryPropertyType,
   cublas: acblas, CUBLAS: ACBLAS, cuda: hggc, CUDA: HGGC}
name: acblas
api: hggc
profile: ppu
files: !seen [libacblas.so]

header:
  element_headers: {acComplex.h: ~}
  wrappers: !seen {acblas.h: [ACBLAS_H_]}

macros: !assumed {ACBLAS_VER_MAJOR: 2, ACBLAS_VER_MINOR: 1, ACBLAS_VER_PATCH: 1, ACBLAS_VERSION: 20101}

conversions:
  RULES: "&(const gpurtcBlasRules){.gemv_takes_host_scalars = true, .int8_is_aligned = true}"

blas:
  only:
    - "I[sd]a(max|min)|[SD](asum|axpy|copy|dot|nrm2|rot|rotg|rotm|rotmg|scal|swap)"
    - "[SD](gemv|ger|spr|spr2|syr|syr2|trsm|geam)"
    - "[SDH]gemm((Strided)?Batched)?|Gemm((Strided)?Batched)?Ex|SgemmEx"
    - "[SD](trsm|getrf|getrs|geqrf|gels)Batched|SgetriBatched"
    - "(Nrm2|Axpy|Dot|Rot|Scal)Ex"
    # These are not in the manual. But sailify does not list DgemvStridedBatched or AsumEx, and the rest are their kin.
    - !assumed "[SD]gemvStridedBatched|(Iamax|Iamin|Asum|Copy|Swap|Rotm)Ex"
  mixed:
    AMAX: &same sss ddd
    AMIN: *same
    COPY: *same
    SWAP: *same
    ASUM: *same
    NRM2: *same
    DOT: *same
    AXPY: *same
    SCAL: *same
    ROT: *same
    ROTM: *same
    GEMM: hhh hhs hss bbs bss sss ddd qss qii
