# What cuBLASLt, muBLASLt and acBLASLt share, in cuBLASLt's spelling.
--- !documented
format: 1
extends: [common/lt.yaml]

header:
  name: cublasLt.h
  guards: [CUBLASLT_H_]
  includes: [stddef.h, stdint.h, stdio.h]
  appendix: {init: common/lt_init.h}

enums:
  cublasLtOrder_t: {values: {COL32: 2, COL4_4R2_8C: 3, COL32_2R_4R4: 4}}
  cublasLtPointerMode_t: {values: {DEVICE_VECTOR: 2, ALPHA_DEVICE_VECTOR_BETA_ZERO: 3}}
  cublasLtEpilogue_t: {values: {RELU_AUX: 130, RELU_AUX_BIAS: 134, DRELU: 136, DRELU_BGRAD: 152}}
  cublasLtMatmulPreferenceAttributes_t:
    values:
      {REDUCTION_SCHEME_MASK: 3, MIN_ALIGNMENT_A_BYTES: 5, MIN_ALIGNMENT_B_BYTES: 6, MIN_ALIGNMENT_C_BYTES: 7,
       MIN_ALIGNMENT_D_BYTES: 8, MAX_WAVES_COUNT: 9, IMPL_MASK: 12}
  cublasLtMatrixLayoutAttribute_t:
    tag: ""
    translates: gpurtcLtLayoutAttribute
    prefix: CUBLASLT_MATRIX_LAYOUT_
    values:
      {TYPE: 0, ORDER: 1, ROWS: 2, COLS: 3, LD: 4, BATCH_COUNT: 5, STRIDED_BATCH_OFFSET: 6, PLANE_OFFSET: 7,
       BATCH_MODE: 8}
  cublasLtMatmulDescAttributes_t:
    tag: ""
    translates: gpurtcLtMatmulAttribute
    prefix: CUBLASLT_MATMUL_DESC_
    values:
      {COMPUTE_TYPE: 0, SCALE_TYPE: 1, POINTER_MODE: 2, TRANSA: 3, TRANSB: 4, TRANSC: 5, FILL_MODE: 6, EPILOGUE: 7,
       BIAS_POINTER: 8, BIAS_BATCH_STRIDE: 10, EPILOGUE_AUX_POINTER: 11, EPILOGUE_AUX_LD: 12,
       EPILOGUE_AUX_BATCH_STRIDE: 13, ALPHA_VECTOR_BATCH_STRIDE: 14, SM_COUNT_TARGET: 15, A_SCALE_POINTER: 17,
       B_SCALE_POINTER: 18, C_SCALE_POINTER: 19, D_SCALE_POINTER: 20, AMAX_D_POINTER: 21, EPILOGUE_AUX_DATA_TYPE: 22,
       EPILOGUE_AUX_SCALE_POINTER: 23, EPILOGUE_AUX_AMAX_POINTER: 24, FAST_ACCUM: 25, BIAS_DATA_TYPE: 26,
       A_SCALE_MODE: 31, B_SCALE_MODE: 32, C_SCALE_MODE: 33, D_SCALE_MODE: 34, EPILOGUE_AUX_SCALE_MODE: 35,
       D_OUT_SCALE_POINTER: 36, D_OUT_SCALE_MODE: 37}
  cublasLtBatchMode_t: {tag: "", prefix: CUBLASLT_BATCH_MODE_, values: {STRIDED: 0, POINTER_ARRAY: 1}}
  cublasLtMatmulMatrixScale_t:
    tag: ""
    prefix: CUBLASLT_MATMUL_MATRIX_SCALE_
    values: {SCALAR_32F: 0, VEC16_UE4M3: 1, VEC32_UE8M0: 2, OUTER_VEC_32F: 3, VEC128_32F: 4, BLK128x128_32F: 5, END: 6}
  cublasLtReductionScheme_t:
    tag: ""
    prefix: CUBLASLT_REDUCTION_SCHEME_
    values: {NONE: 0, INPLACE: 1, COMPUTE_TYPE: 2, OUTPUT_TYPE: 4, MASK: 7}
  cublasLtMatmulSearch_t:
    tag: ""
    prefix: CUBLASLT_SEARCH_
    values:
      {BEST_FIT: 0, LIMITED_BY_ALGO_ID: 1, RESERVED_02: 2, RESERVED_03: 3, RESERVED_04: 4, RESERVED_05: 5,
       RESERVED_06: 6, RESERVED_07: 7, RESERVED_08: 8, RESERVED_09: 9}

types:
  cublasLtHandle_t: struct cublasLtContext*

conversions:
  RULES: !seen >
    &(const gpurtcLtRules){
    .no_transpose = CUBLAS_OP_N, .first_compute_type = CUBLAS_COMPUTE_16F, .compute_types = "hh--ssddiiss-ssd",
    .product_types = TYPE_LIST, .transform_types = "ss sh sb hs bs hh bb dd qq ii cc zz ee ff",
    .epilogues = "2 4 6 32 36 130 134 136 152 160 164 192 208 256 512", .pointer_modes = "0 1 2 3 4",
    .fp8_architectures = FP8_ARCHITECTURES, .transposed_fp8_architectures = "sm_89 sm_90 sm_12?",
    .tiled_architectures = "sm_7? sm_8?", .workspace_alignment = KERNEL_LIMITS ? 256 : 1, .relu_keeps_mask = true,
    .has_kernel_limits = KERNEL_LIMITS}
  TYPE_LIST: !seen >
    "hhhhhh hhhhss hhssss bbbbss bbssss ssssss dddddd qqiiii qqqqis qqssss ccccsc zzzzdz "
    "eessss eehhss eehess eebbss eebess efssss efhhss efhess efhfss efbbss efbess efbfss "
    "fessss fehhss fehess fehfss febbss febess febfss"
  TYPES: "&(const gpurtcLtTypes){aType, bType, cType, dType, computeType, scaleType}"

functions:
  cublasLtMatrixLayoutInit_internal:
    takes: >
      cublasLtMatrixLayout_t descriptor, size_t size, cudaDataType type, uint64_t rows, uint64_t columns, int64_t ld
    calls: LtInit(RULES, descriptor, size, START(GPURTC_LT_LAYOUT, type, 0, rows, columns, ld))
  cublasLtMatmulDescInit_internal:
    takes: cublasLtMatmulDesc_t descriptor, size_t size, cublasComputeType_t computeType, cudaDataType scaleType
    calls: LtInit(RULES, descriptor, size, START(GPURTC_LT_MATMUL, scaleType, computeType, 0, 0, 0))
  cublasLtMatrixTransformDescInit_internal:
    takes: cublasLtMatrixTransformDesc_t descriptor, size_t size, cudaDataType scaleType
    calls: LtInit(RULES, descriptor, size, START(GPURTC_LT_TRANSFORM, scaleType, 0, 0, 0, 0))
  cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t descriptor, size_t size):
    LtInit(RULES, descriptor, size, START(GPURTC_LT_PREFERENCE, 0, 0, 0, 0, 0))
  cublasLtMatmulAlgoGetIds:
    takes: >
      cublasLtHandle_t handle, cublasComputeType_t computeType, cudaDataType scaleType, cudaDataType aType,
      cudaDataType bType, cudaDataType cType, cudaDataType dType, int wanted, int* ids, int* count
    calls: LtListAlgorithms(RULES, handle, TYPES, wanted, ids, count)
  cublasLtMatmulAlgoInit:
    takes: >
      cublasLtHandle_t handle, cublasComputeType_t computeType, cudaDataType scaleType, cudaDataType aType,
      cudaDataType bType, cudaDataType cType, cudaDataType dType, int id, cublasLtMatmulAlgo_t* algo
    calls: LtInitAlgorithm(RULES, handle, TYPES, id, algo)
  cublasLtMatmulAlgoCheck:
    takes: >
      cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor, cublasLtMatrixLayout_t layoutA,
      cublasLtMatrixLayout_t layoutB, cublasLtMatrixLayout_t layoutC, cublasLtMatrixLayout_t layoutD,
      const cublasLtMatmulAlgo_t* algo, cublasLtMatmulHeuristicResult_t* result
    calls: LtCheckAlgorithm(RULES, handle, LAYOUTS, algo, result, sizeof *algo)
