# HIP's functions that only report being unsupported, with their parameters' types. They are declared so
# that a program which calls them on some paths builds.
--- !documented
format: 1

macros:
  hipStreamWaitValueGte: 0x0
  hipStreamWaitValueEq: 0x1
  hipStreamWaitValueAnd: 0x2
  hipStreamWaitValueNor: 0x3

types:
  hipExternalMemory_t: void*
  hipExternalSemaphore_t: void*
  hipGraphicsResource_t: struct _hipGraphicsResource*
  hipMipmappedArray_t: struct hipMipmappedArray*
  hipMipmappedArray_const_t: const struct hipMipmappedArray*

structs:
  hipMemPoolPtrExportData:
    fields: ["unsigned char reserved[64]"]
  hipLaunchParams:
    tag: hipLaunchParams_t
    fields: [void* func, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem, hipStream_t stream]
  hipFunctionLaunchParams:
    tag: hipFunctionLaunchParams_t
    fields:
      [hipFunction_t function, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ, unsigned blockDimX,
       unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes, hipStream_t hStream, void** kernelParams]

unsupported:
  # AMD's runtime does not implement these either.
  hipCtxGetApiVersion: hipCtx_t, int*
  hipCtxGetCacheConfig: hipFuncCache_t*
  hipCtxSetCacheConfig: hipFuncCache_t
  hipCtxSetSharedMemConfig: hipSharedMemConfig
  hipCtxGetSharedMemConfig: hipSharedMemConfig*
  hipCtxGetFlags: unsigned*

  hipSetValidDevices: int*, int
  hipExtGetLinkTypeAndHopCount: int, int, uint32_t*, uint32_t*
  hipExtStreamCreateWithCUMask: hipStream_t*, uint32_t, const uint32_t*
  hipExtStreamGetCUMask: hipStream_t, uint32_t, uint32_t*
  hipStreamWaitValue32: hipStream_t, void*, uint32_t, unsigned, uint32_t = ~0u
  hipStreamWaitValue64: hipStream_t, void*, uint64_t, unsigned, uint64_t = ~0ul
  hipStreamWriteValue32: hipStream_t, void*, uint32_t, unsigned
  hipStreamWriteValue64: hipStream_t, void*, uint64_t, unsigned
  hipImportExternalSemaphore: hipExternalSemaphore_t*, const hipExternalSemaphoreHandleDesc*
  hipSignalExternalSemaphoresAsync:
    const hipExternalSemaphore_t*, const hipExternalSemaphoreSignalParams*, unsigned, hipStream_t
  hipWaitExternalSemaphoresAsync:
    const hipExternalSemaphore_t*, const hipExternalSemaphoreWaitParams*, unsigned, hipStream_t
  hipDestroyExternalSemaphore: hipExternalSemaphore_t
  hipImportExternalMemory: hipExternalMemory_t*, const hipExternalMemoryHandleDesc*
  hipExternalMemoryGetMappedBuffer: void**, hipExternalMemory_t, const hipExternalMemoryBufferDesc*
  hipDestroyExternalMemory: hipExternalMemory_t
  hipExternalMemoryGetMappedMipmappedArray:
    hipMipmappedArray_t*, hipExternalMemory_t, const hipExternalMemoryMipmappedArrayDesc*
  hipMemPoolExportToShareableHandle: void*, hipMemPool_t, hipMemAllocationHandleType, unsigned
  hipMemPoolImportFromShareableHandle: hipMemPool_t*, void*, hipMemAllocationHandleType, unsigned
  hipMemPoolExportPointer: hipMemPoolPtrExportData*, void*
  hipMemPoolImportPointer: void**, hipMemPool_t, hipMemPoolPtrExportData*
  hipModuleGetTexRef: textureReference**, hipModule_t, const char*
  hipModuleLaunchCooperativeKernelMultiDevice: hipFunctionLaunchParams*, unsigned, unsigned
  hipLaunchCooperativeKernelMultiDevice: hipLaunchParams*, int, unsigned
  hipExtLaunchMultiKernelMultiDevice: hipLaunchParams*, int, unsigned
  hipConfigureCall: dim3, dim3, size_t = 0, hipStream_t = 0
  hipSetupArgument: const void*, size_t, size_t
  hipLaunchByPtr: const void*
  hipGetTextureObjectResourceViewDesc: hipResourceViewDesc*, hipTextureObject_t
  hipTexObjectGetResourceViewDesc: HIP_RESOURCE_VIEW_DESC*, hipTextureObject_t
  hipMallocMipmappedArray: hipMipmappedArray_t*, const hipChannelFormatDesc*, hipExtent, unsigned, unsigned = 0
  hipFreeMipmappedArray: hipMipmappedArray_t
  hipGetMipmappedArrayLevel: hipArray_t*, hipMipmappedArray_const_t, unsigned
  hipMipmappedArrayCreate: hipMipmappedArray_t*, HIP_ARRAY3D_DESCRIPTOR*, unsigned
  hipMipmappedArrayDestroy: hipMipmappedArray_t
  hipMipmappedArrayGetLevel: hipArray_t*, hipMipmappedArray_t, unsigned
  hipBindTextureToMipmappedArray: const textureReference*, hipMipmappedArray_const_t, const hipChannelFormatDesc*
  hipGetTextureReference: const textureReference**, const void*
  hipTexRefGetBorderColor: float*, const textureReference*
  hipTexRefGetArray: hipArray_t*, const textureReference*
  hipTexRefSetAddressMode: textureReference*, int, hipTextureAddressMode
  hipTexRefSetArray: textureReference*, hipArray_const_t, unsigned
  hipTexRefSetFilterMode: textureReference*, hipTextureFilterMode
  hipTexRefSetFlags: textureReference*, unsigned
  hipTexRefSetFormat: textureReference*, hipArray_Format, int
  hipBindTexture: size_t*, const textureReference*, const void*, const hipChannelFormatDesc*, size_t = ~0u
  hipBindTexture2D: size_t*, const textureReference*, const void*, const hipChannelFormatDesc*, size_t, size_t, size_t
  hipBindTextureToArray: const textureReference*, hipArray_const_t, const hipChannelFormatDesc*
  hipGetTextureAlignmentOffset: size_t*, const textureReference*
  hipUnbindTexture: const textureReference*
  hipTexRefGetAddress: hipDeviceptr_t*, const textureReference*
  hipTexRefGetAddressMode: hipTextureAddressMode*, const textureReference*, int
  hipTexRefGetFilterMode: hipTextureFilterMode*, const textureReference*
  hipTexRefGetFlags: unsigned*, const textureReference*
  hipTexRefGetFormat: hipArray_Format*, int*, const textureReference*
  hipTexRefGetMaxAnisotropy: int*, const textureReference*
  hipTexRefGetMipmapFilterMode: hipTextureFilterMode*, const textureReference*
  hipTexRefGetMipmapLevelBias: float*, const textureReference*
  hipTexRefGetMipmapLevelClamp: float*, float*, const textureReference*
  hipTexRefGetMipMappedArray: hipMipmappedArray_t*, const textureReference*
  hipTexRefSetAddress: size_t*, textureReference*, hipDeviceptr_t, size_t
  hipTexRefSetAddress2D: textureReference*, const HIP_ARRAY_DESCRIPTOR*, hipDeviceptr_t, size_t
  hipTexRefSetMaxAnisotropy: textureReference*, unsigned
  hipTexRefSetBorderColor: textureReference*, float*
  hipTexRefSetMipmapFilterMode: textureReference*, hipTextureFilterMode
  hipTexRefSetMipmapLevelBias: textureReference*, float
  hipTexRefSetMipmapLevelClamp: textureReference*, float, float
  hipTexRefSetMipmappedArray: textureReference*, hipMipmappedArray*, unsigned
  hipGraphAddExternalSemaphoresWaitNode:
    hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t, const hipExternalSemaphoreWaitNodeParams*
  hipGraphAddExternalSemaphoresSignalNode:
    hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t, const hipExternalSemaphoreSignalNodeParams*
  hipGraphExternalSemaphoresSignalNodeSetParams: hipGraphNode_t, const hipExternalSemaphoreSignalNodeParams*
  hipGraphExternalSemaphoresWaitNodeSetParams: hipGraphNode_t, const hipExternalSemaphoreWaitNodeParams*
  hipGraphExternalSemaphoresSignalNodeGetParams: hipGraphNode_t, hipExternalSemaphoreSignalNodeParams*
  hipGraphExternalSemaphoresWaitNodeGetParams: hipGraphNode_t, hipExternalSemaphoreWaitNodeParams*
  hipGraphExecExternalSemaphoresSignalNodeSetParams:
    hipGraphExec_t, hipGraphNode_t, const hipExternalSemaphoreSignalNodeParams*
  hipGraphExecExternalSemaphoresWaitNodeSetParams:
    hipGraphExec_t, hipGraphNode_t, const hipExternalSemaphoreWaitNodeParams*
  hipMemMapArrayAsync: hipArrayMapInfo*, unsigned, hipStream_t
  hipGraphicsMapResources: int, hipGraphicsResource_t*, hipStream_t = 0
  hipGraphicsSubResourceGetMappedArray: hipArray_t*, hipGraphicsResource_t, unsigned, unsigned
  hipGraphicsResourceGetMappedPointer: void**, size_t*, hipGraphicsResource_t
  hipGraphicsUnmapResources: int, hipGraphicsResource_t*, hipStream_t = 0
  hipGraphicsUnregisterResource: hipGraphicsResource_t
  hipStreamBatchMemOp: hipStream_t, unsigned, hipStreamBatchMemOpParams*, unsigned
  hipGraphAddBatchMemOpNode: hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t, const hipBatchMemOpNodeParams*
  hipGraphBatchMemOpNodeGetParams: hipGraphNode_t, hipBatchMemOpNodeParams*
  hipGraphBatchMemOpNodeSetParams: hipGraphNode_t, hipBatchMemOpNodeParams*
  hipGraphExecBatchMemOpNodeSetParams: hipGraphExec_t, hipGraphNode_t, const hipBatchMemOpNodeParams*
