# The functions of NVIDIA's runtime that only report being unsupported, and the types that few other calls use. They
# are declared so that a program which names them on some paths builds.
--- !documented
format: 1

enums:
  cudaGraphicsRegisterFlags:
    prefix: cudaGraphicsRegisterFlags
    values: {None: 0, ReadOnly: 1, WriteDiscard: 2, SurfaceLoadStore: 4, TextureGather: 8}
  cudaGraphicsMapFlags:
    prefix: cudaGraphicsMapFlags
    values: {None: 0, ReadOnly: 1, WriteDiscard: 2}
  cudaGraphicsCubeFace:
    prefix: cudaGraphicsCubeFace
    values: {PositiveX: 0, NegativeX: 1, PositiveY: 2, NegativeY: 3, PositiveZ: 4, NegativeZ: 5}
  cudaResourceViewFormat:
    prefix: cudaResViewFormat
    values:
      {None: 0, UnsignedChar1: 1, UnsignedChar2: 2, UnsignedChar4: 3, SignedChar1: 4, SignedChar2: 5, SignedChar4: 6,
       UnsignedShort1: 7, UnsignedShort2: 8, UnsignedShort4: 9, SignedShort1: 10, SignedShort2: 11, SignedShort4: 12,
       UnsignedInt1: 13, UnsignedInt2: 14, UnsignedInt4: 15, SignedInt1: 16, SignedInt2: 17, SignedInt4: 18, Half1: 19,
       Half2: 20, Half4: 21, Float1: 22, Float2: 23, Float4: 24, UnsignedBlockCompressed1: 25,
       UnsignedBlockCompressed2: 26, UnsignedBlockCompressed3: 27, UnsignedBlockCompressed4: 28,
       SignedBlockCompressed4: 29, UnsignedBlockCompressed5: 30, SignedBlockCompressed5: 31,
       UnsignedBlockCompressed6H: 32, SignedBlockCompressed6H: 33, UnsignedBlockCompressed7: 34}
  cudaFlushGPUDirectRDMAWritesOptions:
    prefix: cudaFlushGPUDirectRDMAWritesOption
    values: {Host: 1, MemOps: 2}
  cudaGPUDirectRDMAWritesOrdering:
    prefix: cudaGPUDirectRDMAWritesOrdering
    values: {None: 0, Owner: 100, AllDevices: 200}
  cudaFlushGPUDirectRDMAWritesScope:
    prefix: cudaFlushGPUDirectRDMAWritesTo
    values: {Owner: 100, AllDevices: 200}
  cudaFlushGPUDirectRDMAWritesTarget:
    prefix: cudaFlushGPUDirectRDMAWritesTargetCurrent
    values: {Device: 0}
  cudaMemcpyFlags:
    prefix: cudaMemcpyFlag
    values: {Default: 0, PreferOverlapWithCompute: 1}
  cudaMemcpy3DOperandType:
    prefix: cudaMemcpyOperandType
    values: {Pointer: 1, Array: 2, Max: 0x7fffffff}
  cudaExternalMemoryHandleType:
    prefix: cudaExternalMemoryHandleType
    values:
      {OpaqueFd: 1, OpaqueWin32: 2, OpaqueWin32Kmt: 3, D3D12Heap: 4, D3D12Resource: 5, D3D11Resource: 6,
       D3D11ResourceKmt: 7, NvSciBuf: 8}
  cudaExternalSemaphoreHandleType:
    prefix: cudaExternalSemaphoreHandleType
    values:
      {OpaqueFd: 1, OpaqueWin32: 2, OpaqueWin32Kmt: 3, D3D12Fence: 4, D3D11Fence: 5, NvSciSync: 6, KeyedMutex: 7,
       KeyedMutexKmt: 8, TimelineSemaphoreFd: 9, TimelineSemaphoreWin32: 10}
  cudaJit_CacheMode:
    prefix: cudaJitCacheOption
    values: {None: 0, CG: 1, CA: 2}
  cudaJit_Fallback:
    prefix: cudaPrefer
    values: {Ptx: 0, Binary: 1}
  cudaCGScope:
    prefix: cudaCGScope
    values: {Invalid: 0, Grid: 1}
  cudaGraphDependencyType:
    tag: cudaGraphDependencyType_enum
    prefix: cudaGraphDependencyType
    values: {Default: 0, Programmatic: 1}
  cudaGraphInstantiateResult:
    prefix: cudaGraphInstantiate
    values:
      {Success: 0, Error: 1, InvalidStructure: 2, NodeOperationNotSupported: 3, MultipleDevicesNotSupported: 4,
       ConditionalHandleUnused: 5}
  cudaGraphKernelNodeField:
    prefix: cudaGraphKernelNodeField
    values: {Invalid: 0, GridDim: 1, Param: 2, Enabled: 3}
  cudaDeviceNumaConfig:
    prefix: cudaDeviceNumaConfig
    values: {None: 0, NumaNode: 1}
  cudaAsyncNotificationType:
    tag: cudaAsyncNotificationType_enum
    prefix: cudaAsyncNotificationTypeOver
    values: {Budget: 1}
  cudaSurfaceFormatMode:
    prefix: cudaFormatMode
    values: {Forced: 0, Auto: 1}

types:
  cudaMipmappedArray_t: struct cudaMipmappedArray*
  cudaMipmappedArray_const_t: const struct cudaMipmappedArray*
  cudaGraphicsResource_t: struct cudaGraphicsResource*
  cudaExternalMemory_t: struct CUexternalMemory_st*
  cudaExternalSemaphore_t: struct CUexternalSemaphore_st*
  cudaAsyncCallbackHandle_t: struct cudaAsyncCallbackEntry*
  cudaAsyncCallback: void (*)(cudaAsyncNotificationInfo_t*, void*, cudaAsyncCallbackHandle_t)

structs:
  cudaArraySparseProperties:
    fields:
      - struct { unsigned width; unsigned height; unsigned depth; } tileExtent
      - unsigned miptailFirstLevel
      - unsigned long long miptailSize
      - unsigned flags
      - unsigned reserved[4]
  cudaArrayMemoryRequirements:
    fields: [size_t size, size_t alignment, "unsigned reserved[4]"]
  cudaMemsetParamsV2:
    fields: [void* dst, size_t pitch, unsigned value, unsigned elementSize, size_t width, size_t height]
  cudaHostNodeParamsV2:
    fields: [cudaHostFn_t fn, void* userData]
  cudaMemPoolPtrExportData:
    fields: ["unsigned char reserved[64]"]
  cudaMemAllocNodeParamsV2:
    fields:
      [cudaMemPoolProps poolProps, const cudaMemAccessDesc* accessDescs, size_t accessDescCount, size_t bytesize,
       void* dptr]
  cudaOffset3D:
    fields: [size_t x, size_t y, size_t z]
  cudaMemcpy3DOperand:
    fields:
      - cudaMemcpy3DOperandType type
      - >-
        union { struct { void* ptr; size_t rowLength; size_t layerHeight; cudaMemLocation locHint; } ptr; struct {
        cudaArray_t array; cudaOffset3D offset; } array; } op
  cudaMemcpy3DBatchOp:
    fields:
      [cudaMemcpy3DOperand src, cudaMemcpy3DOperand dst, cudaExtent extent, cudaMemcpySrcAccessOrder srcAccessOrder,
       unsigned flags]
  cudaMemFabricHandle_t:
    tag: cudaMemFabricHandle_st
    fields: ["char reserved[64]"]
  cudaExternalSemaphoreSignalParams:
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; } keyedMutex; unsigned reserved[12]; } params
      - unsigned flags
      - unsigned reserved[16]
  cudaExternalSemaphoreWaitParams:
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; unsigned timeoutMs; } keyedMutex; unsigned reserved[10]; } params
      - unsigned flags
      - unsigned reserved[16]
  cudalibraryHostUniversalFunctionAndDataTable:
    fields: [void* functionTable, size_t functionWindowSize, void* dataTable, size_t dataWindowSize]
  cudaKernelNodeParamsV2:
    fields: [void* func, dim3 gridDim, dim3 blockDim, unsigned sharedMemBytes, void** kernelParams, void** extra]
  cudaExternalSemaphoreSignalNodeParams:
    fields:
      [cudaExternalSemaphore_t* extSemArray, const cudaExternalSemaphoreSignalParams* paramsArray, unsigned numExtSems]
  cudaExternalSemaphoreSignalNodeParamsV2:
    fields:
      [cudaExternalSemaphore_t* extSemArray, const cudaExternalSemaphoreSignalParams* paramsArray, unsigned numExtSems]
  cudaExternalSemaphoreWaitNodeParams:
    fields:
      [cudaExternalSemaphore_t* extSemArray, const cudaExternalSemaphoreWaitParams* paramsArray, unsigned numExtSems]
  cudaExternalSemaphoreWaitNodeParamsV2:
    fields:
      [cudaExternalSemaphore_t* extSemArray, const cudaExternalSemaphoreWaitParams* paramsArray, unsigned numExtSems]
  cudaGraphEdgeData:
    tag: cudaGraphEdgeData_st
    fields: [unsigned char from_port, unsigned char to_port, unsigned char type, "unsigned char reserved[5]"]
  cudaGraphKernelNodeUpdate:
    fields:
      - cudaGraphDeviceNode_t node
      - cudaGraphKernelNodeField field
      - >-
        union { dim3 gridDim; struct { const void* pValue; size_t offset; size_t size; } param; unsigned isEnabled;
        } updateData
  cudaAsyncNotificationInfo_t:
    tag: cudaAsyncNotificationInfo
    fields:
      - cudaAsyncNotificationType type
      - union { struct { unsigned long long bytesOverBudget; } overBudget; } info

unsupported:
  cudaDeviceFlushGPUDirectRDMAWrites: cudaFlushGPUDirectRDMAWritesTarget, cudaFlushGPUDirectRDMAWritesScope
  cudaDeviceRegisterAsyncNotification: int, cudaAsyncCallback, void*, cudaAsyncCallbackHandle_t*
  cudaDeviceUnregisterAsyncNotification: int, cudaAsyncCallbackHandle_t
  cudaDeviceGetNvSciSyncAttributes: void*, int, int
  cudaSetValidDevices: int*, int
  cudaImportExternalMemory: cudaExternalMemory_t*, const cudaExternalMemoryHandleDesc*
  cudaExternalMemoryGetMappedBuffer: void**, cudaExternalMemory_t, const cudaExternalMemoryBufferDesc*
  cudaExternalMemoryGetMappedMipmappedArray:
    cudaMipmappedArray_t*, cudaExternalMemory_t, const cudaExternalMemoryMipmappedArrayDesc*
  cudaDestroyExternalMemory: cudaExternalMemory_t
  cudaImportExternalSemaphore: cudaExternalSemaphore_t*, const cudaExternalSemaphoreHandleDesc*
  cudaDestroyExternalSemaphore: cudaExternalSemaphore_t
  cudaFreeMipmappedArray: cudaMipmappedArray_t
  cudaMallocMipmappedArray: cudaMipmappedArray_t*, const cudaChannelFormatDesc*, cudaExtent, unsigned, unsigned = 0
  cudaGetMipmappedArrayLevel: cudaArray_t*, cudaMipmappedArray_const_t, unsigned
  cudaArrayGetPlane: cudaArray_t*, cudaArray_t, unsigned
  cudaArrayGetMemoryRequirements: cudaArrayMemoryRequirements*, cudaArray_t, int
  cudaMipmappedArrayGetMemoryRequirements: cudaArrayMemoryRequirements*, cudaMipmappedArray_t, int
  cudaArrayGetSparseProperties: cudaArraySparseProperties*, cudaArray_t
  cudaMipmappedArrayGetSparseProperties: cudaArraySparseProperties*, cudaMipmappedArray_t
  cudaMemcpyArrayToArray:
    cudaArray_t, size_t, size_t, cudaArray_const_t, size_t, size_t, size_t, cudaMemcpyKind = cudaMemcpyDeviceToDevice
  cudaMemPoolExportToShareableHandle: void*, cudaMemPool_t, cudaMemAllocationHandleType, unsigned
  cudaMemPoolImportFromShareableHandle: cudaMemPool_t*, void*, cudaMemAllocationHandleType, unsigned
  cudaMemPoolExportPointer: cudaMemPoolPtrExportData*, void*
  cudaMemPoolImportPointer: void**, cudaMemPool_t, cudaMemPoolPtrExportData*
  cudaGraphicsUnregisterResource: cudaGraphicsResource_t
  cudaGraphicsResourceSetMapFlags: cudaGraphicsResource_t, unsigned
  cudaGraphicsMapResources: int, cudaGraphicsResource_t*, cudaStream_t = 0
  cudaGraphicsUnmapResources: int, cudaGraphicsResource_t*, cudaStream_t = 0
  cudaGraphicsResourceGetMappedPointer: void**, size_t*, cudaGraphicsResource_t
  cudaGraphicsSubResourceGetMappedArray: cudaArray_t*, cudaGraphicsResource_t, unsigned, unsigned
  cudaGraphicsResourceGetMappedMipmappedArray: cudaMipmappedArray_t*, cudaGraphicsResource_t
  cudaGetTextureObjectResourceViewDesc: cudaResourceViewDesc*, cudaTextureObject_t
  cudaGraphAddExternalSemaphoresSignalNode:
    cudaGraphNode_t*, cudaGraph_t, const cudaGraphNode_t*, size_t, const cudaExternalSemaphoreSignalNodeParams*
  cudaGraphExternalSemaphoresSignalNodeGetParams: cudaGraphNode_t, cudaExternalSemaphoreSignalNodeParams*
  cudaGraphExternalSemaphoresSignalNodeSetParams: cudaGraphNode_t, const cudaExternalSemaphoreSignalNodeParams*
  cudaGraphAddExternalSemaphoresWaitNode:
    cudaGraphNode_t*, cudaGraph_t, const cudaGraphNode_t*, size_t, const cudaExternalSemaphoreWaitNodeParams*
  cudaGraphExternalSemaphoresWaitNodeGetParams: cudaGraphNode_t, cudaExternalSemaphoreWaitNodeParams*
  cudaGraphExternalSemaphoresWaitNodeSetParams: cudaGraphNode_t, const cudaExternalSemaphoreWaitNodeParams*
  cudaGraphExecExternalSemaphoresSignalNodeSetParams:
    cudaGraphExec_t, cudaGraphNode_t, const cudaExternalSemaphoreSignalNodeParams*
  cudaGraphExecExternalSemaphoresWaitNodeSetParams:
    cudaGraphExec_t, cudaGraphNode_t, const cudaExternalSemaphoreWaitNodeParams*
  cudaLibraryGetUnifiedFunction: void**, cudaLibrary_t, const char*
  cudaGetExportTable: const void**, const cudaUUID_t*
