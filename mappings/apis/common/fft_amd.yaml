# hipFFT's rules and statuses, as its source has them, in cuFFT's spelling. muFFT shares them.
--- !documented
format: 1
extends: [common/fft.yaml]

result:
  codes:
    INVALID_PLAN: [1, invalid_handle]
    INVALID_TYPE: 3
    INVALID_VALUE: [4, invalid_value, incompatible_options]
    EXEC_FAILED: [6, launch_failed, invalid_pointer, invalid_enum, illegal_state]
    NOT_IMPLEMENTED: [14, invalid_type]

enums:
  cufftLibraryPropertyType:
    tag: cufftLibraryPropertyType_t
    prefix: CUFFT_
    values: {MAJOR_VERSION: 0, MINOR_VERSION: 1, PATCH_LEVEL: 2}

types:
  cufftHandle: struct cufftHandle_t*

conversions:
  RULES: >
    GPURTC_FFT_TAKES_CALLS_IN_ANY_ORDER | GPURTC_FFT_TAKES_ZERO_STRIDES | GPURTC_FFT_TAKES_ANY_HALF_LENGTH |
    GPURTC_FFT_TAKES_NULL_SIZE

# Each library defines RELEASE, which has two decimal digits for each part.
functions:
  cufftDestroy: FftDestroy(plan, plan == NULL)
  cufftGetVersion(int* version): ReportValue(version, RELEASE)
  cufftGetProperty(cufftLibraryPropertyType type, int* value):
    calls: FftGetVersionPart(type, value, RELEASE / 10000, RELEASE / 100 % 100, RELEASE % 100)
    errors: {invalid_type: CUFFT_INVALID_TYPE}
  cufftXtSetCallback: &callback {errors: {invalid_type: CUFFT_INVALID_VALUE}}
  cufftXtClearCallback: *callback
  cufftXtSetCallbackSharedSize: *callback
