# acBLAS of SAIL SDK 2.1.1. It has no complex types. It lacks many of the _64 functions, and which is not known.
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
  RULES: "&(const gpurtcBlasRules){.gemv_takes_host_scalars = true}"

blas:
  except:
    - "(H|Bf)(axpy|dot).*|[HT]S.gemv(_64)?"
    - ".(get..|matinv|geqrf|gels)(_64)?|.(tpttr|trttp|rotg|rotmg)_64"
    - "([CZ](?!opyEx)|I[cz]|Sc(asum|nrm2)|Dz).*"
  mixed:
    AMAX: &same hhh bbb sss ddd
    AMIN: *same
    COPY: *same
    SWAP: *same
    ASUM: hss bss sss ddd
    NRM2: hhs bbs sss ddd
    DOT: hhs bbs sss ddd
    AXPY: hss bss sss ddd
    SCAL: hss bss sss ddd
    ROT: hhs bbs sss ddd
    GEMM: hhh hhs hss bbs bss sss ddd qss qii
