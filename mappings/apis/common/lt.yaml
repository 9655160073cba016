# What every Lt library has, in cuBLASLt's spelling.
--- !documented
format: 1
group: lt
quirks: {implicit_context: true}

enums:
  cublasLtOrder_t: {tag: "", prefix: CUBLASLT_ORDER_, values: {COL: 0, ROW: 1}}
  cublasLtPointerMode_t:
    tag: ""
    prefix: CUBLASLT_POINTER_MODE_
    values: {HOST: 0, DEVICE: 1, ALPHA_DEVICE_VECTOR_BETA_HOST: 4}
  cublasLtEpilogue_t:
    tag: ""
    prefix: CUBLASLT_EPILOGUE_
    values:
      {DEFAULT: 1, RELU: 2, BIAS: 4, RELU_BIAS: 6, GELU: 32, GELU_AUX: 160, GELU_BIAS: 36, GELU_AUX_BIAS: 164,
       DGELU: 192, DGELU_BGRAD: 208, BGRADA: 256, BGRADB: 512}
  cublasLtMatrixTransformDescAttributes_t:
    tag: ""
    translates: gpurtcLtTransformAttribute
    prefix: CUBLASLT_MATRIX_TRANSFORM_DESC_
    values: {SCALE_TYPE: 0, POINTER_MODE: 1, TRANSA: 2, TRANSB: 3}
  cublasLtMatmulPreferenceAttributes_t:
    tag: ""
    translates: gpurtcLtPreferenceAttribute
    prefix: CUBLASLT_MATMUL_PREF_
    values: {SEARCH_MODE: 0, MAX_WORKSPACE_BYTES: 1}

types:
  cublasLtMatrixLayout_t: struct cublasLtMatrixLayoutOpaque_t*
  cublasLtMatmulDesc_t: struct cublasLtMatmulDescOpaque_t*
  cublasLtMatrixTransformDesc_t: struct cublasLtMatrixTransformDescOpaque_t*
  cublasLtMatmulPreference_t: struct cublasLtMatmulPreferenceOpaque_t*

structs:
  cublasLtMatrixLayoutOpaque_t: {fields: ["uint64_t data[8]"]}
  cublasLtMatmulDescOpaque_t: {fields: ["uint64_t data[32]"]}
  cublasLtMatrixTransformDescOpaque_t: {fields: ["uint64_t data[8]"]}
  cublasLtMatmulPreferenceOpaque_t: {fields: ["uint64_t data[8]"]}
  cublasLtMatmulAlgo_t: {fields: ["uint64_t data[8]"]}
  cublasLtMatmulHeuristicResult_t:
    fields: [cublasLtMatmulAlgo_t algo, size_t workspaceSize, cublasStatus_t state, float wavesCount, "int reserved[4]"]

conversions:
  START(...): "&(const gpurtcLtStart){__VA_ARGS__}"
  PRODUCT(alpha, A, B, beta, C, D): >
    &(const gpurtcLtOperation){descriptor, alpha, beta, {layoutA, A}, {layoutB, B}, {layoutC, C}, {layoutD, D}}
  SUM: "&(const gpurtcLtOperation){descriptor, alpha, beta, {layoutA, A}, {layoutB, B}, {layoutC, C}, {NULL, NULL}}"
  LAYOUTS: PRODUCT(NULL, NULL, NULL, NULL, NULL, NULL)

functions:
  cublasLtCreate(cublasLtHandle_t* handle): LtCreate
  cublasLtDestroy(cublasLtHandle_t handle): LtDestroy
  cublasLtMatrixLayoutCreate:
    takes: cublasLtMatrixLayout_t* descriptor, cudaDataType type, uint64_t rows, uint64_t columns, int64_t ld
    calls: LtCreateDescriptor(RULES, descriptor, START(GPURTC_LT_LAYOUT, type, 0, rows, columns, ld))
  cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t descriptor): LtDestroyDescriptor(RULES, descriptor)
  cublasLtMatrixLayoutSetAttribute:
    takes: >
      cublasLtMatrixLayout_t descriptor, cublasLtMatrixLayoutAttribute_t attribute, const void* buffer, size_t size
    calls: LtSet(RULES, GPURTC_LT_LAYOUT, descriptor, attribute, buffer, size)
  cublasLtMatrixLayoutGetAttribute:
    takes: >
      cublasLtMatrixLayout_t descriptor, cublasLtMatrixLayoutAttribute_t attribute, void* buffer, size_t size,
      size_t* written
    calls: LtGet(RULES, GPURTC_LT_LAYOUT, descriptor, attribute, buffer, size, written)
  cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* descriptor, cublasComputeType_t computeType, cudaDataType scaleType):
    LtCreateDescriptor(RULES, descriptor, START(GPURTC_LT_MATMUL, scaleType, computeType, 0, 0, 0))
  cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t descriptor): LtDestroyDescriptor(RULES, descriptor)
  cublasLtMatmulDescSetAttribute:
    takes: cublasLtMatmulDesc_t descriptor, cublasLtMatmulDescAttributes_t attribute, const void* buffer, size_t size
    calls: LtSet(RULES, GPURTC_LT_MATMUL, descriptor, attribute, buffer, size)
  cublasLtMatmulDescGetAttribute:
    takes: >
      cublasLtMatmulDesc_t descriptor, cublasLtMatmulDescAttributes_t attribute, void* buffer, size_t size,
      size_t* written
    calls: LtGet(RULES, GPURTC_LT_MATMUL, descriptor, attribute, buffer, size, written)
  cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t* descriptor, cudaDataType scaleType):
    LtCreateDescriptor(RULES, descriptor, START(GPURTC_LT_TRANSFORM, scaleType, 0, 0, 0, 0))
  cublasLtMatrixTransformDescDestroy(cublasLtMatrixTransformDesc_t descriptor): LtDestroyDescriptor(RULES, descriptor)
  cublasLtMatrixTransformDescSetAttribute:
    takes: >
      cublasLtMatrixTransformDesc_t descriptor, cublasLtMatrixTransformDescAttributes_t attribute, const void* buffer,
      size_t size
    calls: LtSet(RULES, GPURTC_LT_TRANSFORM, descriptor, attribute, buffer, size)
  cublasLtMatrixTransformDescGetAttribute:
    takes: >
      cublasLtMatrixTransformDesc_t descriptor, cublasLtMatrixTransformDescAttributes_t attribute, void* buffer,
      size_t size, size_t* written
    calls: LtGet(RULES, GPURTC_LT_TRANSFORM, descriptor, attribute, buffer, size, written)
  cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* descriptor):
    LtCreateDescriptor(RULES, descriptor, START(GPURTC_LT_PREFERENCE, 0, 0, 0, 0, 0))
  cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t descriptor): LtDestroyDescriptor(RULES, descriptor)
  cublasLtMatmulPreferenceSetAttribute:
    takes: >
      cublasLtMatmulPreference_t descriptor, cublasLtMatmulPreferenceAttributes_t attribute, const void* buffer,
      size_t size
    calls: LtSet(RULES, GPURTC_LT_PREFERENCE, descriptor, attribute, buffer, size)
  cublasLtMatmulPreferenceGetAttribute:
    takes: >
      cublasLtMatmulPreference_t descriptor, cublasLtMatmulPreferenceAttributes_t attribute, void* buffer, size_t size,
      size_t* written
    calls: LtGet(RULES, GPURTC_LT_PREFERENCE, descriptor, attribute, buffer, size, written)
  cublasLtMatmulAlgoGetHeuristic:
    takes: >
      cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor, cublasLtMatrixLayout_t layoutA,
      cublasLtMatrixLayout_t layoutB, cublasLtMatrixLayout_t layoutC, cublasLtMatrixLayout_t layoutD,
      cublasLtMatmulPreference_t preference, int wanted, cublasLtMatmulHeuristicResult_t* results, int* count
    calls: LtChooseAlgorithms(RULES, handle, LAYOUTS, preference, wanted, results, sizeof results->algo, count)
  cublasLtMatmul:
    takes: >
      cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor, const void* alpha, const void* A,
      cublasLtMatrixLayout_t layoutA, const void* B, cublasLtMatrixLayout_t layoutB, const void* beta, const void* C,
      cublasLtMatrixLayout_t layoutC, void* D, cublasLtMatrixLayout_t layoutD, const cublasLtMatmulAlgo_t* algo,
      void* workspace, size_t workspaceSize, cudaStream_t stream
    calls: LtMatmul(RULES, handle, PRODUCT(alpha, A, B, beta, C, D), algo, workspace, workspaceSize, stream)
  cublasLtMatrixTransform:
    takes: >
      cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t descriptor, const void* alpha, const void* A,
      cublasLtMatrixLayout_t layoutA, const void* beta, const void* B, cublasLtMatrixLayout_t layoutB, void* C,
      cublasLtMatrixLayout_t layoutC, cudaStream_t stream
    calls: LtTransform(RULES, handle, SUM, stream)
