# hipBLAS 2, of ROCm 6.3. It has complex and data types of its own. The functions that take HIP's instead end in _v2,
# and the macro HIPBLAS_V2 gives them the plain names.
--- !documented
format: 1
extends: [rocm7/hipblas.yaml]
files: !seen [libhipblas.so.2, libhipblas.so]

header:
  preamble: {complex: hip/hipblas_complex.h}
  appendix: {version_2: hip/hipblas_v2.h}

macros: !seen {hipblasVersionMajor: 2, hipblasVersionMinor: 3}

enums:
  hipblasDatatype_t:
    tag: ""
    translates: gpurtcBlasType
    prefix: HIPBLAS_
    values:
      R_16F: [150, GPURTC_BLAS_HALF]
      R_32F: [151, GPURTC_BLAS_FLOAT]
      R_64F: [152, GPURTC_BLAS_DOUBLE]
      C_16F: 153
      C_32F: [154, GPURTC_BLAS_COMPLEX_FLOAT]
      C_64F: [155, GPURTC_BLAS_COMPLEX_DOUBLE]
      R_8I: [160, GPURTC_BLAS_INT8]
      R_8U: 161
      R_32I: [162, GPURTC_BLAS_INT32]
      R_32U: 163
      C_8I: 164
      C_8U: 165
      C_32I: 166
      C_32U: 167
      R_16B: [168, GPURTC_BLAS_BFLOAT16]
      C_16B: 169
      DATATYPE_INVALID: 255

conversions: {ATOMICS: true}

functions: {hipblasSetWorkspace: ~}

blas:
  types:
    {COMPLEX_FLOAT: hipblasComplex, COMPLEX_DOUBLE: hipblasDoubleComplex, data_type: hipblasDatatype_t,
     compute_type: hipblasDatatype_t}
  again:
    types:
      {COMPLEX_FLOAT: hipComplex, COMPLEX_DOUBLE: hipDoubleComplex, data_type: hipDataType,
       compute_type: hipblasComputeType_t}
    only: ["([CZ]|I[cz]|Sc(asum|nrm2)|Dz).*", .*Ex.*]
    suffix: _v2
    macro: HIPBLAS_V2

public_symbols: {version_2: [hipblasTrsmStridedBatchedEx_v2]}
