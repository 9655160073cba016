# The other macros, enumerators and names of types in NVIDIA's runtime header.
--- !documented
format: 1

macros:
  CUDARTAPI_CDECL: ''
  cudaPeerAccessDefault: 0x00
  cudaDeviceSyncMemops: 0x80
  cudaDeviceMask: 0xff
  cudaArrayColorAttachment: 0x20
  cudaArraySparse: 0x40
  cudaArrayDeferredMapping: 0x80
  cudaArraySparsePropertiesSingleMipTail: 0x1
  cudaMemPoolCreateUsageHwDecompress: 0x2
  cudaExternalMemoryDedicated: 0x1
  cudaExternalSemaphoreSignalSkipNvSciBufMemSync: 0x01
  cudaExternalSemaphoreWaitSkipNvSciBufMemSync: 0x02
  cudaNvSciSyncAttrSignal: 0x1
  cudaNvSciSyncAttrWait: 0x2
  cudaGraphKernelNodePortDefault: 0
  cudaGraphKernelNodePortProgrammatic: 1
  cudaGraphKernelNodePortLaunchCompletion: 2
  cudaStreamAttributeMemSyncDomainMap: cudaLaunchAttributeMemSyncDomainMap
  cudaStreamAttributeMemSyncDomain: cudaLaunchAttributeMemSyncDomain
  cudaKernelNodeAttrID: cudaLaunchAttributeID
  cudaKernelNodeAttributeAccessPolicyWindow: cudaLaunchAttributeAccessPolicyWindow
  cudaKernelNodeAttributeCooperative: cudaLaunchAttributeCooperative
  cudaKernelNodeAttributePriority: cudaLaunchAttributePriority
  cudaKernelNodeAttributeClusterDimension: cudaLaunchAttributeClusterDimension
  cudaKernelNodeAttributeClusterSchedulingPolicyPreference: cudaLaunchAttributeClusterSchedulingPolicyPreference
  cudaKernelNodeAttributeMemSyncDomainMap: cudaLaunchAttributeMemSyncDomainMap
  cudaKernelNodeAttributeMemSyncDomain: cudaLaunchAttributeMemSyncDomain
  cudaKernelNodeAttributePreferredSharedMemoryCarveout: cudaLaunchAttributePreferredSharedMemoryCarveout
  cudaKernelNodeAttributeDeviceUpdatableKernelNode: cudaLaunchAttributeDeviceUpdatableKernelNode
  cudaKernelNodeAttrValue: cudaLaunchAttributeValue
  cudaSurfaceType1D: 0x01
  cudaSurfaceType2D: 0x02
  cudaSurfaceType3D: 0x03
  cudaSurfaceTypeCubemap: 0x0C
  cudaSurfaceType1DLayered: 0xF1
  cudaSurfaceType2DLayered: 0xF2
  cudaSurfaceTypeCubemapLayered: 0xFC
  cudaTextureType1D: 0x01
  cudaTextureType2D: 0x02
  cudaTextureType3D: 0x03
  cudaTextureTypeCubemap: 0x0C
  cudaTextureType1DLayered: 0xF1
  cudaTextureType2DLayered: 0xF2
  cudaTextureTypeCubemapLayered: 0xFC

enums:
  cudaChannelFormatKind:
    unsupported:
      {NV12: 4, UnsignedNormalized8X1: 5, UnsignedNormalized8X2: 6, UnsignedNormalized8X4: 7, UnsignedNormalized16X1: 8,
       UnsignedNormalized16X2: 9, UnsignedNormalized16X4: 10, SignedNormalized8X1: 11, SignedNormalized8X2: 12,
       SignedNormalized8X4: 13, SignedNormalized16X1: 14, SignedNormalized16X2: 15, SignedNormalized16X4: 16,
       UnsignedBlockCompressed1: 17, UnsignedBlockCompressed1SRGB: 18, UnsignedBlockCompressed2: 19,
       UnsignedBlockCompressed2SRGB: 20, UnsignedBlockCompressed3: 21, UnsignedBlockCompressed3SRGB: 22,
       UnsignedBlockCompressed4: 23, SignedBlockCompressed4: 24, UnsignedBlockCompressed5: 25,
       SignedBlockCompressed5: 26, UnsignedBlockCompressed6H: 27, SignedBlockCompressed6H: 28,
       UnsignedBlockCompressed7: 29, UnsignedBlockCompressed7SRGB: 30, UnsignedNormalized1010102: 31}
  cudaResourceType:
    unsupported: {MipmappedArray: 1}
  cudaDeviceAttr:
    values:
      {Reserved92: 92, Reserved93: 93, Reserved94: 94, Reserved122: 122, Reserved123: 123, Reserved124: 124,
       Reserved127: 127, Reserved128: 128, Reserved129: 129, Reserved132: 132, Reserved141: 141}
  cudaMemAllocationType:
    only_declared: {Max: 0x7fffffff}
  cudaMemAllocationHandleType:
    values: {Fabric: 8}
  cudaMemcpySrcAccessOrder:
    only_declared: {Max: 0x7fffffff}
  cudaDeviceP2PAttr:
    values: {CudaArrayAccessSupported: 4}
  cudaGraphNodeType:
    unsupported: {ExtSemaphoreSignal: 8, ExtSemaphoreWait: 9}
    only_declared: {Count: 14}
  cudaGraphExecUpdateResult:
    only_declared:
      {ErrorFunctionChanged: 4, ErrorParametersChanged: 5, ErrorUnsupportedFunctionChange: 7, ErrorAttributesChanged: 8}
  cudaGraphDebugDotFlags:
    values: {ExtSemasSignalNodeParams: 128, ExtSemasWaitNodeParams: 256, ConditionalNodeParams: 32768}
  cudaGraphInstantiateFlags:
    values: {Upload: 2, DeviceLaunch: 4}
