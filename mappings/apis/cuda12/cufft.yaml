# cuFFT of CUDA 12.9.
--- !documented
format: 1
extends: [cuda/cufft.yaml]
files: !seen [libcufft.so.11, libcufft.so]
symbol_versions: !seen {libcufft.so.12: ~, libcufft.so.11: [cufftDebug, cufftXtMakePlanGuru64]}

result:
  codes:
    {INCOMPLETE_PARAMETER_LIST: 10, PARSE_ERROR: 12, LICENSE_ERROR: 15, MISSING_DEPENDENCY: ~, NVRTC_FAILURE: ~,
     NVJITLINK_FAILURE: ~, NVSHMEM_FAILURE: ~}

macros:
  {CUFFT_VER_MAJOR: 11, CUFFT_VER_MINOR: 4, CUFFT_VER_PATCH: 1, CUFFT_VER_BUILD: 4, CUFFT_VERSION: 11401,
   MAX_CUFFT_ERROR: 0x11, CUFFT_PLAN_NULL: ~}

functions:
  cufftDestroy: FftDestroy(plan, false)
  cufftXtSetJITCallback: {also: [__cufftXtSetJITCallback_12_7]}
