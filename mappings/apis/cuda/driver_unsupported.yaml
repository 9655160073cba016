# The functions of NVIDIA's driver that only report being unsupported, and the types that few other calls use. They are
# declared so that a program which names them on some paths builds.
--- !documented
format: 1

enums:
  CUevent_sched_flags:
    tag: CUevent_sched_flags_enum
    prefix: CU_EVENT_SCHED_
    values: {AUTO: 0, SPIN: 1, YIELD: 2, BLOCKING_SYNC: 4}
  CUstreamWaitValue_flags:
    tag: CUstreamWaitValue_flags_enum
    prefix: CU_STREAM_WAIT_VALUE_
    values: {GEQ: 0, EQ: 1, AND: 2, NOR: 3, FLUSH: 0x40000000}
  CUstreamWriteValue_flags:
    tag: CUstreamWriteValue_flags_enum
    prefix: CU_STREAM_WRITE_VALUE_
    values: {DEFAULT: 0, NO_MEMORY_BARRIER: 1}
  CUstreamBatchMemOpType:
    tag: CUstreamBatchMemOpType_enum
    prefix: CU_STREAM_MEM_OP_
    values:
      {WAIT_VALUE_32: 1, WRITE_VALUE_32: 2, WAIT_VALUE_64: 4, WRITE_VALUE_64: 5, BARRIER: 6, FLUSH_REMOTE_WRITES: 3}
  CUstreamMemoryBarrier_flags:
    tag: CUstreamMemoryBarrier_flags_enum
    prefix: CU_STREAM_MEMORY_BARRIER_TYPE_
    values: {SYS: 0, GPU: 1}
  CUasyncNotificationType:
    tag: CUasyncNotificationType_enum
    prefix: CU_ASYNC_NOTIFICATION_TYPE_OVER_
    values: {BUDGET: 1}
  CUjit_fallback:
    tag: CUjit_fallback_enum
    prefix: CU_PREFER_
    values: {PTX: 0, BINARY: 1}
  CUjit_cacheMode:
    tag: CUjit_cacheMode_enum
    prefix: CU_JIT_CACHE_OPTION_
    values: {NONE: 0, CG: 1, CA: 2}
  CUgraphicsRegisterFlags:
    tag: CUgraphicsRegisterFlags_enum
    prefix: CU_GRAPHICS_REGISTER_FLAGS_
    values: {NONE: 0, READ_ONLY: 1, WRITE_DISCARD: 2, SURFACE_LDST: 4, TEXTURE_GATHER: 8}
  CUgraphicsMapResourceFlags:
    tag: CUgraphicsMapResourceFlags_enum
    prefix: CU_GRAPHICS_MAP_RESOURCE_FLAGS_
    values: {NONE: 0, READ_ONLY: 1, WRITE_DISCARD: 2}
  CUarray_cubemap_face:
    tag: CUarray_cubemap_face_enum
    prefix: CU_CUBEMAP_FACE_
    values: {POSITIVE_X: 0, NEGATIVE_X: 1, POSITIVE_Y: 2, NEGATIVE_Y: 3, POSITIVE_Z: 4, NEGATIVE_Z: 5}
  CUgraphDependencyType:
    tag: CUgraphDependencyType_enum
    prefix: CU_GRAPH_DEPENDENCY_TYPE_
    values: {DEFAULT: 0, PROGRAMMATIC: 1}
  CUclusterSchedulingPolicy:
    tag: CUclusterSchedulingPolicy_enum
    prefix: CU_CLUSTER_SCHEDULING_POLICY_
    values: {DEFAULT: 0, SPREAD: 1, LOAD_BALANCING: 2}
  CUlaunchMemSyncDomain:
    tag: CUlaunchMemSyncDomain_enum
    prefix: CU_LAUNCH_MEM_SYNC_DOMAIN_
    values: {DEFAULT: 0, REMOTE: 1}
  CUcigDataType:
    tag: CUcigDataType_enum
    prefix: CIG_DATA_TYPE_
    values: {D3D12_COMMAND_QUEUE: 1, NV_BLOB: 2}
  CUexecAffinityType:
    tag: CUexecAffinityType_enum
    prefix: CU_EXEC_AFFINITY_TYPE_
    values: {SM_COUNT: 0, MAX: 1}
  CUresourceViewFormat:
    tag: CUresourceViewFormat_enum
    prefix: CU_RES_VIEW_FORMAT_
    values:
      {NONE: 0, UINT_1X8: 1, UINT_2X8: 2, UINT_4X8: 3, SINT_1X8: 4, SINT_2X8: 5, SINT_4X8: 6, UINT_1X16: 7,
       UINT_2X16: 8, UINT_4X16: 9, SINT_1X16: 10, SINT_2X16: 11, SINT_4X16: 12, UINT_1X32: 13, UINT_2X32: 14,
       UINT_4X32: 15, SINT_1X32: 16, SINT_2X32: 17, SINT_4X32: 18, FLOAT_1X16: 19, FLOAT_2X16: 20, FLOAT_4X16: 21,
       FLOAT_1X32: 22, FLOAT_2X32: 23, FLOAT_4X32: 24, UNSIGNED_BC1: 25, UNSIGNED_BC2: 26, UNSIGNED_BC3: 27,
       UNSIGNED_BC4: 28, SIGNED_BC4: 29, UNSIGNED_BC5: 30, SIGNED_BC5: 31, UNSIGNED_BC6H: 32, SIGNED_BC6H: 33,
       UNSIGNED_BC7: 34}
  CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    tag: CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS_enum
    prefix: CU_POINTER_ATTRIBUTE_ACCESS_FLAG_
    values: {NONE: 0, READ: 1, READWRITE: 3}
  CUexternalMemoryHandleType:
    tag: CUexternalMemoryHandleType_enum
    prefix: CU_EXTERNAL_MEMORY_HANDLE_TYPE_
    values:
      {OPAQUE_FD: 1, OPAQUE_WIN32: 2, OPAQUE_WIN32_KMT: 3, D3D12_HEAP: 4, D3D12_RESOURCE: 5, D3D11_RESOURCE: 6,
       D3D11_RESOURCE_KMT: 7, NVSCIBUF: 8}
  CUexternalSemaphoreHandleType:
    tag: CUexternalSemaphoreHandleType_enum
    prefix: CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_
    values:
      {OPAQUE_FD: 1, OPAQUE_WIN32: 2, OPAQUE_WIN32_KMT: 3, D3D12_FENCE: 4, D3D11_FENCE: 5, NVSCISYNC: 6,
       D3D11_KEYED_MUTEX: 7, D3D11_KEYED_MUTEX_KMT: 8, TIMELINE_SEMAPHORE_FD: 9, TIMELINE_SEMAPHORE_WIN32: 10}
  CUmemRangeHandleType:
    tag: CUmemRangeHandleType_enum
    prefix: CU_MEM_RANGE_HANDLE_TYPE_
    values: {DMA_BUF_FD: 1, MAX: 0x7fffffff}
  CUmemRangeFlags:
    tag: CUmemRangeFlags_enum
    prefix: CU_MEM_RANGE_FLAG_DMA_BUF_MAPPING_TYPE_
    values: {PCIE: 1}
  CUarraySparseSubresourceType:
    tag: CUarraySparseSubresourceType_enum
    prefix: CU_ARRAY_SPARSE_SUBRESOURCE_TYPE_
    values: {SPARSE_LEVEL: 0, MIPTAIL: 1}
  CUmemOperationType:
    tag: CUmemOperationType_enum
    prefix: CU_MEM_OPERATION_TYPE_
    values: {MAP: 1, UNMAP: 2}
  CUmemHandleType:
    tag: CUmemHandleType_enum
    prefix: CU_MEM_HANDLE_TYPE_
    values: {GENERIC: 0}
  CUmulticastGranularity_flags:
    tag: CUmulticastGranularity_flags_enum
    prefix: CU_MULTICAST_GRANULARITY_
    values: {MINIMUM: 0, RECOMMENDED: 1}
  CUmemcpyFlags:
    tag: CUmemcpyFlags_enum
    prefix: CU_MEMCPY_FLAG_
    values: {DEFAULT: 0, PREFER_OVERLAP_WITH_COMPUTE: 1}
  CUmemcpy3DOperandType:
    tag: CUmemcpy3DOperandType_enum
    prefix: CU_MEMCPY_OPERAND_TYPE_
    values: {POINTER: 1, ARRAY: 2, MAX: 0x7fffffff}
  CUflushGPUDirectRDMAWritesOptions:
    tag: CUflushGPUDirectRDMAWritesOptions_enum
    prefix: CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_
    values: {HOST: 1, MEMOPS: 2}
  CUGPUDirectRDMAWritesOrdering:
    tag: CUGPUDirectRDMAWritesOrdering_enum
    prefix: CU_GPU_DIRECT_RDMA_WRITES_ORDERING_
    values: {NONE: 0, OWNER: 100, ALL_DEVICES: 200}
  CUflushGPUDirectRDMAWritesScope:
    tag: CUflushGPUDirectRDMAWritesScope_enum
    prefix: CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_
    values: {OWNER: 100, ALL_DEVICES: 200}
  CUflushGPUDirectRDMAWritesTarget:
    tag: CUflushGPUDirectRDMAWritesTarget_enum
    prefix: CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TARGET_CURRENT_
    values: {CTX: 0}
  CUdeviceNumaConfig:
    tag: CUdeviceNumaConfig_enum
    prefix: CU_DEVICE_NUMA_CONFIG_
    values: {NONE: 0, NUMA_NODE: 1}
  CUprocessState:
    tag: CUprocessState_enum
    prefix: CU_PROCESS_STATE_
    values: {RUNNING: 0, LOCKED: 1, CHECKPOINTED: 2, FAILED: 3}
  CUmemDecompressAlgorithm:
    tag: CUmemDecompressAlgorithm_enum
    prefix: CU_MEM_DECOMPRESS_
    values: {UNSUPPORTED: 0, ALGORITHM_DEFLATE: 1, ALGORITHM_SNAPPY: 2, ALGORITHM_LZ4: 4}
  CUcoredumpSettings:
    tag: CUcoredumpSettings_enum
    prefix: CU_COREDUMP_
    values:
      {ENABLE_ON_EXCEPTION: 1, TRIGGER_HOST: 2, LIGHTWEIGHT: 3, ENABLE_USER_TRIGGER: 4, FILE: 5, PIPE: 6,
       GENERATION_FLAGS: 7, MAX: 8}
  CUCoredumpGenerationFlags:
    prefix: CU_COREDUMP_
    values:
      {DEFAULT_FLAGS: 0, SKIP_NONRELOCATED_ELF_IMAGES: 1, SKIP_GLOBAL_MEMORY: 2, SKIP_SHARED_MEMORY: 4,
       SKIP_LOCAL_MEMORY: 8, SKIP_ABORT: 16, SKIP_CONSTBANK_MEMORY: 32, LIGHTWEIGHT_FLAGS: 47}
  CUgreenCtxCreate_flags:
    tag: ''
    prefix: CU_GREEN_CTX_DEFAULT_
    values: {STREAM: 1}
  CUdevSmResourceSplit_flags:
    tag: ''
    prefix: CU_DEV_SM_RESOURCE_SPLIT_
    values: {IGNORE_SM_COSCHEDULING: 1, MAX_POTENTIAL_CLUSTER_SIZE: 2}
  CUdevResourceType:
    tag: ''
    prefix: CU_DEV_RESOURCE_TYPE_
    values: {INVALID: 0, SM: 1}
  CUlogLevel:
    tag: CUlogLevel_enum
    prefix: CU_LOG_LEVEL_
    values: {ERROR: 0, WARNING: 1}

types:
  CUmipmappedArray: struct CUmipmappedArray_st*
  CUtexref: struct CUtexref_st*
  CUsurfref: struct CUsurfref_st*
  CUgraphicsResource: struct CUgraphicsResource_st*
  CUexternalMemory: struct CUextMemory_st*
  CUexternalSemaphore: struct CUextSemaphore_st*
  CUgraphDeviceNode: struct CUgraphDeviceUpdatableNode_st*
  CUasyncCallbackHandle: struct CUasyncCallbackEntry_st*
  CUasyncCallback: void (*)(CUasyncNotificationInfo*, void*, CUasyncCallbackHandle)
  CUdevResourceDesc: struct CUdevResourceDesc_st*
  CUlogsCallbackHandle: struct CUlogsCallbackEntry_st*
  CUlogsCallback: void (*)(void*, CUlogLevel, char*, size_t)
  CUlogIterator: unsigned

structs:
  CUmemFabricHandle:
    tag: CUmemFabricHandle_st
    fields: ["unsigned char data[64]"]
  CUstreamBatchMemOpParams:
    tag: CUstreamBatchMemOpParams_union
    union: true
    fields:
      - CUstreamBatchMemOpType operation
      - >-
        struct CUstreamMemOpWaitValueParams_st { CUstreamBatchMemOpType operation; CUdeviceptr address;
        __extension__ union { cuuint32_t value; cuuint64_t value64; }; unsigned flags; CUdeviceptr alias; } waitValue
      - >-
        struct CUstreamMemOpWriteValueParams_st { CUstreamBatchMemOpType operation; CUdeviceptr address;
        __extension__ union { cuuint32_t value; cuuint64_t value64; }; unsigned flags; CUdeviceptr alias; } writeValue
      - >-
        struct CUstreamMemOpFlushRemoteWritesParams_st { CUstreamBatchMemOpType operation; unsigned flags;
        } flushRemoteWrites
      - struct CUstreamMemOpMemoryBarrierParams_st { CUstreamBatchMemOpType operation; unsigned flags; } memoryBarrier
      - cuuint64_t pad[6]
  CUDA_BATCH_MEM_OP_NODE_PARAMS:
    tag: CUDA_BATCH_MEM_OP_NODE_PARAMS_v1_st
    fields: [CUcontext ctx, unsigned count, CUstreamBatchMemOpParams* paramArray, unsigned flags]
  CUDA_BATCH_MEM_OP_NODE_PARAMS_v2:
    tag: CUDA_BATCH_MEM_OP_NODE_PARAMS_v2_st
    fields: [CUcontext ctx, unsigned count, CUstreamBatchMemOpParams* paramArray, unsigned flags]
  CUasyncNotificationInfo:
    tag: CUasyncNotificationInfo_st
    fields:
      - CUasyncNotificationType type
      - union { struct { unsigned long long bytesOverBudget; } overBudget; } info
  CUdevprop:
    tag: CUdevprop_st
    fields:
      [int maxThreadsPerBlock, "int maxThreadsDim[3]", "int maxGridSize[3]", int sharedMemPerBlock,
       int totalConstantMemory, int SIMDWidth, int memPitch, int regsPerBlock, int clockRate, int textureAlign]
  CUDA_KERNEL_NODE_PARAMS_v3:
    tag: CUDA_KERNEL_NODE_PARAMS_v3_st
    fields:
      [CUfunction func, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
       unsigned blockDimZ, unsigned sharedMemBytes, void** kernelParams, void** extra, CUkernel kern, CUcontext ctx]
  CUDA_HOST_NODE_PARAMS_v2:
    tag: CUDA_HOST_NODE_PARAMS_v2_st
    fields: [CUhostFn fn, void* userData]
  CUgraphEdgeData:
    tag: CUgraphEdgeData_st
    fields: [unsigned char from_port, unsigned char to_port, unsigned char type, "unsigned char reserved[5]"]
  CUlaunchMemSyncDomainMap:
    tag: CUlaunchMemSyncDomainMap_st
    fields: [unsigned char default_, unsigned char remote]
  CUexecAffinitySmCount:
    tag: CUexecAffinitySmCount_st
    fields: [unsigned val]
  CUexecAffinityParam:
    tag: CUexecAffinityParam_st
    fields:
      - CUexecAffinityType type
      - union { CUexecAffinitySmCount smCount; } param
  CUctxCigParam:
    tag: CUctxCigParam_st
    fields: [CUcigDataType sharedDataType, void* sharedData]
  CUlibraryHostUniversalFunctionAndDataTable:
    tag: CUlibraryHostUniversalFunctionAndDataTable_st
    fields: [void* functionTable, size_t functionWindowSize, void* dataTable, size_t dataWindowSize]
  CUDA_MEMCPY3D_PEER:
    tag: CUDA_MEMCPY3D_PEER_st
    fields:
      [size_t srcXInBytes, size_t srcY, size_t srcZ, size_t srcLOD, CUmemorytype srcMemoryType, const void* srcHost,
       CUdeviceptr srcDevice, CUarray srcArray, CUcontext srcContext, size_t srcPitch, size_t srcHeight,
       size_t dstXInBytes, size_t dstY, size_t dstZ, size_t dstLOD, CUmemorytype dstMemoryType, void* dstHost,
       CUdeviceptr dstDevice, CUarray dstArray, CUcontext dstContext, size_t dstPitch, size_t dstHeight,
       size_t WidthInBytes, size_t Height, size_t Depth]
  CUDA_ARRAY_SPARSE_PROPERTIES:
    tag: CUDA_ARRAY_SPARSE_PROPERTIES_st
    fields:
      - struct { unsigned width; unsigned height; unsigned depth; } tileExtent
      - unsigned miptailFirstLevel
      - unsigned long long miptailSize
      - unsigned flags
      - unsigned reserved[4]
  CUDA_ARRAY_MEMORY_REQUIREMENTS:
    tag: CUDA_ARRAY_MEMORY_REQUIREMENTS_st
    fields: [size_t size, size_t alignment, "unsigned reserved[4]"]
  CUDA_RESOURCE_VIEW_DESC:
    tag: CUDA_RESOURCE_VIEW_DESC_st
    fields:
      [CUresourceViewFormat format, size_t width, size_t height, size_t depth, unsigned firstMipmapLevel,
       unsigned lastMipmapLevel, unsigned firstLayer, unsigned lastLayer, "unsigned reserved[16]"]
  CUDA_POINTER_ATTRIBUTE_P2P_TOKENS:
    tag: CUDA_POINTER_ATTRIBUTE_P2P_TOKENS_st
    fields: [unsigned long long p2pToken, unsigned vaSpaceToken]
  CUDA_LAUNCH_PARAMS:
    tag: CUDA_LAUNCH_PARAMS_st
    fields:
      [CUfunction function, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ, unsigned blockDimX,
       unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes, CUstream hStream, void** kernelParams]
  CUDA_EXTERNAL_MEMORY_HANDLE_DESC:
    tag: CUDA_EXTERNAL_MEMORY_HANDLE_DESC_st
    fields:
      - CUexternalMemoryHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciBufObject; } handle
      - unsigned long long size
      - unsigned flags
      - unsigned reserved[16]
  CUDA_EXTERNAL_MEMORY_BUFFER_DESC:
    tag: CUDA_EXTERNAL_MEMORY_BUFFER_DESC_st
    fields: [unsigned long long offset, unsigned long long size, unsigned flags, "unsigned reserved[16]"]
  CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC:
    tag: CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC_st
    fields: [unsigned long long offset, CUDA_ARRAY3D_DESCRIPTOR arrayDesc, unsigned numLevels, "unsigned reserved[16]"]
  CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC:
    tag: CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC_st
    fields:
      - CUexternalSemaphoreHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciSyncObj; } handle
      - unsigned flags
      - unsigned reserved[16]
  CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS:
    tag: CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_st
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; } keyedMutex; unsigned reserved[12]; } params
      - unsigned flags
      - unsigned reserved[16]
  CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS:
    tag: CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_st
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; unsigned timeoutMs; } keyedMutex; unsigned reserved[10]; } params
      - unsigned flags
      - unsigned reserved[16]
  CUDA_EXT_SEM_SIGNAL_NODE_PARAMS:
    tag: CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_st
    fields:
      [CUexternalSemaphore* extSemArray, const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS* paramsArray, unsigned numExtSems]
  CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2:
    tag: CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2_st
    fields:
      [CUexternalSemaphore* extSemArray, const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS* paramsArray, unsigned numExtSems]
  CUDA_EXT_SEM_WAIT_NODE_PARAMS:
    tag: CUDA_EXT_SEM_WAIT_NODE_PARAMS_st
    fields:
      [CUexternalSemaphore* extSemArray, const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS* paramsArray, unsigned numExtSems]
  CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2:
    tag: CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2_st
    fields:
      [CUexternalSemaphore* extSemArray, const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS* paramsArray, unsigned numExtSems]
  CUarrayMapInfo:
    tag: CUarrayMapInfo_st
    fields:
      - CUresourcetype resourceType
      - union { CUmipmappedArray mipmap; CUarray array; } resource
      - CUarraySparseSubresourceType subresourceType
      - >-
        union { struct { unsigned level; unsigned layer; unsigned offsetX; unsigned offsetY; unsigned offsetZ;
        unsigned extentWidth; unsigned extentHeight; unsigned extentDepth; } sparseLevel; struct { unsigned layer;
        unsigned long long offset; unsigned long long size; } miptail; } subresource
      - CUmemOperationType memOperationType
      - CUmemHandleType memHandleType
      - union { CUmemGenericAllocationHandle memHandle; } memHandle
      - unsigned long long offset
      - unsigned deviceBitMask
      - unsigned flags
      - unsigned reserved[2]
  CUmulticastObjectProp:
    tag: CUmulticastObjectProp_st
    fields: [unsigned numDevices, size_t size, unsigned long long handleTypes, unsigned long long flags]
  CUmemPoolPtrExportData:
    tag: CUmemPoolPtrExportData_st
    fields: ["unsigned char reserved[64]"]
  CUoffset3D:
    tag: CUoffset3D_st
    fields: [size_t x, size_t y, size_t z]
  CUextent3D:
    tag: CUextent3D_st
    fields: [size_t width, size_t height, size_t depth]
  CUmemcpy3DOperand:
    tag: CUmemcpy3DOperand_st
    fields:
      - CUmemcpy3DOperandType type
      - >-
        union { struct { CUdeviceptr ptr; size_t rowLength; size_t layerHeight; CUmemLocation locHint; } ptr; struct {
        CUarray array; CUoffset3D offset; } array; } op
  CUDA_MEMCPY3D_BATCH_OP:
    tag: CUDA_MEMCPY3D_BATCH_OP_st
    fields:
      [CUmemcpy3DOperand src, CUmemcpy3DOperand dst, CUextent3D extent, CUmemcpySrcAccessOrder srcAccessOrder,
       unsigned flags]
  CUDA_MEM_ALLOC_NODE_PARAMS_v2:
    tag: CUDA_MEM_ALLOC_NODE_PARAMS_v2_st
    fields:
      [CUmemPoolProps poolProps, const CUmemAccessDesc* accessDescs, size_t accessDescCount, size_t bytesize,
       CUdeviceptr dptr]
  CUcheckpointLockArgs:
    tag: CUcheckpointLockArgs_st
    fields: [unsigned timeoutMs, unsigned reserved0, "cuuint64_t reserved1[7]"]
  CUcheckpointCheckpointArgs:
    tag: CUcheckpointCheckpointArgs_st
    fields: ["cuuint64_t reserved[8]"]
  CUcheckpointRestoreArgs:
    tag: CUcheckpointRestoreArgs_st
  CUcheckpointUnlockArgs:
    tag: CUcheckpointUnlockArgs_st
    fields: ["cuuint64_t reserved[8]"]
  CUmemDecompressParams:
    tag: CUmemDecompressParams_st
    fields:
      [size_t srcNumBytes, size_t dstNumBytes, cuuint32_t* dstActBytes, const void* src, void* dst,
       CUmemDecompressAlgorithm algo, "unsigned char padding[20]"]
  CUdevSmResource:
    tag: CUdevSmResource_st
  CUdevResource:
    tag: CUdevResource_st
    fields:
      - CUdevResourceType type
      - unsigned char _internal_padding[92]
      - __extension__ union { CUdevSmResource sm; unsigned char _oversize[48]; }

unsupported:
  cuDeviceGetLuid: char*, unsigned*, CUdevice
  cuDeviceGetNvSciSyncAttributes: void*, CUdevice, int
  cuDeviceGetExecAffinitySupport: int*, CUexecAffinityType, CUdevice
  cuFlushGPUDirectRDMAWrites: CUflushGPUDirectRDMAWritesTarget, CUflushGPUDirectRDMAWritesScope
  cuDeviceGetProperties: CUdevprop*, CUdevice
  cuCtxGetExecAffinity: CUexecAffinityParam*, CUexecAffinityType
  cuCtxRecordEvent: CUcontext, CUevent
  cuCtxWaitEvent: CUcontext, CUevent
  cuModuleGetTexRef: CUtexref*, CUmodule, const char*
  cuModuleGetSurfRef: CUsurfref*, CUmodule, const char*
  cuLibraryGetUnifiedFunction: void**, CUlibrary, const char*
  cuDeviceRegisterAsyncNotification: CUdevice, CUasyncCallback, void*, CUasyncCallbackHandle*
  cuDeviceUnregisterAsyncNotification: CUdevice, CUasyncCallbackHandle
  cuMemcpy3DPeer: const CUDA_MEMCPY3D_PEER*
  cuMemcpy3DPeerAsync: const CUDA_MEMCPY3D_PEER*, CUstream
  cuArrayGetSparseProperties: CUDA_ARRAY_SPARSE_PROPERTIES*, CUarray
  cuMipmappedArrayGetSparseProperties: CUDA_ARRAY_SPARSE_PROPERTIES*, CUmipmappedArray
  cuArrayGetMemoryRequirements: CUDA_ARRAY_MEMORY_REQUIREMENTS*, CUarray, CUdevice
  cuMipmappedArrayGetMemoryRequirements: CUDA_ARRAY_MEMORY_REQUIREMENTS*, CUmipmappedArray, CUdevice
  cuArrayGetPlane: CUarray*, CUarray, unsigned
  cuMipmappedArrayCreate: CUmipmappedArray*, const CUDA_ARRAY3D_DESCRIPTOR*, unsigned
  cuMipmappedArrayGetLevel: CUarray*, CUmipmappedArray, unsigned
  cuMipmappedArrayDestroy: CUmipmappedArray
  cuMemGetHandleForAddressRange: void*, CUdeviceptr, size_t, CUmemRangeHandleType, unsigned long long
  cuMemBatchDecompressAsync: CUmemDecompressParams*, size_t, unsigned, size_t*, CUstream
  cuMemMapArrayAsync: CUarrayMapInfo*, unsigned, CUstream
  cuMemPoolExportToShareableHandle: void*, CUmemoryPool, CUmemAllocationHandleType, unsigned long long
  cuMemPoolImportFromShareableHandle: CUmemoryPool*, void*, CUmemAllocationHandleType, unsigned long long
  cuMemPoolExportPointer: CUmemPoolPtrExportData*, CUdeviceptr
  cuMemPoolImportPointer: CUdeviceptr*, CUmemoryPool, CUmemPoolPtrExportData*
  cuMulticastCreate: CUmemGenericAllocationHandle*, const CUmulticastObjectProp*
  cuMulticastAddDevice: CUmemGenericAllocationHandle, CUdevice
  cuMulticastBindMem:
    CUmemGenericAllocationHandle, size_t, CUmemGenericAllocationHandle, size_t, size_t, unsigned long long
  cuMulticastBindAddr: CUmemGenericAllocationHandle, size_t, CUdeviceptr, size_t, unsigned long long
  cuMulticastUnbind: CUmemGenericAllocationHandle, CUdevice, size_t, size_t
  cuMulticastGetGranularity: size_t*, const CUmulticastObjectProp*, CUmulticastGranularity_flags
  cuImportExternalMemory: CUexternalMemory*, const CUDA_EXTERNAL_MEMORY_HANDLE_DESC*
  cuExternalMemoryGetMappedBuffer: CUdeviceptr*, CUexternalMemory, const CUDA_EXTERNAL_MEMORY_BUFFER_DESC*
  cuExternalMemoryGetMappedMipmappedArray:
    CUmipmappedArray*, CUexternalMemory, const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC*
  cuDestroyExternalMemory: CUexternalMemory
  cuImportExternalSemaphore: CUexternalSemaphore*, const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC*
  cuSignalExternalSemaphoresAsync:
    const CUexternalSemaphore*, const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS*, unsigned, CUstream
  cuWaitExternalSemaphoresAsync:
    const CUexternalSemaphore*, const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS*, unsigned, CUstream
  cuDestroyExternalSemaphore: CUexternalSemaphore
  cuStreamWaitValue32_v2: CUstream, CUdeviceptr, cuuint32_t, unsigned
  cuStreamWaitValue64_v2: CUstream, CUdeviceptr, cuuint64_t, unsigned
  cuStreamWriteValue32_v2: CUstream, CUdeviceptr, cuuint32_t, unsigned
  cuStreamWriteValue64_v2: CUstream, CUdeviceptr, cuuint64_t, unsigned
  cuStreamBatchMemOp_v2: CUstream, unsigned, CUstreamBatchMemOpParams*, unsigned
  cuLaunchCooperativeKernelMultiDevice: CUDA_LAUNCH_PARAMS*, unsigned, unsigned
  cuFuncSetSharedSize: CUfunction, unsigned
  cuParamSetSize: CUfunction, unsigned
  cuParamSeti: CUfunction, int, unsigned
  cuParamSetf: CUfunction, int, float
  cuParamSetv: CUfunction, int, void*, unsigned
  cuLaunch: CUfunction
  cuLaunchGrid: CUfunction, int, int
  cuLaunchGridAsync: CUfunction, int, int, CUstream
  cuParamSetTexRef: CUfunction, int, CUtexref
  cuGraphAddExternalSemaphoresSignalNode:
    CUgraphNode*, CUgraph, const CUgraphNode*, size_t, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*
  cuGraphExternalSemaphoresSignalNodeGetParams: CUgraphNode, CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*
  cuGraphExternalSemaphoresSignalNodeSetParams: CUgraphNode, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*
  cuGraphAddExternalSemaphoresWaitNode:
    CUgraphNode*, CUgraph, const CUgraphNode*, size_t, const CUDA_EXT_SEM_WAIT_NODE_PARAMS*
  cuGraphExternalSemaphoresWaitNodeGetParams: CUgraphNode, CUDA_EXT_SEM_WAIT_NODE_PARAMS*
  cuGraphExternalSemaphoresWaitNodeSetParams: CUgraphNode, const CUDA_EXT_SEM_WAIT_NODE_PARAMS*
  cuGraphAddBatchMemOpNode: CUgraphNode*, CUgraph, const CUgraphNode*, size_t, const CUDA_BATCH_MEM_OP_NODE_PARAMS*
  cuGraphBatchMemOpNodeGetParams: CUgraphNode, CUDA_BATCH_MEM_OP_NODE_PARAMS*
  cuGraphBatchMemOpNodeSetParams: CUgraphNode, const CUDA_BATCH_MEM_OP_NODE_PARAMS*
  cuGraphExecBatchMemOpNodeSetParams: CUgraphExec, CUgraphNode, const CUDA_BATCH_MEM_OP_NODE_PARAMS*
  cuGraphExecExternalSemaphoresSignalNodeSetParams: CUgraphExec, CUgraphNode, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*
  cuGraphExecExternalSemaphoresWaitNodeSetParams: CUgraphExec, CUgraphNode, const CUDA_EXT_SEM_WAIT_NODE_PARAMS*
  cuOccupancyMaxPotentialClusterSize: int*, CUfunction, const CUlaunchConfig*
  cuOccupancyMaxActiveClusters: int*, CUfunction, const CUlaunchConfig*
  cuTexRefSetArray: CUtexref, CUarray, unsigned
  cuTexRefSetMipmappedArray: CUtexref, CUmipmappedArray, unsigned
  cuTexRefSetAddress_v2: size_t*, CUtexref, CUdeviceptr, size_t
  cuTexRefSetAddress2D_v3: CUtexref, const CUDA_ARRAY_DESCRIPTOR*, CUdeviceptr, size_t
  cuTexRefSetFormat: CUtexref, CUarray_format, int
  cuTexRefSetAddressMode: CUtexref, int, CUaddress_mode
  cuTexRefSetFilterMode: CUtexref, CUfilter_mode
  cuTexRefSetMipmapFilterMode: CUtexref, CUfilter_mode
  cuTexRefSetMipmapLevelBias: CUtexref, float
  cuTexRefSetMipmapLevelClamp: CUtexref, float, float
  cuTexRefSetMaxAnisotropy: CUtexref, unsigned
  cuTexRefSetBorderColor: CUtexref, float*
  cuTexRefSetFlags: CUtexref, unsigned
  cuTexRefGetAddress_v2: CUdeviceptr*, CUtexref
  cuTexRefGetArray: CUarray*, CUtexref
  cuTexRefGetMipmappedArray: CUmipmappedArray*, CUtexref
  cuTexRefGetAddressMode: CUaddress_mode*, CUtexref, int
  cuTexRefGetFilterMode: CUfilter_mode*, CUtexref
  cuTexRefGetFormat: CUarray_format*, int*, CUtexref
  cuTexRefGetMipmapFilterMode: CUfilter_mode*, CUtexref
  cuTexRefGetMipmapLevelBias: float*, CUtexref
  cuTexRefGetMipmapLevelClamp: float*, float*, CUtexref
  cuTexRefGetMaxAnisotropy: int*, CUtexref
  cuTexRefGetBorderColor: float*, CUtexref
  cuTexRefGetFlags: unsigned*, CUtexref
  cuTexRefCreate: CUtexref*
  cuTexRefDestroy: CUtexref
  cuSurfRefSetArray: CUsurfref, CUarray, unsigned
  cuSurfRefGetArray: CUarray*, CUsurfref
  cuTexObjectGetResourceViewDesc: CUDA_RESOURCE_VIEW_DESC*, CUtexObject
  cuGraphicsUnregisterResource: CUgraphicsResource
  cuGraphicsSubResourceGetMappedArray: CUarray*, CUgraphicsResource, unsigned, unsigned
  cuGraphicsResourceGetMappedMipmappedArray: CUmipmappedArray*, CUgraphicsResource
  cuGraphicsResourceGetMappedPointer_v2: CUdeviceptr*, size_t*, CUgraphicsResource
  cuGraphicsResourceSetMapFlags_v2: CUgraphicsResource, unsigned
  cuGraphicsMapResources: unsigned, CUgraphicsResource*, CUstream
  cuGraphicsUnmapResources: unsigned, CUgraphicsResource*, CUstream
  cuCoredumpGetAttribute: CUcoredumpSettings, void*, size_t*
  cuCoredumpGetAttributeGlobal: CUcoredumpSettings, void*, size_t*
  cuCoredumpSetAttribute: CUcoredumpSettings, void*, size_t*
  cuCoredumpSetAttributeGlobal: CUcoredumpSettings, void*, size_t*
  cuGreenCtxCreate: CUgreenCtx*, CUdevResourceDesc, CUdevice, unsigned
  cuGreenCtxDestroy: CUgreenCtx
  cuCtxFromGreenCtx: CUcontext*, CUgreenCtx
  cuDeviceGetDevResource: CUdevice, CUdevResource*, CUdevResourceType
  cuCtxGetDevResource: CUcontext, CUdevResource*, CUdevResourceType
  cuGreenCtxGetDevResource: CUgreenCtx, CUdevResource*, CUdevResourceType
  cuDevSmResourceSplitByCount: CUdevResource*, unsigned*, const CUdevResource*, CUdevResource*, unsigned, unsigned
  cuDevResourceGenerateDesc: CUdevResourceDesc*, CUdevResource*, unsigned
  cuGreenCtxRecordEvent: CUgreenCtx, CUevent
  cuGreenCtxWaitEvent: CUgreenCtx, CUevent
  cuStreamGetGreenCtx: CUstream, CUgreenCtx*
  cuGreenCtxStreamCreate: CUstream*, CUgreenCtx, unsigned, int
  cuLogsRegisterCallback: CUlogsCallback, void*, CUlogsCallbackHandle*
  cuLogsUnregisterCallback: CUlogsCallbackHandle
  cuLogsCurrent: CUlogIterator*, unsigned
  cuLogsDumpToFile: CUlogIterator*, const char*, unsigned
  cuLogsDumpToMemory: CUlogIterator*, char*, size_t*, unsigned
  cuCheckpointProcessGetRestoreThreadId: int, int*
  cuCheckpointProcessGetState: int, CUprocessState*
  cuCheckpointProcessLock: int, CUcheckpointLockArgs*
  cuCheckpointProcessCheckpoint: int, CUcheckpointCheckpointArgs*
  cuCheckpointProcessRestore: int, CUcheckpointRestoreArgs*
  cuCheckpointProcessUnlock: int, CUcheckpointUnlockArgs*
