# The types of HIP that only unsupported functions use, or that no function does.
--- !documented
format: 1

enums:
  hipFlushGPUDirectRDMAWritesOptions:
    prefix: hipFlushGPUDirectRDMAWritesOption
    values: {Host: 1, MemOps: 2}
  hipGPUDirectRDMAWritesOrdering:
    prefix: hipGPUDirectRDMAWritesOrdering
    values: {None: 0, Owner: 100, AllDevices: 200}
  hipResourceViewFormat:
    prefix: hipResViewFormat
    values:
      {None: 0, UnsignedChar1: 1, UnsignedChar2: 2, UnsignedChar4: 3, SignedChar1: 4, SignedChar2: 5, SignedChar4: 6,
       UnsignedShort1: 7, UnsignedShort2: 8, UnsignedShort4: 9, SignedShort1: 10, SignedShort2: 11, SignedShort4: 12,
       UnsignedInt1: 13, UnsignedInt2: 14, UnsignedInt4: 15, SignedInt1: 16, SignedInt2: 17, SignedInt4: 18, Half1: 19,
       Half2: 20, Half4: 21, Float1: 22, Float2: 23, Float4: 24, UnsignedBlockCompressed1: 25,
       UnsignedBlockCompressed2: 26, UnsignedBlockCompressed3: 27, UnsignedBlockCompressed4: 28,
       SignedBlockCompressed4: 29, UnsignedBlockCompressed5: 30, SignedBlockCompressed5: 31,
       UnsignedBlockCompressed6H: 32, SignedBlockCompressed6H: 33, UnsignedBlockCompressed7: 34}
  HIPresourceViewFormat:
    tag: HIPresourceViewFormat_enum
    prefix: HIP_RES_VIEW_FORMAT_
    values:
      {NONE: 0, UINT_1X8: 1, UINT_2X8: 2, UINT_4X8: 3, SINT_1X8: 4, SINT_2X8: 5, SINT_4X8: 6, UINT_1X16: 7,
       UINT_2X16: 8, UINT_4X16: 9, SINT_1X16: 10, SINT_2X16: 11, SINT_4X16: 12, UINT_1X32: 13, UINT_2X32: 14,
       UINT_4X32: 15, SINT_1X32: 16, SINT_2X32: 17, SINT_4X32: 18, FLOAT_1X16: 19, FLOAT_2X16: 20, FLOAT_4X16: 21,
       FLOAT_1X32: 22, FLOAT_2X32: 23, FLOAT_4X32: 24, UNSIGNED_BC1: 25, UNSIGNED_BC2: 26, UNSIGNED_BC3: 27,
       UNSIGNED_BC4: 28, SIGNED_BC4: 29, UNSIGNED_BC5: 30, SIGNED_BC5: 31, UNSIGNED_BC6H: 32, SIGNED_BC6H: 33,
       UNSIGNED_BC7: 34}
  hipStreamBatchMemOpType:
    prefix: hipStreamMemOp
    values: {WaitValue32: 1, WriteValue32: 2, WaitValue64: 4, WriteValue64: 5, Barrier: 6, FlushRemoteWrites: 3}
  hipExternalMemoryHandleType:
    tag: hipExternalMemoryHandleType_enum
    prefix: hipExternalMemoryHandleType
    values:
      {OpaqueFd: 1, OpaqueWin32: 2, OpaqueWin32Kmt: 3, D3D12Heap: 4, D3D12Resource: 5, D3D11Resource: 6,
       D3D11ResourceKmt: 7, NvSciBuf: 8}
  hipExternalSemaphoreHandleType:
    tag: hipExternalSemaphoreHandleType_enum
    prefix: hipExternalSemaphoreHandleType
    values:
      {OpaqueFd: 1, OpaqueWin32: 2, OpaqueWin32Kmt: 3, D3D12Fence: 4, D3D11Fence: 5, NvSciSync: 6, KeyedMutex: 7,
       KeyedMutexKmt: 8, TimelineSemaphoreFd: 9, TimelineSemaphoreWin32: 10}
  hipGraphicsRegisterFlags:
    prefix: hipGraphicsRegisterFlags
    values: {None: 0, ReadOnly: 1, WriteDiscard: 2, SurfaceLoadStore: 4, TextureGather: 8}
  hipMemHandleType:
    prefix: hipMemHandleType
    values: {Generic: 0}
  hipMemOperationType:
    prefix: hipMemOperationType
    values: {Map: 1, Unmap: 2}
  hipArraySparseSubresourceType:
    prefix: hipArraySparseSubresourceType
    values: {SparseLevel: 0, Miptail: 1}
  hipGraphDependencyType:
    prefix: hipGraphDependencyType
    values: {Default: 0, Programmatic: 1}
  __hipStatusNames:
    prefix: HIP_
    values: {SUCCESS: 0, ERROR_INVALID_VALUE: 1, ERROR_NOT_INITIALIZED: 2, ERROR_LAUNCH_OUT_OF_RESOURCES: 3}

types:
  hipResourcetype: HIPresourcetype
  hipGraphicsResource: struct _hipGraphicsResource
  hipmipmappedArray: struct hipMipmappedArray*

structs:
  hipMipmappedArray:
    fields:
      [void* data, hipChannelFormatDesc desc, unsigned type, unsigned width, unsigned height, unsigned depth,
       unsigned min_mipmap_level, unsigned max_mipmap_level, unsigned flags, hipArray_Format format,
       unsigned num_channels]
  hipResourceViewDesc:
    fields:
      [hipResourceViewFormat format, size_t width, size_t height, size_t depth, unsigned firstMipmapLevel,
       unsigned lastMipmapLevel, unsigned firstLayer, unsigned lastLayer]
  HIP_RESOURCE_VIEW_DESC:
    tag: HIP_RESOURCE_VIEW_DESC_st
    fields:
      [HIPresourceViewFormat format, size_t width, size_t height, size_t depth, unsigned firstMipmapLevel,
       unsigned lastMipmapLevel, unsigned firstLayer, unsigned lastLayer, "unsigned reserved[16]"]
  textureReference:
    fields:
      [int normalized, hipTextureReadMode readMode, hipTextureFilterMode filterMode,
       "hipTextureAddressMode addressMode[3]", hipChannelFormatDesc channelDesc, int sRGB, unsigned maxAnisotropy,
       hipTextureFilterMode mipmapFilterMode, float mipmapLevelBias, float minMipmapLevelClamp,
       float maxMipmapLevelClamp, hipTextureObject_t textureObject, int numChannels, hipArray_Format format]
  surfaceReference:
    fields: [hipSurfaceObject_t surfaceObject]
  hipStreamBatchMemOpParams:
    tag: hipStreamBatchMemOpParams_union
    union: true
    fields:
      - hipStreamBatchMemOpType operation
      - >-
        struct hipStreamMemOpWaitValueParams_t { hipStreamBatchMemOpType operation; hipDeviceptr_t address;
        __extension__ union { uint32_t value; uint64_t value64; }; unsigned flags; hipDeviceptr_t alias; } waitValue
      - >-
        struct hipStreamMemOpWriteValueParams_t { hipStreamBatchMemOpType operation; hipDeviceptr_t address;
        __extension__ union { uint32_t value; uint64_t value64; }; unsigned flags; hipDeviceptr_t alias; } writeValue
      - >-
        struct hipStreamMemOpFlushRemoteWritesParams_t { hipStreamBatchMemOpType operation; unsigned flags;
        } flushRemoteWrites
      - struct hipStreamMemOpMemoryBarrierParams_t { hipStreamBatchMemOpType operation; unsigned flags; } memoryBarrier
      - uint64_t pad[6]
  hipBatchMemOpNodeParams:
    fields: [hipCtx_t ctx, unsigned count, hipStreamBatchMemOpParams* paramArray, unsigned flags]
  hipExternalMemoryHandleDesc:
    tag: hipExternalMemoryHandleDesc_st
    fields:
      - hipExternalMemoryHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciBufObject; } handle
      - unsigned long long size
      - unsigned flags
      - unsigned reserved[16]
  hipExternalMemoryBufferDesc:
    tag: hipExternalMemoryBufferDesc_st
    fields: [unsigned long long offset, unsigned long long size, unsigned flags, "unsigned reserved[16]"]
  hipExternalMemoryMipmappedArrayDesc:
    tag: hipExternalMemoryMipmappedArrayDesc_st
    fields:
      [unsigned long long offset, hipChannelFormatDesc formatDesc, hipExtent extent, unsigned flags, unsigned numLevels]
  hipExternalSemaphoreHandleDesc:
    tag: hipExternalSemaphoreHandleDesc_st
    fields:
      - hipExternalSemaphoreHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* NvSciSyncObj; } handle
      - unsigned flags
      - unsigned reserved[16]
  hipExternalSemaphoreSignalParams:
    tag: hipExternalSemaphoreSignalParams_st
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; } keyedMutex; unsigned reserved[12]; } params
      - unsigned flags
      - unsigned reserved[16]
  hipExternalSemaphoreWaitParams:
    tag: hipExternalSemaphoreWaitParams_st
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; unsigned timeoutMs; } keyedMutex; unsigned reserved[10]; } params
      - unsigned flags
      - unsigned reserved[16]
  hipExternalSemaphoreSignalNodeParams:
    fields:
      [hipExternalSemaphore_t* extSemArray, const hipExternalSemaphoreSignalParams* paramsArray, unsigned numExtSems]
  hipExternalSemaphoreWaitNodeParams:
    fields:
      [hipExternalSemaphore_t* extSemArray, const hipExternalSemaphoreWaitParams* paramsArray, unsigned numExtSems]
  hipArrayMapInfo:
    fields:
      - hipResourceType resourceType
      - union { hipMipmappedArray mipmap; hipArray_t array; } resource
      - hipArraySparseSubresourceType subresourceType
      - >-
        union { struct { unsigned level; unsigned layer; unsigned offsetX; unsigned offsetY; unsigned offsetZ;
        unsigned extentWidth; unsigned extentHeight; unsigned extentDepth; } sparseLevel; struct { unsigned layer;
        unsigned long long offset; unsigned long long size; } miptail; } subresource
      - hipMemOperationType memOperationType
      - hipMemHandleType memHandleType
      - union { hipMemGenericAllocationHandle_t memHandle; } memHandle
      - unsigned long long offset
      - unsigned deviceBitMask
      - unsigned flags
      - unsigned reserved[2]
  hipGraphEdgeData:
    fields: [unsigned char from_port, "unsigned char reserved[5]", unsigned char to_port, unsigned char type]
