# The attributes of an algorithm, in cuBLASLt's spelling.
--- !documented
format: 1

enums:
  cublasLtMatmulAlgoConfigAttributes_t:
    tag: ""
    translates: gpurtcLtAlgorithmAttribute
    prefix: CUBLASLT_ALGO_CONFIG_
    values:
      {ID: 0, TILE_ID: 1, SPLITK_NUM: 2, REDUCTION_SCHEME: 3, CTA_SWIZZLING: 4, CUSTOM_OPTION: 5, STAGES_ID: 6,
       INNER_SHAPE_ID: 7, CLUSTER_SHAPE_ID: 8}
  cublasLtMatmulAlgoCapAttributes_t:
    tag: ""
    prefix: CUBLASLT_ALGO_CAP_
    values:
      {SPLITK_SUPPORT: 0, REDUCTION_SCHEME_MASK: 1, CTA_SWIZZLING_SUPPORT: 2, STRIDED_BATCH_SUPPORT: 3,
       OUT_OF_PLACE_RESULT_SUPPORT: 4, UPLO_SUPPORT: 5, TILE_IDS: 6, CUSTOM_OPTION_MAX: 7, CUSTOM_MEMORY_ORDER: 10,
       POINTER_MODE_MASK: 11, EPILOGUE_MASK: 12, STAGES_IDS: 13, LD_NEGATIVE: 14, NUMERICAL_IMPL_FLAGS: 15,
       MIN_ALIGNMENT_A_BYTES: 16, MIN_ALIGNMENT_B_BYTES: 17, MIN_ALIGNMENT_C_BYTES: 18, MIN_ALIGNMENT_D_BYTES: 19,
       POINTER_ARRAY_BATCH_SUPPORT: 21, FLOATING_POINT_EMULATION_SUPPORT: 22}
  cublasLtPointerModeMask_t:
    tag: ""
    prefix: CUBLASLT_POINTER_MODE_MASK_
    values: {HOST: 1, DEVICE: 2, DEVICE_VECTOR: 4, ALPHA_DEVICE_VECTOR_BETA_ZERO: 8, ALPHA_DEVICE_VECTOR_BETA_HOST: 16}

conversions:
  IS(name): attribute == name
  # What the one algorithm can do. It has no tiles or stages to choose from, and any alignment suits it.
  CAPABILITY: >
    IS(CUBLASLT_ALGO_CAP_POINTER_MODE_MASK) ? 0x1f : IS(CUBLASLT_ALGO_CAP_EPILOGUE_MASK) ? 0x3ff
    : IS(CUBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT) || IS(CUBLASLT_ALGO_CAP_POINTER_ARRAY_BATCH_SUPPORT)
    || IS(CUBLASLT_ALGO_CAP_OUT_OF_PLACE_RESULT_SUPPORT) || IS(CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS)
    || (attribute >= CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_A_BYTES && attribute <= CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_D_BYTES)
  CAPABILITY_SIZE: !seen >
    (unsigned)attribute > CUBLASLT_ALGO_CAP_FLOATING_POINT_EMULATION_SUPPORT || IS(8) || IS(9) || IS(20) ? -1
    : IS(CUBLASLT_ALGO_CAP_TILE_IDS) || IS(CUBLASLT_ALGO_CAP_STAGES_IDS) ? 0
    : IS(CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS) ? 8 : 4

functions:
  cublasLtMatmulAlgoConfigSetAttribute:
    takes: >
      cublasLtMatmulAlgo_t* descriptor, cublasLtMatmulAlgoConfigAttributes_t attribute, const void* buffer, size_t size
    calls: LtSet(RULES, GPURTC_LT_ALGORITHM, descriptor, attribute, buffer, size)
  cublasLtMatmulAlgoConfigGetAttribute:
    takes: >
      const cublasLtMatmulAlgo_t* descriptor, cublasLtMatmulAlgoConfigAttributes_t attribute, void* buffer, size_t size,
      size_t* written
    calls: LtGet(RULES, GPURTC_LT_ALGORITHM, descriptor, attribute, buffer, size, written)
  cublasLtMatmulAlgoCapGetAttribute:
    takes: >
      const cublasLtMatmulAlgo_t* algo, cublasLtMatmulAlgoCapAttributes_t attribute, void* buffer, size_t size,
      size_t* written
    calls: LtGetCapability(RULES, algo, CAPABILITY, CAPABILITY_SIZE, buffer, size, written)
