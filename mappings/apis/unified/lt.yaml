# The core's calls for cuBLASLt and its twins.
#
# The attributes have one run of numbers, from 1, since a vendor's unknown one is translated to 0.
--- !documented
format: 1
includes: [libraries/lt/descriptors.h]

private_enums:
  gpurtcLtKind:
    decodes_to: lt::Kind
    prefix: GPURTC_LT_
    values: {LAYOUT: 1, MATMUL: 2, TRANSFORM: 3, PREFERENCE: 4, EMULATION: 5, ALGORITHM: 6}
  gpurtcLtLayoutAttribute:
    prefix: GPURTC_LT_LAYOUT_
    values:
      {TYPE: 1, ORDER: 2, ROWS: 3, COLS: 4, LD: 5, BATCH_COUNT: 6, STRIDED_BATCH_OFFSET: 7, PLANE_OFFSET: 8,
       BATCH_MODE: 9}
  gpurtcLtMatmulAttribute:
    partial: true
    prefix: GPURTC_LT_MATMUL_
    values:
      {COMPUTE_TYPE: 10, SCALE_TYPE: 11, POINTER_MODE: 12, TRANSA: 13, TRANSB: 14, TRANSC: 15, FILL_MODE: 16,
       EPILOGUE: 17, BIAS_POINTER: 18, BIAS_BATCH_STRIDE: 19, BIAS_DATA_TYPE: 20, EPILOGUE_AUX_POINTER: 21,
       EPILOGUE_AUX_LD: 22, EPILOGUE_AUX_BATCH_STRIDE: 23, EPILOGUE_AUX_DATA_TYPE: 24, EPILOGUE_AUX_SCALE_POINTER: 25,
       EPILOGUE_AUX_SCALE_MODE: 26, EPILOGUE_AUX_AMAX_POINTER: 27, EPILOGUE_ACT_ARG0: 28, EPILOGUE_ACT_ARG1: 29,
       ALPHA_VECTOR_BATCH_STRIDE: 30, SM_COUNT_TARGET: 31, FAST_ACCUM: 32, A_SCALE_POINTER: 33, B_SCALE_POINTER: 34,
       C_SCALE_POINTER: 35, D_SCALE_POINTER: 36, A_SCALE_POINTER_VEC: 37, B_SCALE_POINTER_VEC: 38, A_SCALE_MODE: 39,
       B_SCALE_MODE: 40, C_SCALE_MODE: 41, D_SCALE_MODE: 42, D_OUT_SCALE_POINTER: 43, D_OUT_SCALE_MODE: 44,
       AMAX_D_POINTER: 45, COMPUTE_INPUT_TYPE_A: 46, COMPUTE_INPUT_TYPE_B: 47, EMULATION_DESCRIPTOR: 48}
  gpurtcLtTransformAttribute:
    prefix: GPURTC_LT_TRANSFORM_
    values:
      {SCALE_TYPE: 49, POINTER_MODE: 50, TRANSA: 51, TRANSB: 52}
  gpurtcLtPreferenceAttribute:
    partial: true
    prefix: GPURTC_LT_PREFERENCE_
    values:
      {SEARCH_MODE: 53, MAX_WORKSPACE_BYTES: 54, REDUCTION_SCHEME_MASK: 55, MIN_ALIGNMENT_A: 56, MIN_ALIGNMENT_B: 57,
       MIN_ALIGNMENT_C: 58, MIN_ALIGNMENT_D: 59, MAX_WAVES_COUNT: 60, IMPL_MASK: 61}
  gpurtcLtEmulationAttribute:
    prefix: GPURTC_LT_EMULATION_
    values:
      {STRATEGY: 62, SPECIAL_VALUES: 63, MANTISSA_CONTROL: 64, MAX_MANTISSA_BIT_COUNT: 65, MANTISSA_BIT_OFFSET: 66,
       BIT_COUNT_POINTER: 67}
  gpurtcLtAlgorithmAttribute:
    prefix: GPURTC_LT_ALGORITHM_
    values:
      {ID: 68, TILE_ID: 69, SPLITK_NUM: 70, REDUCTION_SCHEME: 71, CTA_SWIZZLING: 72, CUSTOM_OPTION: 73, STAGES_ID: 74,
       INNER_SHAPE_ID: 75, CLUSTER_SHAPE_ID: 76}

private_structs:
  # Where a library differs from the others. A list has spaces between its words. A type is a letter as for BLAS, with
  # e and f for FP8's E4M3 and E5M2, and n and o for their FNUZ forms.
  gpurtcLtRules:
    fields:
      - int no_transpose  # The transpose and its conjugate follow.
      - int first_compute_type
      - const char* compute_types  # The letter of each, from that number on.
      - const char* product_types  # Those of A, B, C, D, the arithmetic and the scalars.
      - const char* transform_types  # Those of an input and the output.
      - const char* epilogues
      - const char* pointer_modes
      - const char* capability  # What a profile may list as missing, if the library has no code for its device.
      # Lists of globs, or null for none.
      - const char* fp8_architectures
      - const char* fnuz_architectures
      - const char* transposed_fp8_architectures  # These need a transposed A and a plain B for FP8.
      - const char* tiled_architectures  # These multiply int8 in the COL32 orders.
      - size_t workspace_alignment
      - bool takes_larger_buffers  # For an attribute. Otherwise the size is exact.
      - bool descriptors_are_handles  # A null one gets a null handle's status, and cannot be destroyed.
      - bool relu_keeps_mask  # Otherwise its aux matrix has the values.
      - bool aux_is_packed  # If its leading dimension or stride is 0.
      - bool has_kernel_limits  # It refuses the types, transposes and scales that cuBLASLt has no kernel for.
  # What a new descriptor is told.
  gpurtcLtStart:
    fields: [int kind, int type, int compute_type, int64_t rows, int64_t columns, int64_t step]
  gpurtcLtMatrix:
    fields: [const void* layout, const void* address]
  # A transform has no D. The choice of an algorithm has only descriptors.
  gpurtcLtOperation:
    fields:
      [const void* descriptor, const void* alpha, const void* beta, gpurtcLtMatrix a, gpurtcLtMatrix b,
       gpurtcLtMatrix c, gpurtcLtMatrix d]
  gpurtcLtTypes:
    fields: [int a, int b, int c, int d, int compute, int scale]

functions:
  LtCreate(void** handle):
    {needs: context, not_null: [handle]}
  LtDestroy(void* handle):
    {needs: nothing}
  LtReport(void* handle, int* output, int value):
    {needs: nothing}
  LtCacheCapacity(size_t* capacity, bool sets):
    {needs: nothing}

  LtInit(const gpurtcLtRules* rules, void* descriptor, size_t size, const gpurtcLtStart* start):
    {needs: nothing, not_null: [descriptor]}
  LtCreateDescriptor(const gpurtcLtRules* rules, void** descriptor, const gpurtcLtStart* start):
    {needs: nothing, not_null: [descriptor]}
  LtDestroyDescriptor(const gpurtcLtRules* rules, void* descriptor):
    {needs: nothing}
  LtSet(const gpurtcLtRules* rules, int kind, void* descriptor, int attribute, const void* buffer, size_t size):
    {needs: nothing}
  LtGet:
    takes: >
      const gpurtcLtRules* rules, int kind, const void* descriptor, int attribute, void* buffer, size_t size,
      size_t* written
    needs: nothing
  # `length` is negative for an unknown one.
  LtGetCapability:
    takes: >
      const gpurtcLtRules* rules, const void* algorithm, uint64_t value, int length, void* buffer, size_t size,
      size_t* written
    needs: nothing

  # There is one algorithm. A result is an algorithm of `algorithm_size` bytes, and then what it needs.
  LtChooseAlgorithms:
    takes: >
      const gpurtcLtRules* rules, void* handle, const gpurtcLtOperation* operation, const void* preference, int wanted,
      void* results, size_t algorithm_size, int* count
    needs: nothing
  LtCheckAlgorithm:
    takes: >
      const gpurtcLtRules* rules, void* handle, const gpurtcLtOperation* operation, const void* algorithm,
      void* result, size_t algorithm_size
    needs: nothing
  LtListAlgorithms:
    takes: const gpurtcLtRules* rules, void* handle, const gpurtcLtTypes* types, int wanted, int* ids, int* count
    needs: nothing
  LtInitAlgorithm(const gpurtcLtRules* rules, void* handle, const gpurtcLtTypes* types, int id, void* algorithm):
    {needs: nothing}

  LtMatmul:
    takes: >
      const gpurtcLtRules* rules, void* handle, const gpurtcLtOperation* operation, const void* algorithm,
      const void* workspace, size_t workspace_size, gpurtcStream stream
    needs: nothing
  LtTransform(const gpurtcLtRules* rules, void* handle, const gpurtcLtOperation* operation, gpurtcStream stream):
    {needs: nothing}
