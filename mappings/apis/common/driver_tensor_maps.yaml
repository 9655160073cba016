# The descriptors of the tensor memory accelerator. No simulated device has one, but libraries name them for every
# architecture.
--- !documented
format: 1

macros: {CU_TENSOR_MAP_NUM_QWORDS: 16}

enums:
  CUtensorMapDataType:
    tag: CUtensorMapDataType_enum
    prefix: CU_TENSOR_MAP_DATA_TYPE_
    values:
      {UINT8: 0, UINT16: 1, UINT32: 2, INT32: 3, UINT64: 4, INT64: 5, FLOAT16: 6, FLOAT32: 7, FLOAT64: 8, BFLOAT16: 9,
       FLOAT32_FTZ: 10, TFLOAT32: 11, TFLOAT32_FTZ: 12, 16U4_ALIGN8B: 13, 16U4_ALIGN16B: 14, 16U6_ALIGN16B: 15}
  CUtensorMapInterleave:
    tag: CUtensorMapInterleave_enum
    prefix: CU_TENSOR_MAP_INTERLEAVE_
    values: {NONE: 0, 16B: 1, 32B: 2}
  CUtensorMapSwizzle:
    tag: CUtensorMapSwizzle_enum
    prefix: CU_TENSOR_MAP_SWIZZLE_
    values: {NONE: 0, 32B: 1, 64B: 2, 128B: 3, 128B_ATOM_32B: 4, 128B_ATOM_32B_FLIP_8B: 5, 128B_ATOM_64B: 6}
  CUtensorMapL2promotion:
    tag: CUtensorMapL2promotion_enum
    prefix: CU_TENSOR_MAP_L2_PROMOTION_
    values: {NONE: 0, L2_64B: 1, L2_128B: 2, L2_256B: 3}
  CUtensorMapFloatOOBfill:
    tag: CUtensorMapFloatOOBfill_enum
    prefix: CU_TENSOR_MAP_FLOAT_OOB_FILL_
    values: {NONE: 0, NAN_REQUEST_ZERO_FMA: 1}
  CUtensorMapIm2ColWideMode:
    tag: CUtensorMapIm2ColWideMode_enum
    prefix: CU_TENSOR_MAP_IM2COL_WIDE_MODE_
    values: {W: 0, W128: 1}

structs:
  CUtensorMap:
    tag: CUtensorMap_st
    fields: ["__attribute__((aligned(64))) cuuint64_t opaque[16]"]

unsupported:
  cuTensorMapEncodeTiled:
    CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*, const cuuint64_t*, const cuuint64_t*, const cuuint32_t*,
    const cuuint32_t*, CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion, CUtensorMapFloatOOBfill
  cuTensorMapEncodeIm2col:
    CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*, const cuuint64_t*, const cuuint64_t*, const int*, const int*,
    cuuint32_t, cuuint32_t, const cuuint32_t*, CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion,
    CUtensorMapFloatOOBfill
  cuTensorMapEncodeIm2colWide:
    CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*, const cuuint64_t*, const cuuint64_t*, int, int, cuuint32_t,
    cuuint32_t, const cuuint32_t*, CUtensorMapInterleave, CUtensorMapIm2ColWideMode, CUtensorMapSwizzle,
    CUtensorMapL2promotion, CUtensorMapFloatOOBfill
  cuTensorMapReplaceAddress: CUtensorMap*, void*
