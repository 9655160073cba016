# hipFFT of ROCm 6.3.
--- !documented
format: 1
extends: [common/fft_amd.yaml]
rename:
  ^CUFFT_INVERSE$: HIPFFT_BACKWARD
  ^libFormat: hiplibFormat
  ^LIB_FORMAT: HIPLIB_FORMAT
  ^cu(da)?: hip
  CU(DA|(?=FFT)): HIP
name: hipfft
api: hip
profile: dcu
files: !seen [libhipfft.so.0, libhipfft.so]

header:
  name: hipfft/hipfft.h
  guards: [HIPFFT_H_]
  includes: [hip/hip_runtime_api.h]
  element_headers: {hip/hip_complex.h: [hipComplex, hipDoubleComplex]}
  wrappers:
    hipfft/hipfft-version.h: {guards: [HIPFFT_VERSION_H_], only_macros: hipfftVersion.*}
    hipfft/hiplibxt.h: {guards: [HIPLIBXT_H_], declares: XtDesc|libFormat|CopyType|_DESCRIPTOR_}
    hipfft/hipfftXt.h: {guards: [HIPFFTXT_H_], declares: Xt|Callback, includes: [hipfft/hiplibxt.h]}

result:
  codes: {LICENSE_ERROR: ~}

macros:
  hipfftVersionMajor: 1
  hipfftVersionMinor: 0
  hipfftVersionPatch: 17
  # AMD's samples use these, which its header leaves defined. Our headers have no warnings to hide.
  DISABLE_WARNING_PUSH: ""
  DISABLE_WARNING_POP: ""
  DISABLE_WARNING_DEPRECATED_DECLARATIONS: ""
  DISABLE_WARNING_RETURN_TYPE: ""

# It reports rocFFT's version.
conversions: {RELEASE: !assumed 10031}

functions:
  hipfftExtPlanScaleFactor(hipfftHandle plan, double scale): FftSetScale(plan, &scale)
