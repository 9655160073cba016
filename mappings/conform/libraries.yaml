# How to find and call each API's libraries, ours or a vendor's own. Functions are
# named as in CUDA; `spellings` has those that a change of prefix does not give.
format: 1

apis:
  cuda:
    compiler: {library: nvrtc, prefix: nvrtc}
    driver: {library: cuda, prefix: cu}
    attributes: &cuda_attributes {file: common/driver_device.yaml, enum: CUdevice_attribute}
    architecture_prefix: sm_
    device_side_command: [nvcc, --fatbin, -arch=native, -x, cu]
  hggc:
    compiler: {library: hgrtc, prefix: hgrtc}
    driver: {library: hggc, prefix: hg}
    spellings: {nvrtcGetCUBIN: hgrtcGetHGBIN, nvrtcGetCUBINSize: hgrtcGetHGBINSize}
    attributes: *cuda_attributes
    architecture_prefix: ppu
    device_side_command: [hgcc, --fatbin, -x, hg]
  musa:
    compiler: {library: mtrtc, prefix: mtrtc}
    driver: {library: musa, prefix: mu}
    spellings: {nvrtcGetCUBIN: mtrtcGetFatBin, nvrtcGetCUBINSize: mtrtcGetFatBinSize}
    attributes: *cuda_attributes
    architecture_prefix: mp_
    device_side_command: [mcc, --genco, -x, musa]
  hip:
    compiler: {library: hiprtc, prefix: hiprtc}
    driver: {library: amdhip64, prefix: hip}
    spellings:
      nvrtcGetCUBIN: hiprtcGetCode
      nvrtcGetCUBINSize: hiprtcGetCodeSize
      nvrtcGetLTOIR: hiprtcGetBitcode
      nvrtcGetLTOIRSize: hiprtcGetBitcodeSize
      cuDeviceGetCount: hipGetDeviceCount
      cuDeviceGetProperties: hipGetDeviceProperties
      cuCtxSynchronize: hipDeviceSynchronize
      cuEventCreate: hipEventCreateWithFlags
      cuLaunchKernel: hipModuleLaunchKernel
      cuMemAlloc_v2: hipMalloc
      cuMemFree_v2: hipFree
      cuMemFreeAsync: hipFreeAsync
      cuStreamCreate: hipStreamCreateWithFlags
    attributes: {file: hip/device.yaml, enum: hipDeviceAttribute_t}
    architecture_prefix: gfx
    device_side_command: [hipcc, --genco, -x, hip]
