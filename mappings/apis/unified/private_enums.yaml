# The numbers that the core accepts from the vendors' libraries. See private.yaml.
#
# A vendor's enum that `mirrors` one of these is passed on unchanged, and the
# build asserts that the two agree. A `partial` enum lists only the values that
# the core acts on. `decodes_to` names the driver's enum with the same members;
# the generator then writes DecodeNAME() and Encode() between the two.
--- !documented
format: 1

private_enums:
  # Entry points.
  gpurtcLookupFlags:
    prefix: GPURTC_LOOKUP_
    values: {DEFAULT: 0, LEGACY_STREAM: 1, PER_THREAD_DEFAULT_STREAM: 2}
  gpurtcLookupResult:
    prefix: GPURTC_LOOKUP_
    values: {SUCCESS: 0, SYMBOL_NOT_FOUND: 1, VERSION_NOT_SUFFICIENT: 2}

  # Contexts.
  gpurtcContextFlags:
    prefix: GPURTC_CONTEXT_
    partial: true
    values: {SCHED_MASK: 7, FLAGS_MASK: 255}
  gpurtcLimit:
    prefix: GPURTC_LIMIT_
    decodes_to: Limit
    values:
      {STACK_SIZE: 0, PRINTF_FIFO_SIZE: 1, MALLOC_HEAP_SIZE: 2, SYNC_DEPTH: 3, PENDING_LAUNCH_COUNT: 4,
       L2_FETCH_GRANULARITY: 5, PERSISTING_L2_CACHE_SIZE: 6}
  gpurtcCachePreference:
    prefix: GPURTC_CACHE_
    decodes_to: driver::CachePreference
    values: {NONE: 0, SHARED: 1, L1: 2, EQUAL: 3}
  gpurtcBankSize:
    prefix: GPURTC_BANK_
    values: {DEFAULT: 0, FOUR_BYTE: 1, EIGHT_BYTE: 2}

  # Streams and events.
  gpurtcDefaultStream:
    prefix: GPURTC_STREAM_
    values: {LEGACY: 1, PER_THREAD: 2}
  gpurtcSynchronizationPolicy:
    prefix: GPURTC_SYNC_
    values: {AUTO: 1, SPIN: 2, YIELD: 3, BLOCKING_SYNC: 4}
  gpurtcEventFlags:
    prefix: GPURTC_EVENT_
    values: {DEFAULT: 0, BLOCKING_SYNC: 1, DISABLE_TIMING: 2, INTERPROCESS: 4}
  gpurtcEventUseFlags:
    prefix: GPURTC_EVENT_USE_
    values: {DEFAULT: 0, EXTERNAL: 1}

  # Memory.
  gpurtcCopyDirection:
    prefix: GPURTC_COPY_
    decodes_to: driver::CopyDirection
    unknown_is: invalid_copy_direction
    values: {HOST_TO_HOST: 0, TO_DEVICE: 1, TO_HOST: 2, DEVICE_TO_DEVICE: 3, ANY: 4}
  gpurtcMemoryType:
    prefix: GPURTC_MEMORY_
    decodes_to: driver::MemoryType
    values: {HOST: 1, DEVICE: 2, ARRAY: 3, UNIFIED: 4}
  gpurtcSourceOrder:
    prefix: GPURTC_SOURCE_ORDER_
    values: {INVALID: 0, STREAM: 1, DURING_API_CALL: 2, ANY: 3}
  gpurtcPointerType:
    prefix: GPURTC_POINTS_TO_
    values: {UNREGISTERED: 0, HOST: 1, DEVICE: 2, MANAGED: 3}
  gpurtcPointerAttribute:
    prefix: GPURTC_POINTER_
    values:
      {CONTEXT: 1, MEMORY_TYPE: 2, DEVICE_POINTER: 3, HOST_POINTER: 4, SYNC_MEMOPS: 6, BUFFER_ID: 7, IS_MANAGED: 8,
       DEVICE_ORDINAL: 9, IPC_CAPABLE: 10, RANGE_START: 11, RANGE_SIZE: 12, MAPPED: 13, HANDLE_TYPES: 14,
       RDMA_CAPABLE: 15, ACCESS_FLAGS: 16, POOL: 17}
  gpurtcHostMemoryFlags:
    prefix: GPURTC_HOST_
    values: {PORTABLE: 1, MAPPED: 2, WRITE_COMBINED: 4, IO_MEMORY: 4, READ_ONLY: 8}
  gpurtcAttachScope:
    prefix: GPURTC_ATTACH_
    values: {GLOBAL: 1, HOST: 2, SINGLE: 4}
  gpurtcDeviceNumber:
    prefix: GPURTC_ORDINAL_
    values: {CPU: -1, INVALID: -2}
  gpurtcLocationType:
    prefix: GPURTC_LOCATION_
    decodes_to: driver::LocationType
    values: {NONE: 0, DEVICE: 1, HOST: 2, HOST_NUMA: 3, HOST_NUMA_CURRENT: 4}
  gpurtcAccessFlags:
    prefix: GPURTC_ACCESS_
    decodes_to: driver::Access
    values: {NONE: 0, READ: 1, READ_WRITE: 3}
  gpurtcAdvice:
    prefix: GPURTC_ADVICE_
    decodes_to: driver::Advice
    values:
      {SET_READ_MOSTLY: 1, UNSET_READ_MOSTLY: 2, SET_PREFERRED_LOCATION: 3, UNSET_PREFERRED_LOCATION: 4,
       SET_ACCESSED_BY: 5, UNSET_ACCESSED_BY: 6, SET_COARSE_GRAIN: 100, UNSET_COARSE_GRAIN: 101}
  gpurtcRangeAttribute:
    prefix: GPURTC_RANGE_
    values:
      {READ_MOSTLY: 1, PREFERRED_LOCATION: 2, ACCESSED_BY: 3, PREFETCH_LOCATION: 4, PREFERRED_LOCATION_TYPE: 5,
       PREFERRED_LOCATION_ID: 6, PREFETCH_LOCATION_TYPE: 7, PREFETCH_LOCATION_ID: 8, COHERENCY_MODE: 100}
  gpurtcGrain:
    prefix: GPURTC_GRAIN_
    decodes_to: driver::Grain
    values: {FINE: 0, COARSE: 1, INDETERMINATE: 2}
  gpurtcAllocationType:
    prefix: GPURTC_ALLOCATION_
    values: {INVALID: 0, PINNED: 1, MANAGED: 2}
  gpurtcHandleType:
    prefix: GPURTC_HANDLE_
    partial: true
    values: {NONE: 0, FILE_DESCRIPTOR: 1, FABRIC: 8}
  gpurtcPoolAttribute:
    prefix: GPURTC_POOL_
    decodes_to: driver::PoolAttribute
    values:
      {FOLLOW_EVENT_DEPENDENCIES: 1, ALLOW_OPPORTUNISTIC: 2, ALLOW_INTERNAL_DEPENDENCIES: 3, RELEASE_THRESHOLD: 4,
       RESERVED_MEM_CURRENT: 5, RESERVED_MEM_HIGH: 6, USED_MEM_CURRENT: 7, USED_MEM_HIGH: 8}
  gpurtcGranularity:
    prefix: GPURTC_GRANULARITY_
    values: {MINIMUM: 0, RECOMMENDED: 1}
  gpurtcImportFlags:
    prefix: GPURTC_IMPORT_
    values: {LAZY_ENABLE_PEER_ACCESS: 1}

  # Arrays and textures.
  gpurtcArrayFlags:
    prefix: GPURTC_ARRAY_
    values: {LAYERED: 1, SURFACE: 2, CUBEMAP: 4, GATHER: 8}
  gpurtcArrayFormat:
    prefix: GPURTC_FORMAT_
    values:
      {UNSIGNED_INT8: 1, UNSIGNED_INT16: 2, UNSIGNED_INT32: 3, SIGNED_INT8: 8, SIGNED_INT16: 9, SIGNED_INT32: 10,
       HALF: 16, FLOAT: 32}
  gpurtcChannelKind:
    prefix: GPURTC_CHANNEL_
    decodes_to: driver::ChannelKind
    values: {SIGNED: 0, UNSIGNED: 1, FLOAT: 2, NONE: 3}
  gpurtcResourceType:
    prefix: GPURTC_RESOURCE_
    values: {ARRAY: 0, LINEAR: 2, PITCH_2D: 3}
  gpurtcAddressMode:
    prefix: GPURTC_ADDRESS_
    decodes_to: driver::AddressMode
    values: {WRAP: 0, CLAMP: 1, MIRROR: 2, BORDER: 3}
  gpurtcFilterMode:
    prefix: GPURTC_FILTER_
    values: {POINT: 0, LINEAR: 1}

  # Loading, linking and launching.
  gpurtcJitOption:
    prefix: GPURTC_JIT_
    partial: true
    values:
      {WALL_TIME: 2, INFO_LOG_BUFFER: 3, INFO_LOG_BUFFER_SIZE: 4, ERROR_LOG_BUFFER: 5, ERROR_LOG_BUFFER_SIZE: 6,
       GLOBAL_SYMBOL_COUNT: 19, LAST: 34, IR_TO_ISA_OPT: 10000, IR_TO_ISA_OPT_COUNT: 10001}
  gpurtcDriverInput:
    prefix: GPURTC_DRIVER_INPUT_
    values: {MACHINE_CODE: 0, PTX: 1, FATBINARY: 2, OBJECT: 3, LIBRARY: 4, NVVM: 5}
  gpurtcJitLinkInput:
    prefix: GPURTC_JIT_LINK_
    values: {NONE: 0, BINARY: 1, ASSEMBLY: 2, LTOIR: 3, FATBIN: 4, OBJECT: 5, LIBRARY: 6, ANY: 10}
  gpurtcVendorFunctionAttribute:
    prefix: GPURTC_FUNCTION_
    values:
      {PTX_VERSION: 5, BINARY_VERSION: 6, CACHE_MODE: 7, CARVEOUT: 9, CLUSTER_SIZE_MUST_BE_SET: 10,
       REQUIRED_CLUSTER_WIDTH: 11, REQUIRED_CLUSTER_HEIGHT: 12, REQUIRED_CLUSTER_DEPTH: 13,
       NON_PORTABLE_CLUSTER_SIZE: 14, CLUSTER_SCHEDULING_POLICY: 15}
  gpurtcOccupancyFlags:
    prefix: GPURTC_OCCUPANCY_
    values: {DEFAULT: 0, DISABLE_CACHING_OVERRIDE: 1}
  gpurtcLaunchKey:
    prefix: GPURTC_LAUNCH_KEY_
    values: {BUFFER_POINTER: 1, BUFFER_SIZE: 2}
  gpurtcLaunchAttributeId:
    prefix: GPURTC_LAUNCH_
    partial: true
    values:
      {ACCESS_POLICY_WINDOW: 1, COOPERATIVE: 2, SYNCHRONIZATION_POLICY: 3, CLUSTER_DIMENSION: 4, PROGRAMMATIC_EVENT: 7,
       PRIORITY: 8, MEM_SYNC_DOMAIN_MAP: 9, MEM_SYNC_DOMAIN: 10, PREFERRED_CLUSTER_DIMENSION: 11, COMPLETION_EVENT: 12,
       DEVICE_UPDATABLE: 13, LAST: 16}

  # Capture and graphs.
  gpurtcCaptureMode:
    prefix: GPURTC_CAPTURE_
    decodes_to: driver::CaptureMode
    values: {GLOBAL: 0, THREAD_LOCAL: 1, RELAXED: 2}
  gpurtcCaptureStatus:
    prefix: GPURTC_CAPTURE_
    values: {NONE: 0, ACTIVE: 1, INVALIDATED: 2}
  gpurtcDependencyUpdate:
    prefix: GPURTC_DEPENDENCIES_
    values: {ADD: 0, SET: 1}
  gpurtcNodeType:
    prefix: GPURTC_NODE_TYPE_
    decodes_to: driver::NodeType
    values:
      {KERNEL: 0, MEMCPY: 1, MEMSET: 2, HOST: 3, GRAPH: 4, EMPTY: 5, WAIT_EVENT: 6, EVENT_RECORD: 7, MEM_ALLOC: 10,
       MEM_FREE: 11, CONDITIONAL: 13}
  gpurtcChildOwnership:
    prefix: GPURTC_CHILD_
    values: {CLONE: 0, MOVE: 1}
  gpurtcConditionalType:
    prefix: GPURTC_CONDITIONAL_
    decodes_to: driver::ConditionalType
    values: {IF: 0, WHILE: 1, SWITCH: 2}
  gpurtcConditionFlags:
    prefix: GPURTC_CONDITION_
    values: {ASSIGN_DEFAULT: 1}
  gpurtcGraphMemoryAttribute:
    prefix: GPURTC_GRAPH_
    decodes_to: driver::GraphMemoryAttribute
    values: {USED_MEM_CURRENT: 0, USED_MEM_HIGH: 1, RESERVED_MEM_CURRENT: 2, RESERVED_MEM_HIGH: 3}
  gpurtcInstantiateFlags:
    prefix: GPURTC_INSTANTIATE_
    values: {AUTO_FREE_ON_LAUNCH: 1, UPLOAD: 2, DEVICE_LAUNCH: 4, USE_NODE_PRIORITY: 8}
  gpurtcInstantiateResult:
    prefix: GPURTC_INSTANTIATE_
    values: {SUCCESS: 0, ERROR: 1}
  gpurtcUpdateResult:
    prefix: GPURTC_UPDATE_
    decodes_to: driver::UpdateResult
    values: {SUCCESS: 0, ERROR: 1, TOPOLOGY_CHANGED: 2, NODE_TYPE_CHANGED: 3, NOT_SUPPORTED: 6}
  gpurtcUserObjectFlags:
    prefix: GPURTC_USER_OBJECT_
    values: {NO_DESTRUCTOR_SYNC: 1}
  gpurtcRetainFlags:
    prefix: GPURTC_RETAIN_
    values: {MOVE: 1}
