# The other macros and enumerators in HIP's runtime header.
--- !documented
format: 1

macros:
  HIP_VERSION_GITHASH: '"0000000000"'
  HIP_VERSION_BUILD_ID: 0
  HIP_VERSION_BUILD_NAME: '""'
  HIP_PUBLIC_API: __attribute__((visibility("default")))
  HIP_TRSA_OVERRIDE_FORMAT: 0x01
  hipTextureType1D: 0x01
  hipTextureType2D: 0x02
  hipTextureType3D: 0x03
  hipTextureTypeCubemap: 0x0C
  hipTextureType1DLayered: 0xF1
  hipTextureType2DLayered: 0xF2
  hipTextureTypeCubemapLayered: 0xFC
  HIP_IMAGE_OBJECT_SIZE_DWORD: 12
  HIP_SAMPLER_OBJECT_SIZE_DWORD: 8
  HIP_SAMPLER_OBJECT_OFFSET_DWORD: HIP_IMAGE_OBJECT_SIZE_DWORD
  HIP_TEXTURE_OBJECT_SIZE_DWORD: (HIP_IMAGE_OBJECT_SIZE_DWORD + HIP_SAMPLER_OBJECT_SIZE_DWORD)
  HIP_DEPRECATED(msg): __attribute__((deprecated(msg)))
  hipExtHostRegisterCoarseGrained: 0x8
  hipCooperativeLaunchMultiDeviceNoPreSync: 0x01
  hipCooperativeLaunchMultiDeviceNoPostSync: 0x02
  hipExternalMemoryDedicated: 0x1
  hipKernelNodeAttrID: hipLaunchAttributeID
  hipKernelNodeAttributeAccessPolicyWindow: hipLaunchAttributeAccessPolicyWindow
  hipKernelNodeAttributeCooperative: hipLaunchAttributeCooperative
  hipKernelNodeAttributePriority: hipLaunchAttributePriority
  hipKernelNodeAttrValue: hipLaunchAttributeValue
  hipGraphKernelNodePortDefault: 0
  hipGraphKernelNodePortLaunchCompletion: 2
  hipGraphKernelNodePortProgrammatic: 1

enums:
  hipDeviceAttribute_t:
    only_declared:
      {CudaCompatibleBegin: 0, Unused1: 64, Unused2: 86, CudaCompatibleEnd: 9999, AmdSpecificBegin: 10000,
       Unused3: 10001, Unused4: 10003, Unused5: 10004, AmdSpecificEnd: 19999, VendorSpecificBegin: 20000}
  hipResourceType:
    unsupported: {MipmappedArray: 1}
  HIPresourcetype:
    unsupported: {MIPMAPPED_ARRAY: 1}
  hipFunction_attribute:
    only_declared: {MAX: 10}
  hipPointer_attribute:
    unsupported:
      {P2P_TOKENS: 5, IS_LEGACY_HIP_IPC_CAPABLE: 10, ALLOWED_HANDLE_TYPES: 14, IS_GPU_DIRECT_RDMA_CAPABLE: 15}
    values: {ACCESS_FLAGS: 16, MEMPOOL_HANDLE: 17}
  hipDeviceP2PAttr:
    values: {HipArrayAccessSupported: 3}
  hipMemAllocationType:
    only_declared: {Max: 0x7fffffff}
  hipJitOption:
    values: {Sm3xOpt: 15, FastCompile: 16}
  hipFuncAttribute:
    only_declared: {Max: 10}
  hipGraphNodeType:
    unsupported: {ExtSemaphoreSignal: 8, ExtSemaphoreWait: 9, MemcpyFromSymbol: 12, MemcpyToSymbol: 13}
  hipGraphExecUpdateResult:
    only_declared: {ErrorFunctionChanged: 4, ErrorParametersChanged: 5, ErrorUnsupportedFunctionChange: 7}
  hipGraphInstantiateFlags:
    values: {DeviceLaunch: 4}
  hipGraphDebugDotFlags:
    values: {ExtSemasSignalNodeParams: 128, ExtSemasWaitNodeParams: 256}
  hipGraphInstantiateResult:
    only_declared: {InvalidStructure: 2, NodeOperationNotSupported: 3, MultipleDevicesNotSupported: 4}
