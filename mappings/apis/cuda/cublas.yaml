# cuBLAS of CUDA 13.0.
--- !documented
format: 1
extends: [cuda12/cublas.yaml]
files: !seen [libcublas.so.13, libcublas.so]
symbol_versions: !seen {libcublas.so.12: ~, libcublas.so.13: []}

header:
  appendix: {emulation: cuda/cublas_emulation.h}

macros: !seen {CUBLAS_VER_MAJOR: 13, CUBLAS_VER_MINOR: 1, CUBLAS_VER_PATCH: 0, CUBLAS_VER_BUILD: 3}

enums:
  cublasMath_t: {values: {FP64_EMULATED_FIXEDPOINT_MATH: 8}}
  cublasComputeType_t: {values: {64F_EMULATED_FIXEDPOINT: 79}}
  cublasGemmAlgo_t: {values: {AUTOTUNE: 999}}

functions:
  cublasSetEmulationSpecialValuesSupport(cublasHandle_t handle, cudaEmulationSpecialValuesSupport value):
    BlasSet(handle, GPURTC_BLAS_EMULATED_SPECIAL_VALUES, value, (unsigned)value <= 0xffff)
  cublasGetEmulationSpecialValuesSupport(cublasHandle_t handle, cudaEmulationSpecialValuesSupport* value):
    BlasGet(handle, GPURTC_BLAS_EMULATED_SPECIAL_VALUES, value, sizeof *value)
  cublasSetFixedPointEmulationMantissaControl(cublasHandle_t handle, cudaEmulationMantissaControl value):
    BlasSet(handle, GPURTC_BLAS_MANTISSA_CONTROL, value, (unsigned)value <= 1)
  cublasGetFixedPointEmulationMantissaControl(cublasHandle_t handle, cudaEmulationMantissaControl* value):
    BlasGet(handle, GPURTC_BLAS_MANTISSA_CONTROL, value, sizeof *value)
  cublasSetFixedPointEmulationMaxMantissaBitCount(cublasHandle_t handle, int value):
    BlasSet(handle, GPURTC_BLAS_MANTISSA_LIMIT, value, value >= 0)
  cublasGetFixedPointEmulationMaxMantissaBitCount(cublasHandle_t handle, int* value):
    BlasGet(handle, GPURTC_BLAS_MANTISSA_LIMIT, value, sizeof *value)
  cublasSetFixedPointEmulationMantissaBitOffset(cublasHandle_t handle, int value):
    BlasSet(handle, GPURTC_BLAS_MANTISSA_OFFSET, value, true)
  cublasGetFixedPointEmulationMantissaBitOffset(cublasHandle_t handle, int* value):
    BlasGet(handle, GPURTC_BLAS_MANTISSA_OFFSET, value, sizeof *value)

unsupported:
  cublasSetFixedPointEmulationMantissaBitCountPointer: cublasHandle_t, int*
  cublasGetFixedPointEmulationMantissaBitCountPointer: cublasHandle_t, int**

public_symbols: !seen {environment: [cublasGetEnvironmentMode, cublasSetEnvironmentMode]}
