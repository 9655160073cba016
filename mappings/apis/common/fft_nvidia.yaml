# cuFFT's headers, rules and statuses, which acFFT shares. The statuses are those of CUDA 13.0 on an H100.
--- !documented
format: 1
extends: [common/fft.yaml]

header:
  name: cufft.h
  guards: [_CUFFT_H_]
  includes: [cuda_runtime_api.h]
  element_headers: {cuComplex.h: [cuComplex, cuDoubleComplex]}
  wrappers:
    cudalibxt.h: {guards: [_CUDA_LIB_XT_H_], declares: "^cuda|libFormat|_DESCRIPTOR_"}
    cufftXt.h: {guards: [_CUFFTXT_H_], declares: Xt|Callback, includes: [cudalibxt.h]}

result:
  codes: !seen
    INVALID_PLAN: [1, invalid_handle, illegal_state]
    INVALID_TYPE: [3, invalid_type, incompatible_options]
    INVALID_VALUE: [4, invalid_value, invalid_enum]
    EXEC_FAILED: [6, launch_failed, invalid_pointer]
    NOT_IMPLEMENTED: 14

macros: {CUFFTAPI: "", MAX_CUFFT_ERROR: 0x11}

conversions: !seen
  RULES: >
    GPURTC_FFT_ALIGNS_REALS_AS_COMPLEX | GPURTC_FFT_CHECKS_REAL_DIRECTION | GPURTC_FFT_NEEDS_WORK_AREA |
    GPURTC_FFT_HAS_BFLOAT16 | GPURTC_FFT_EXECUTES_IN_REALS

functions:
  cufftGetVersion(int* version): FftGetVersion(version, CUFFT_VERSION)
  cufftGetProperty(libraryPropertyType type, int* value):
    FftGetVersionPart(type, value, CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH)
