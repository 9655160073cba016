# cuFFT of CUDA 13.0.
--- !documented
format: 1
extends: [common/fft_nvidia.yaml]
name: cufft
api: cuda
profile: cuda
files: !seen [libcufft.so.12, libcufft.so]
archive: !seen libcufft_static.a
symbol_versions: !seen {libcufft.so.12: [cufftDebug, cufftXtMakePlanGuru64]}

result:
  codes:
    {INCOMPLETE_PARAMETER_LIST: ~, PARSE_ERROR: ~, LICENSE_ERROR: ~, MISSING_DEPENDENCY: 17, NVRTC_FAILURE: 18,
     NVJITLINK_FAILURE: 19, NVSHMEM_FAILURE: 20}

macros:
  CUFFT_VER_MAJOR: 12
  CUFFT_VER_MINOR: 0
  CUFFT_VER_PATCH: 0
  CUFFT_VER_BUILD: 61
  CUFFT_VERSION: 12000
  MAX_CUFFT_ERROR: 0x15
  MAX_SHIM_RANK: 3
  CUFFT_PLAN_NULL: -1
  CUFFT_COMPATIBILITY_DEFAULT: CUFFT_COMPATIBILITY_FFTW_PADDING
  CUDA_XT_DESCRIPTOR_VERSION: 0x01000000

enums:
  cufftCompatibility: {tag: cufftCompatibility_t, values: {CUFFT_COMPATIBILITY_FFTW_PADDING: 1}}
  cufftProperty:
    tag: cufftProperty_t
    mirrors: gpurtcFftProperty
    prefix: NVFFT_PLAN_PROPERTY_INT64_
    values: {PATIENT_JIT: 1, MAX_NUM_HOST_THREADS: 2}
  cufftXtSubFormat:
    values: {XT_FORMAT_DISTRIBUTED_INPUT: 5, XT_FORMAT_DISTRIBUTED_OUTPUT: 6, FORMAT_UNDEFINED: 7}
  cufftXtQueryType: {tag: cufftXtQueryType_t, prefix: CUFFT_QUERY_, values: {1D_FACTORS: 0, UNDEFINED: 1}}
  cufftXtWorkAreaPolicy:
    tag: cufftXtWorkAreaPolicy_t
    mirrors: gpurtcFftWorkAreaPolicy
    prefix: CUFFT_WORKAREA_
    values: {MINIMAL: 0, USER: 1, PERFORMANCE: 2}
  cudaLibXtCopyType:
    tag: cudaXtCopyType_t
    prefix: LIB_XT_COPY_
    values: {HOST_TO_DEVICE: 0, DEVICE_TO_HOST: 1, DEVICE_TO_DEVICE: 2}

types:
  cufftJITCallbackLoadC: cufftComplex (*)(void*, unsigned long long, void*, void*)
  cufftJITCallbackLoadZ: cufftDoubleComplex (*)(void*, unsigned long long, void*, void*)
  cufftJITCallbackLoadR: cufftReal (*)(void*, unsigned long long, void*, void*)
  cufftJITCallbackLoadD: cufftDoubleReal (*)(void*, unsigned long long, void*, void*)
  cufftJITCallbackStoreC: void (*)(void*, unsigned long long, cufftComplex, void*, void*)
  cufftJITCallbackStoreZ: void (*)(void*, unsigned long long, cufftDoubleComplex, void*, void*)
  cufftJITCallbackStoreR: void (*)(void*, unsigned long long, cufftReal, void*, void*)
  cufftJITCallbackStoreD: void (*)(void*, unsigned long long, cufftDoubleReal, void*, void*)

structs:
  cufftXt1dFactors:
    tag: cufftXt1dFactors_t
    fields:
      [long long size, long long stringCount, long long stringLength, long long substringLength, long long factor1,
       long long factor2, long long stringMask, long long substringMask, long long factor1Mask,
       long long factor2Mask, int stringShift, int substringShift, int factor1Shift, int factor2Shift]

functions:
  cufftDestroy: FftDestroy(plan, plan == CUFFT_PLAN_NULL)
  cufftSetPlanPropertyInt64(cufftHandle plan, cufftProperty property, long long value): FftSetPlanProperty
  cufftGetPlanPropertyInt64(cufftHandle plan, cufftProperty property, long long* value): FftGetPlanProperty
  cufftResetPlanProperty(cufftHandle plan, cufftProperty property): FftSetPlanProperty(plan, property, 0)
  cufftXtSetWorkArea(cufftHandle plan, void** areas): FftSetWorkArea
  cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy, size_t* work_size):
    FftSetWorkAreaPolicy(plan, policy)
  cufftXtSetJITCallback:
    takes: cufftHandle plan, const char* name, const void* code, size_t size, cufftXtCallbackType type, void** data
    calls: FftAddLinkedCallback

  # Only the static library takes a callback's address.
  cufftXtSetCallback: !seen
    calls: &only_static Refuse("Link libcufft_static.a, as NVIDIA's cuFFT also requires.")
    errors: {not_supported: CUFFT_NOT_IMPLEMENTED}
    in_archive: cufftStaticXtSetCallback
  cufftXtClearCallback: !seen
    calls: *only_static
    errors: {not_supported: CUFFT_NOT_IMPLEMENTED}
    in_archive: cufftStaticXtClearCallback
  cufftStaticXtSetCallback(cufftHandle plan, void** functions, cufftXtCallbackType type, void** data):
    {calls: FftSetCallback, declared: false}
  cufftStaticXtClearCallback(cufftHandle plan, cufftXtCallbackType type):
    {calls: "FftSetCallback(plan, NULL, type, NULL)", declared: false}

unsupported:
  cufftXtQueryPlan: cufftHandle, void*, cufftXtQueryType
