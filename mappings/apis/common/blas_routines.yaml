# The BLAS routines that several vendors have. docs/internals/libraries.md explains the keys.
--- !documented
format: 1

blas:
  prefixes:
    S: {element: FLOAT}
    D: {element: DOUBLE}
    C: {element: COMPLEX_FLOAT, real: FLOAT}
    Z: {element: COMPLEX_DOUBLE, real: DOUBLE}
    H: {element: HALF}
    Bf: {element: BFLOAT16}
    Is: {element: FLOAT}
    Id: {element: DOUBLE}
    Ic: {element: COMPLEX_FLOAT}
    Iz: {element: COMPLEX_DOUBLE}
    Sc: {element: COMPLEX_FLOAT, output: FLOAT}
    Dz: {element: COMPLEX_DOUBLE, output: DOUBLE}
    Cs: {element: COMPLEX_FLOAT, scalar: FLOAT, real: FLOAT}
    Zd: {element: COMPLEX_DOUBLE, scalar: DOUBLE, real: DOUBLE}
    HSH: {element: HALF, scalar: FLOAT}
    HSS: {element: HALF, scalar: FLOAT, output: FLOAT}
    TST: {element: BFLOAT16, scalar: FLOAT}
    TSS: {element: BFLOAT16, scalar: FLOAT, output: FLOAT}

  # Each one's kind, and then the fields of gpurtcBlasCall that it goes to.
  parameters:
    side: [side, side]
    uplo: [fill, triangle]
    trans: [operation, transpose_a]
    transb: [operation, transpose_b]
    diag: [diagonal, diagonal]
    m: [size, m]
    n: [size, n]
    k: [size, k]
    kl: [size, kl]
    ku: [size, ku]
    nrhs: [size, k]
    alpha: [scalar, alpha]
    beta: [scalar, beta]
    c: [scalar, alpha]
    s: [scalar, beta]
    A: [array, a]
    B: [array, b]
    C: [array, c]
    D: [array, d]
    x: [array, x]
    y: [array, y]
    cosine: [array, alpha]
    sine: [array, beta]
    d1: [array, a]
    d2: [array, b]
    param: [array, alpha]
    pivots: [list, x]
    result: [result, result]
    info: [result, result]
    verdict: [verdict, verdict]
    lda: [size, a.step]
    ldb: [size, b.step]
    ldc: [size, c.step]
    ldd: [size, d.step]
    incx: [size, x.step]
    incy: [size, y.step]
    alphaType: [data_type, alpha.type]
    csType: [data_type, alpha.type, beta.type]
    aType: [data_type, a.type]
    bType: [data_type, b.type]
    cType: [data_type, c.type]
    dType: [data_type, d.type]
    xType: [data_type, x.type]
    yType: [data_type, y.type]
    resultType: [data_type, result.type]
    executionType: [data_type, compute]
    computeType: [compute_type, compute]
    algo: [algorithm, algorithm]
    flags: [flags]
    solution: [solution]

  defaults:
    {transpose_a: GPURTC_BLAS_NONE, transpose_b: GPURTC_BLAS_NONE, triangle: GPURTC_BLAS_UPPER,
     diagonal: GPURTC_BLAS_NON_UNIT, side: GPURTC_BLAS_LEFT, algorithm: 1, batch: 1}

  routines:
    amax: [Is Id Ic Iz, AMAX, "n x incx / +result:index"]
    amin: [Is Id Ic Iz, AMIN, "n x incx / +result:index"]
    asum: [S D Sc Dz, ASUM, n x incx / +result]
    nrm2: [S D Sc Dz, NRM2, n x incx / +result]
    dot: [S D H Bf, DOT, n x incx y incy / +result]
    dotu: [C Z, DOT, n x incx y incy / +result]
    dotc: [C Z, DOT CONJUGATE, n x incx y incy / +result]
    axpy: [S D C Z H, AXPY, n alpha x incx +y incy]
    copy: [S D C Z, COPY, n x incx +y incy]
    scal: [S D C Z Cs Zd, SCAL, n alpha +x incx]
    swap: [S D C Z, SWAP, n +x incx +y incy]
    rot: [S D C Z Cs Zd, ROT, "n +x incx +y incy c:real s"]
    rotg: [S D C Z, ROTG, "+x +y +cosine:real +sine"]
    rotm: [S D, ROTM, n +x incx +y incy param]
    rotmg: [S D, ROTMG, +d1 +d2 +x y +param]

    gemv: [S D C Z HSH HSS TST TSS, GEMV, trans m n alpha A lda x incx beta +y incy]
    gbmv: [S D C Z, GEMV BAND, trans m n kl ku alpha A lda x incx beta +y incy]
    symv: [S D C Z, SYMV, uplo n alpha A lda x incx beta +y incy]
    sbmv: [S D, SYMV BAND, uplo n k alpha A lda x incx beta +y incy]
    spmv: [S D, SYMV PACKED, uplo n alpha A x incx beta +y incy]
    hemv: [C Z, SYMV CONJUGATE, uplo n alpha A lda x incx beta +y incy]
    hbmv: [C Z, SYMV BAND CONJUGATE, uplo n k alpha A lda x incx beta +y incy]
    hpmv: [C Z, SYMV PACKED CONJUGATE, uplo n alpha A x incx beta +y incy]
    trmv: [S D C Z, TRMV, uplo trans diag n A lda +x incx]
    tbmv: [S D C Z, TRMV BAND, uplo trans diag n k A lda +x incx]
    tpmv: [S D C Z, TRMV PACKED, uplo trans diag n A +x incx]
    trsv: [S D C Z, TRSV, uplo trans diag n A lda +x incx]
    tbsv: [S D C Z, TRSV BAND, uplo trans diag n k A lda +x incx]
    tpsv: [S D C Z, TRSV PACKED, uplo trans diag n A +x incx]
    ger: [S D, GER, m n alpha x incx y incy +A lda]
    geru: [C Z, GER, m n alpha x incx y incy +A lda]
    gerc: [C Z, GER CONJUGATE, m n alpha x incx y incy +A lda]
    syr: [S D C Z, SYR, uplo n alpha x incx +A lda]
    spr: [S D C Z, SYR PACKED, uplo n alpha x incx +A]
    her: [C Z, SYR CONJUGATE, "uplo n alpha:real x incx +A lda"]
    hpr: [C Z, SYR PACKED CONJUGATE, "uplo n alpha:real x incx +A"]
    syr2: [S D C Z, SYR2, uplo n alpha x incx y incy +A lda]
    spr2: [S D, SYR2 PACKED, uplo n alpha x incx y incy +A]
    her2: [C Z, SYR2 CONJUGATE, uplo n alpha x incx y incy +A lda]
    hpr2: [C Z, SYR2 PACKED CONJUGATE, uplo n alpha x incx y incy +A]

    gemm: [S D C Z H, GEMM, trans transb m n k alpha A lda B ldb beta +C ldc]
    symm: [S D C Z, SYMM, side uplo m n alpha A lda B ldb beta +C ldc]
    hemm: [C Z, SYMM CONJUGATE, side uplo m n alpha A lda B ldb beta +C ldc]
    syrk: [S D C Z, SYRK, uplo trans n k alpha A lda beta +C ldc]
    herk: [C Z, SYRK CONJUGATE, "uplo trans n k alpha:real A lda beta:real +C ldc"]
    syr2k: [S D C Z, SYR2K, uplo trans n k alpha A lda B ldb beta +C ldc]
    her2k: [C Z, SYR2K CONJUGATE, "uplo trans n k alpha A lda B ldb beta:real +C ldc"]
    syrkx: [S D C Z, SYRKX, uplo trans n k alpha A lda B ldb beta +C ldc]
    herkx: [C Z, SYRKX CONJUGATE, "uplo trans n k alpha A lda B ldb beta:real +C ldc"]
    trmm: [S D C Z, TRMM, side uplo trans diag m n alpha A lda B ldb +C ldc]
    trsm: [S D C Z, TRSM, side uplo trans diag m n alpha A lda +B ldb]

    geam: [S D C Z, GEAM, trans transb m n alpha A lda beta B ldb +C ldc]
    dgmm: [S D C Z, DGMM, side m n A lda x incx +C ldc]
    getrf: [S D C Z, GETRF, "n +A lda +pivots:int +info:int"]
    getrs: [S D C Z, GETRS, "trans n nrhs A lda pivots:int +B ldb verdict"]
    getri: [S D C Z, GETRI, "n A lda pivots:int +C ldc +info:int"]
    geqrf: [S D C Z, UNSUPPORTED, m n +A lda +x verdict]
    gels: [S D C Z, UNSUPPORTED, "trans m n nrhs +A lda +B ldb verdict +info:int"]

    Axpy$Ex: ["-", AXPY, n alpha alphaType x xType incx +y yType incy / executionType]
    Scal$Ex: ["-", SCAL, n alpha alphaType +x xType incx / executionType]
    Dot$Ex: ["-", DOT, n x xType incx y yType incy / +result resultType executionType]
    Dotc$Ex: ["-", DOT CONJUGATE, n x xType incx y yType incy / +result resultType executionType]
    Nrm2$Ex: ["-", NRM2, n x xType incx / +result resultType executionType]
    Rot$Ex: ["-", ROT, n +x xType incx +y yType incy c s csType / executionType]
    Gemm$Ex: ["-", GEMM, trans transb m n k alpha A aType lda B bType ldb beta +C cType ldc / computeType algo]
