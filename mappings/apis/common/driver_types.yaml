# The driver's constants and types, in CUDA's spelling.
--- !documented
format: 1

macros:
  CUDA_VERSION: 12090
  CUDAAPI: ""
  CUDA_CB: ""
  CU_STREAM_LEGACY: [((CUstream)0x1), GPURTC_STREAM_LEGACY]
  CU_STREAM_PER_THREAD: [((CUstream)0x2), GPURTC_STREAM_PER_THREAD]
  CU_DEVICE_CPU: [((CUdevice)-1), GPURTC_ORDINAL_CPU]
  CU_DEVICE_INVALID: [((CUdevice)-2), GPURTC_ORDINAL_INVALID]
  CU_LAUNCH_PARAM_END: ((void*)0x00)
  CU_LAUNCH_PARAM_BUFFER_POINTER: [((void*)0x01), GPURTC_LAUNCH_KEY_BUFFER_POINTER]
  CU_LAUNCH_PARAM_BUFFER_SIZE: [((void*)0x02), GPURTC_LAUNCH_KEY_BUFFER_SIZE]
  CU_MEMHOSTALLOC_PORTABLE: [0x01, GPURTC_HOST_PORTABLE]
  CU_MEMHOSTALLOC_DEVICEMAP: [0x02, GPURTC_HOST_MAPPED]
  CU_MEMHOSTALLOC_WRITECOMBINED: [0x04, GPURTC_HOST_WRITE_COMBINED]
  CU_MEMHOSTREGISTER_PORTABLE: [0x01, GPURTC_HOST_PORTABLE]
  CU_MEMHOSTREGISTER_DEVICEMAP: [0x02, GPURTC_HOST_MAPPED]
  CU_MEMHOSTREGISTER_IOMEMORY: [0x04, GPURTC_HOST_IO_MEMORY]
  CU_MEMHOSTREGISTER_READ_ONLY: [0x08, GPURTC_HOST_READ_ONLY]

enums:
  CUmemcpySrcAccessOrder:
    tag: CUmemcpySrcAccessOrder_enum
    mirrors: gpurtcSourceOrder
    prefix: CU_MEMCPY_SRC_ACCESS_ORDER_
    values: {INVALID: 0, STREAM: 1, DURING_API_CALL: 2, ANY: 3}
  CUctx_flags:
    tag: CUctx_flags_enum
    mirrors: gpurtcContextFlags
    prefix: CU_CTX_
    values:
      {SCHED_AUTO: 0, SCHED_SPIN: 1, SCHED_YIELD: 2, SCHED_BLOCKING_SYNC: 4, BLOCKING_SYNC: 4,
       SCHED_MASK: 7, MAP_HOST: 8, LMEM_RESIZE_TO_MAX: 16, COREDUMP_ENABLE: 32,
       USER_COREDUMP_ENABLE: 64, SYNC_MEMOPS: 128, FLAGS_MASK: 255}
  CUstream_flags:
    tag: CUstream_flags_enum
    mirrors: gpurtcStreamFlags
    prefix: CU_STREAM_
    values: {DEFAULT: 0, NON_BLOCKING: 1}
  CUstreamCaptureStatus:
    tag: CUstreamCaptureStatus_enum
    mirrors: gpurtcCaptureStatus
    prefix: CU_STREAM_CAPTURE_STATUS_
    values: {NONE: 0, ACTIVE: 1, INVALIDATED: 2}
  CUevent_flags:
    tag: CUevent_flags_enum
    mirrors: gpurtcEventFlags
    prefix: CU_EVENT_
    values: {DEFAULT: 0, BLOCKING_SYNC: 1, DISABLE_TIMING: 2, INTERPROCESS: 4}
  CUevent_record_flags:
    tag: CUevent_record_flags_enum
    mirrors: gpurtcEventUseFlags
    prefix: CU_EVENT_RECORD_
    values: {DEFAULT: 0, EXTERNAL: 1}
  CUevent_wait_flags:
    tag: CUevent_wait_flags_enum
    mirrors: gpurtcEventUseFlags
    prefix: CU_EVENT_WAIT_
    values: {DEFAULT: 0, EXTERNAL: 1}
  CUcomputemode:
    tag: CUcomputemode_enum
    prefix: CU_COMPUTEMODE_
    values: {DEFAULT: 0, PROHIBITED: 2, EXCLUSIVE_PROCESS: 3}
  CUlimit:
    tag: CUlimit_enum
    mirrors: gpurtcLimit
    prefix: CU_LIMIT_
    values:
      {STACK_SIZE: 0, PRINTF_FIFO_SIZE: 1, MALLOC_HEAP_SIZE: 2, DEV_RUNTIME_SYNC_DEPTH: 3,
       DEV_RUNTIME_PENDING_LAUNCH_COUNT: 4, MAX_L2_FETCH_GRANULARITY: 5,
       PERSISTING_L2_CACHE_SIZE: 6}
  CUfunc_cache:
    tag: CUfunc_cache_enum
    mirrors: gpurtcCachePreference
    prefix: CU_FUNC_CACHE_PREFER_
    values: {NONE: 0, SHARED: 1, L1: 2, EQUAL: 3}
  CUshared_carveout:
    tag: CUshared_carveout_enum
    prefix: CU_SHAREDMEM_CARVEOUT_
    values: {DEFAULT: -1, MAX_SHARED: 100, MAX_L1: 0}
  CUfunction_attribute:
    tag: CUfunction_attribute_enum
    mirrors: [gpurtcFunctionAttribute, gpurtcVendorFunctionAttribute]
    prefix: CU_FUNC_ATTRIBUTE_
    values:
      {MAX_THREADS_PER_BLOCK: 0, SHARED_SIZE_BYTES: [1, GPURTC_FUNCTION_STATIC_SHARED_SIZE],
       CONST_SIZE_BYTES: [2, GPURTC_FUNCTION_CONSTANT_SIZE], LOCAL_SIZE_BYTES: 3, NUM_REGS: [4, GPURTC_FUNCTION_REGISTERS],
       PTX_VERSION: [5, GPURTC_FUNCTION_PTX_VERSION], BINARY_VERSION: 6, CACHE_MODE_CA: 7,
       MAX_DYNAMIC_SHARED_SIZE_BYTES: 8, PREFERRED_SHARED_MEMORY_CARVEOUT: 9}
  CUoccupancy_flags:
    tag: CUoccupancy_flags_enum
    mirrors: gpurtcOccupancyFlags
    prefix: CU_OCCUPANCY_
    values: {DEFAULT: 0, DISABLE_CACHING_OVERRIDE: 1}
  CUmemorytype:
    tag: CUmemorytype_enum
    mirrors: gpurtcMemoryType
    prefix: CU_MEMORYTYPE_
    values: {HOST: 1, DEVICE: 2, ARRAY: 3, UNIFIED: 4}
  CUmemAttach_flags:
    tag: CUmemAttach_flags_enum
    mirrors: gpurtcAttachScope
    prefix: CU_MEM_ATTACH_
    values: {GLOBAL: 1, HOST: 2, SINGLE: 4}
  CUpointer_attribute:
    tag: CUpointer_attribute_enum
    mirrors: gpurtcPointerAttribute
    prefix: CU_POINTER_ATTRIBUTE_
    values:
      {CONTEXT: 1, MEMORY_TYPE: 2, DEVICE_POINTER: 3, HOST_POINTER: 4, SYNC_MEMOPS: 6, BUFFER_ID: 7,
       IS_MANAGED: 8, DEVICE_ORDINAL: 9, IS_LEGACY_CUDA_IPC_CAPABLE: 10, RANGE_START_ADDR: 11,
       RANGE_SIZE: 12, MAPPED: 13,
       ALLOWED_HANDLE_TYPES: 14, IS_GPU_DIRECT_RDMA_CAPABLE: 15, ACCESS_FLAGS: 16, MEMPOOL_HANDLE: 17}
  CUjit_option:
    tag: CUjit_option_enum
    mirrors: gpurtcJitOption
    prefix: CU_JIT_
    values:
      {MAX_REGISTERS: 0, THREADS_PER_BLOCK: 1, WALL_TIME: 2, INFO_LOG_BUFFER: 3,
       INFO_LOG_BUFFER_SIZE_BYTES: 4, ERROR_LOG_BUFFER: 5, ERROR_LOG_BUFFER_SIZE_BYTES: 6,
       OPTIMIZATION_LEVEL: 7, TARGET_FROM_CUCONTEXT: 8, TARGET: 9, FALLBACK_STRATEGY: 10,
       GENERATE_DEBUG_INFO: 11, LOG_VERBOSE: 12, GENERATE_LINE_INFO: 13, CACHE_MODE: 14}
  CUjitInputType:
    tag: CUjitInputType_enum
    mirrors: gpurtcDriverInput
    prefix: CU_JIT_INPUT_
    values: {CUBIN: [0, GPURTC_DRIVER_INPUT_MACHINE_CODE], PTX: 1, FATBINARY: 2, OBJECT: 3, LIBRARY: 4, NVVM: 5}
  CUlibraryOption:
    tag: CUlibraryOption_enum
    prefix: CU_LIBRARY_
    values: {HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE: 0, BINARY_IS_PRESERVED: 1}
  CUmoduleLoadingMode:
    tag: CUmoduleLoadingMode_enum
    prefix: CU_MODULE_
    values: {EAGER_LOADING: 1, LAZY_LOADING: 2}
  CUlaunchAttributeID:
    tag: CUlaunchAttributeID_enum
    mirrors: gpurtcLaunchAttributeId
    prefix: CU_LAUNCH_ATTRIBUTE_
    values:
      {IGNORE: 0, ACCESS_POLICY_WINDOW: 1, COOPERATIVE: 2, SYNCHRONIZATION_POLICY: 3,
       CLUSTER_DIMENSION: 4, PROGRAMMATIC_STREAM_SERIALIZATION: 6, PRIORITY: 8,
       MEM_SYNC_DOMAIN: 10, PREFERRED_SHARED_MEMORY_CARVEOUT: 14}
  CUsynchronizationPolicy:
    tag: CUsynchronizationPolicy_enum
    mirrors: gpurtcSynchronizationPolicy
    prefix: CU_SYNC_POLICY_
    values: {AUTO: 1, SPIN: 2, YIELD: 3, BLOCKING_SYNC: 4}
  CUaccessProperty:
    tag: CUaccessProperty_enum
    prefix: CU_ACCESS_PROPERTY_
    values: {NORMAL: 0, STREAMING: 1, PERSISTING: 2}
  CUsharedconfig:
    tag: CUsharedconfig_enum
    mirrors: gpurtcBankSize
    prefix: CU_SHARED_MEM_CONFIG_
    values: {DEFAULT_BANK_SIZE: 0, FOUR_BYTE_BANK_SIZE: 1, EIGHT_BYTE_BANK_SIZE: 2}
  CUfunctionLoadingState:
    tag: CUfunctionLoadingState_enum
    prefix: CU_FUNCTION_LOADING_STATE_
    values: {UNLOADED: 0, LOADED: 1}
  CUdevice_P2PAttribute:
    tag: CUdevice_P2PAttribute_enum
    prefix: CU_DEVICE_P2P_ATTRIBUTE_
    values: {PERFORMANCE_RANK: 1, ACCESS_SUPPORTED: 2, NATIVE_ATOMIC_SUPPORTED: 3}
  CUmem_advise:
    tag: CUmem_advise_enum
    mirrors: gpurtcAdvice
    prefix: CU_MEM_ADVISE_
    values:
      {SET_READ_MOSTLY: 1, UNSET_READ_MOSTLY: 2, SET_PREFERRED_LOCATION: 3,
       UNSET_PREFERRED_LOCATION: 4, SET_ACCESSED_BY: 5, UNSET_ACCESSED_BY: 6}
  CUmem_range_attribute:
    tag: CUmem_range_attribute_enum
    mirrors: gpurtcRangeAttribute
    prefix: CU_MEM_RANGE_ATTRIBUTE_
    values:
      {READ_MOSTLY: 1, PREFERRED_LOCATION: 2, ACCESSED_BY: 3, LAST_PREFETCH_LOCATION: 4,
       PREFERRED_LOCATION_TYPE: 5, PREFERRED_LOCATION_ID: 6, LAST_PREFETCH_LOCATION_TYPE: 7,
       LAST_PREFETCH_LOCATION_ID: 8}
  CUjit_target:
    tag: CUjit_target_enum
    prefix: CU_TARGET_COMPUTE_
    values:
      {"75": 75, "80": 80, "86": 86, "87": 87, "89": 89, "90": 90, "100": 100, "103": 103, "110": 110,
       "120": 120, "121": 121}
  CUdriverProcAddress_flags:
    tag: CUdriverProcAddress_flags_enum
    mirrors: gpurtcLookupFlags
    prefix: CU_GET_PROC_ADDRESS_
    values: {DEFAULT: 0, LEGACY_STREAM: 1, PER_THREAD_DEFAULT_STREAM: 2}
  CUdriverProcAddressQueryResult:
    tag: CUdriverProcAddressQueryResult_enum
    mirrors: gpurtcLookupResult
    prefix: CU_GET_PROC_ADDRESS_
    values: {SUCCESS: 0, SYMBOL_NOT_FOUND: 1, VERSION_NOT_SUFFICIENT: 2}

types:
  cuuint32_t: uint32_t
  cuuint64_t: uint64_t
  CUdevice: int
  CUdeviceptr: unsigned long long
  CUcontext: struct CUctx_st*
  CUgreenCtx: struct CUgreenCtx_st*
  CUmodule: struct CUmod_st*
  CUfunction: struct CUfunc_st*
  CUlibrary: struct CUlib_st*
  CUkernel: struct CUkern_st*
  CUlinkState: struct CUlinkState_st*
  CUarray: struct CUarray_st*
  CUstream: struct CUstream_st*
  CUevent: struct CUevent_st*
  CUexecAffinityParam: struct CUexecAffinityParam_st
  CUctxCigParam: struct CUctxCigParam_st
  CUhostFn: void (*)(void* data)
  CUstreamCallback: void (*)(CUstream stream, CUresult status, void* data)
  CUoccupancyB2DSize: size_t (*)(int threads)

structs:
  CUmemcpyAttributes:
    tag: CUmemcpyAttributes_st
    mirrors: {gpurtcCopyAttributes: {source_order: srcAccessOrder, hints: [], flags: flags}}
    fields: [CUmemcpySrcAccessOrder srcAccessOrder, CUmemLocation srcLocHint, CUmemLocation dstLocHint, unsigned flags]
  CUuuid:
    tag: CUuuid_st
    guard: CU_UUID_HAS_BEEN_DEFINED
    fields: ["char bytes[16]"]
  CUctxCreateParams:
    tag: CUctxCreateParams_st
    fields: [CUexecAffinityParam* execAffinityParams, int numExecAffinityParams, CUctxCigParam* cigParams]
  CUDA_MEMCPY2D:
    tag: CUDA_MEMCPY2D_st
    mirrors:
      gpurtcRectangleCopy:
        {from.x: srcXInBytes, from.y: srcY, from.memory_type: srcMemoryType, from.host: srcHost,
         from.device: srcDevice, from.array: srcArray, from.pitch: srcPitch, to.x: dstXInBytes, to.y: dstY,
         to.memory_type: dstMemoryType, to.host: dstHost, to.device: dstDevice, to.array: dstArray,
         to.pitch: dstPitch, width: WidthInBytes, height: Height}
    fields:
      [size_t srcXInBytes, size_t srcY, CUmemorytype srcMemoryType, const void* srcHost,
       CUdeviceptr srcDevice, CUarray srcArray, size_t srcPitch,
       size_t dstXInBytes, size_t dstY, CUmemorytype dstMemoryType, void* dstHost,
       CUdeviceptr dstDevice, CUarray dstArray, size_t dstPitch,
       size_t WidthInBytes, size_t Height]
  CUDA_MEMCPY3D:
    tag: CUDA_MEMCPY3D_st
    mirrors:
      gpurtcBoxCopy:
        {from.x: srcXInBytes, from.y: srcY, from.z: srcZ, from.level: srcLOD, from.memory_type: srcMemoryType,
         from.host: srcHost, from.device: srcDevice, from.array: srcArray, from.reserved: reserved0,
         from.pitch: srcPitch, from.height: srcHeight, to.x: dstXInBytes, to.y: dstY, to.z: dstZ, to.level: dstLOD,
         to.memory_type: dstMemoryType, to.host: dstHost, to.device: dstDevice, to.array: dstArray,
         to.reserved: reserved1, to.pitch: dstPitch, to.height: dstHeight, width: WidthInBytes, height: Height,
         depth: Depth}
    fields:
      [size_t srcXInBytes, size_t srcY, size_t srcZ, size_t srcLOD, CUmemorytype srcMemoryType,
       const void* srcHost, CUdeviceptr srcDevice, CUarray srcArray, void* reserved0,
       size_t srcPitch, size_t srcHeight,
       size_t dstXInBytes, size_t dstY, size_t dstZ, size_t dstLOD, CUmemorytype dstMemoryType,
       void* dstHost, CUdeviceptr dstDevice, CUarray dstArray, void* reserved1,
       size_t dstPitch, size_t dstHeight,
       size_t WidthInBytes, size_t Height, size_t Depth]
  CUaccessPolicyWindow:
    tag: CUaccessPolicyWindow_st
    fields: [void* base_ptr, size_t num_bytes, float hitRatio, CUaccessProperty hitProp, CUaccessProperty missProp]
  CUlaunchAttributeValue:
    tag: CUlaunchAttributeValue_union
    union: true
    fields:
      ["char pad[64]", uint64_t alignment, int cooperative,
       int programmaticStreamSerializationAllowed, int priority, CUaccessPolicyWindow accessPolicyWindow,
       CUsynchronizationPolicy syncPolicy, "struct { unsigned x, y, z; } clusterDim",
       unsigned sharedMemCarveout]
  CUlaunchAttribute:
    tag: CUlaunchAttribute_st
    mirrors: {gpurtcLaunchAttribute: {id: id, value: value}}
    fields: [CUlaunchAttributeID id, "char pad[4]", CUlaunchAttributeValue value]
  CUlaunchConfig:
    tag: CUlaunchConfig_st
    fields:
      [unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
       unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes,
       CUstream hStream, CUlaunchAttribute* attrs, unsigned numAttrs]
