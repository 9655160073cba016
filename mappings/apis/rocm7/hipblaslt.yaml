# hipBLASLt of ROCm 7.1.
--- !documented
format: 1
extends: [hip/hipblaslt.yaml]
builds_on: rocm7/hipblas.yaml
files: !seen [libhipblaslt.so.1, libhipblaslt.so]

macros: !assumed {HIPBLASLT_VERSION_MAJOR: 1, HIPBLASLT_VERSION_MINOR: 1}

enums:
  hipblasLtEpilogue_t:
    values:
      {RELU_AUX: 130, RELU_AUX_BIAS: 134, SWISH_EXT: 65536, SWISH_BIAS_EXT: 65540, CLAMP_EXT: 131072,
       CLAMP_BIAS_EXT: 131076, CLAMP_AUX_EXT: 131200, CLAMP_AUX_BIAS_EXT: 131204}
  hipblasLtMatmulDescAttributes_t:
    values:
      {A_SCALE_POINTER_VEC_EXT: ~, B_SCALE_POINTER_VEC_EXT: ~, EPILOGUE_AUX_DATA_TYPE: 22, A_SCALE_MODE: 31,
       B_SCALE_MODE: 32, EPILOGUE_ACT_ARG0_EXT: 102, EPILOGUE_ACT_ARG1_EXT: 103}
  hipblasLtMatmulMatrixScale_t:
    tag: ""
    prefix: HIPBLASLT_MATMUL_MATRIX_SCALE_
    values: {SCALAR_32F: 0, VEC16_UE4M3: 1, VEC32_UE8M0: 2, OUTER_VEC_32F: 3, VEC128_32F: 4, BLK128x128_32F: 5, END: 6}

conversions:
  VERSION: !assumed 100100
  EPILOGUES: '"2 4 6 32 36 130 134 160 164 192 208 256 512 65536 65540"'
