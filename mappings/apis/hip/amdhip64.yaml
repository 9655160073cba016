# HIP of ROCm 6.3.
--- !seen
format: 1
extends: [hip/runtime.yaml, hip/rocm6_only.yaml]
files: [libamdhip64.so.6, libamdhip64.so]
embeds: {hip/hiprtc.yaml: {hip_5.3: [hiprtcGetBitcode, hiprtcGetBitcodeSize]}}

macros: {HIP_VERSION_MAJOR: 6, HIP_VERSION_MINOR: 3, HIP_VERSION_PATCH: 42134}

# Their source became const in ROCm 7.
functions:
  hipMemcpyHtoD(hipDeviceptr_t to, void* from, size_t size):
    Copy(to, from, size, GPURTC_COPY_TO_DEVICE, NULL, GPURTC_WAIT)
  hipMemcpyHtoDAsync(hipDeviceptr_t to, void* from, size_t size, hipStream_t stream):
    Copy(to, from, size, GPURTC_COPY_TO_DEVICE, stream, GPURTC_QUEUE)
