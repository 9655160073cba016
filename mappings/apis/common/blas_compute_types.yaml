# The compute types of cuBLAS, acBLAS and muBLAS.
--- !documented
format: 1

header:
  appendix: {overloads: common/blas_compute_overloads.h}

enums:
  cublasComputeType_t:
    tag: ""
    prefix: CUBLAS_COMPUTE_
    values:
      {16F: 64, 16F_PEDANTIC: 65, 32F: 68, 32F_PEDANTIC: 69, 32F_FAST_16F: 74, 32F_FAST_16BF: 75, 32F_FAST_TF32: 77,
       64F: 70, 64F_PEDANTIC: 71, 32I: 72, 32I_PEDANTIC: 73}

conversions:
  # Below 64 it is a data type, as in the oldest programs. 78 and 79 are cuBLAS's emulated types.
  cublasComputeType_t_meaning(type): !seen >
    type < 64 ? cudaDataType_meaning(type) : type < 66 ? GPURTC_BLAS_HALF
    : type == 70 || type == 71 || type == 79 ? GPURTC_BLAS_DOUBLE : type == 72 || type == 73 ? GPURTC_BLAS_INT32
    : type == 68 || type == 69 || type == 74 || type == 75 || type == 77 || type == 78 ? GPURTC_BLAS_FLOAT : 0
