# hipBLASLt of ROCm 6.3.
--- !documented
format: 1
extends: [common/lt.yaml]
rename: {^cuda: hip, ^cu: hip, CUBLAS: HIPBLAS}
builds_on: hip/hipblas.yaml
name: hipblaslt
api: hip
profile: dcu
files: !seen [libhipblaslt.so.0, libhipblaslt.so]

header:
  name: hipblaslt/hipblaslt.h
  guards: [_HIPBLASLT_H_]
  appendix: {elements: hip/hipblaslt_elements.h}
  wrappers:
    hipblaslt/hipblaslt-version.h: {guards: [_HIPBLASLT_VERSION_H_], only_macros: HIPBLASLT_VERSION.*}

macros:
  HIPBLASLT_VERSION_MAJOR: 0
  HIPBLASLT_VERSION_MINOR: !assumed 10
  HIPBLASLT_VERSION_PATCH: 0
  HIPBLASLT_DATATYPE_INVALID: ((hipDataType)255)

enums:
  hipblasLtMatmulPreferenceAttributes_t: {values: {MAX: 2}}
  hipblasLtMatrixLayoutAttribute_t:
    tag: ""
    translates: gpurtcLtLayoutAttribute
    prefix: HIPBLASLT_MATRIX_LAYOUT_
    values: {BATCH_COUNT: 0, STRIDED_BATCH_OFFSET: 1, TYPE: 2, ORDER: 3, ROWS: 4, COLS: 5, LD: 6}
  hipblasLtMatmulDescAttributes_t:
    tag: ""
    translates: gpurtcLtMatmulAttribute
    prefix: HIPBLASLT_MATMUL_DESC_
    values:
      {TRANSA: 0, TRANSB: 1, EPILOGUE: 2, BIAS_POINTER: 3, BIAS_DATA_TYPE: 4, A_SCALE_POINTER: 5, B_SCALE_POINTER: 6,
       C_SCALE_POINTER: 7, D_SCALE_POINTER: 8, EPILOGUE_AUX_SCALE_POINTER: 9, EPILOGUE_AUX_POINTER: 10,
       EPILOGUE_AUX_LD: 11, EPILOGUE_AUX_BATCH_STRIDE: 12, POINTER_MODE: 13, AMAX_D_POINTER: 14,
       COMPUTE_INPUT_TYPE_A_EXT: 100, COMPUTE_INPUT_TYPE_B_EXT: 101, A_SCALE_POINTER_VEC_EXT: 102,
       B_SCALE_POINTER_VEC_EXT: 103, MAX: 104}

types: {hipblasLtHandle_t: void*}

structs:
  hipblasLtMatrixLayoutOpaque_t: {fields: ["uint64_t data[4]"]}
  hipblasLtMatmulDescOpaque_t: {fields: ["uint64_t data[4]"]}
  hipblasLtMatmulPreferenceOpaque_t: {fields: ["uint64_t data[5]"]}
  hipblasLtMatmulAlgo_t: {tag: _hipblasLtMatmulAlgo_t, fields: ["uint8_t data[16]", size_t max_workspace_bytes]}
  hipblasLtMatmulHeuristicResult_t: {tag: _hipblasLtMatmulHeuristicResult_t}

conversions:
  RULES: >
    &(const gpurtcLtRules){
    .no_transpose = HIPBLAS_OP_N, .compute_types = "--sssssddii", .product_types = TYPE_LIST,
    .transform_types = "ss hh bb qq ii", .epilogues = EPILOGUES, .pointer_modes = "0 1 4",
    .fp8_architectures = FP8_ARCHITECTURES, .fnuz_architectures = "gfx94?", .workspace_alignment = 1,
    .takes_larger_buffers = true, .descriptors_are_handles = true, .aux_is_packed = true, .capability = "hipblaslt"}
  VERSION: 1000
  EPILOGUES: '"2 4 6 32 36 160 164 192 208 256 512"'
  # The DCU's are not known. gfx938 has FP8.
  FP8_ARCHITECTURES: !assumed '"gfx938 gfx950 gfx12??"'
  TYPE_LIST: !assumed >
    "hhhhss hhssss bbbbss bbssss ssssss dddddd qqiiii qqqqii qqqqis "
    "eessss eehhss eebbss eeeess eeffss efssss efhhss efbbss efeess efffss "
    "fessss fehhss febbss feeess feffss ffssss ffhhss ffbbss ffeess ffffss "
    "nnssss nnhhss nnbbss nnnnss nnooss nossss nohhss nobbss nonnss noooss "
    "onssss onhhss onbbss onnnss onooss oossss oohhss oobbss oonnss ooooss"

functions:
  hipblasLtGetVersion(hipblasLtHandle_t handle, int* version): LtReport(handle, version, VERSION)

unsupported:
  hipblasLtGetGitRevision: hipblasLtHandle_t, char*
  hipblasLtGetArchName: char**

public_symbols:
  operations:
    [hipblasltExtAMax, hipblasltExtAMaxWithScale, hipblasltExtLayerNorm, hipblasltExtSoftmax]
