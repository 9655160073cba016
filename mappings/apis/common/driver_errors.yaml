# The driver's codes. A list gives the unified errors that a code stands for.
format: 1
extends: !documented [common/error_descriptions.yaml]

result: !documented
  type: CUresult
  tag: cudaError_enum
  covers: [device]
  success: CUDA_SUCCESS
  prefix: CUDA_ERROR_
  codes:
    INVALID_VALUE:
      [1, invalid_value, invalid_launch, too_many_threads, launch_bound_exceeded, invalid_pitch, invalid_copy_direction,
       invalid_channel_format, invalid_filter, invalid_normalization]
    OUT_OF_MEMORY: [2, out_of_memory]
    NOT_INITIALIZED: [3, not_initialized]
    DEINITIALIZED: 4
    PROFILER_DISABLED: 5
    PROFILER_NOT_INITIALIZED: 6
    PROFILER_ALREADY_STARTED: 7
    PROFILER_ALREADY_STOPPED: 8
    STUB_LIBRARY: 34
    CALL_REQUIRES_NEWER_DRIVER: 36
    DEVICE_UNAVAILABLE: 46
    NO_DEVICE: [100, no_device, invalid_profile]
    INVALID_DEVICE: [101, invalid_device]
    DEVICE_NOT_LICENSED: 102
    INVALID_IMAGE: [200, invalid_image]
    INVALID_CONTEXT: [201, invalid_context]
    CONTEXT_ALREADY_CURRENT: 202
    MAP_FAILED: 205
    UNMAP_FAILED: 206
    ARRAY_IS_MAPPED: 207
    ALREADY_MAPPED: 208
    NO_BINARY_FOR_GPU: [209, no_binary_for_device]
    ALREADY_ACQUIRED: 210
    NOT_MAPPED: 211
    NOT_MAPPED_AS_ARRAY: 212
    NOT_MAPPED_AS_POINTER: 213
    ECC_UNCORRECTABLE: 214
    UNSUPPORTED_LIMIT: [215, unsupported_limit]
    CONTEXT_ALREADY_IN_USE: 216
    PEER_ACCESS_UNSUPPORTED: [217, peer_access_unsupported]
    INVALID_PTX: [218, invalid_ptx]
    INVALID_GRAPHICS_CONTEXT: 219
    NVLINK_UNCORRECTABLE: 220
    JIT_COMPILER_NOT_FOUND: 221
    UNSUPPORTED_PTX_VERSION: [222, unsupported_ptx_version]
    JIT_COMPILATION_DISABLED: 223
    UNSUPPORTED_EXEC_AFFINITY: 224
    UNSUPPORTED_DEVSIDE_SYNC: 225
    CONTAINED: 226
    INVALID_SOURCE: [300, link]
    FILE_NOT_FOUND: [301, file_not_found]
    SHARED_OBJECT_SYMBOL_NOT_FOUND: 302
    SHARED_OBJECT_INIT_FAILED: 303
    OPERATING_SYSTEM: 304
    INVALID_HANDLE: [400, invalid_handle, invalid_function]
    ILLEGAL_STATE: [401, illegal_state]
    LOSSY_QUERY: 402
    NOT_FOUND: [500, not_found, invalid_symbol]
    NOT_READY: [600, not_ready]
    ILLEGAL_ADDRESS: [700, illegal_address]
    LAUNCH_OUT_OF_RESOURCES: [701, launch_out_of_resources]
    LAUNCH_TIMEOUT: 702
    LAUNCH_INCOMPATIBLE_TEXTURING: 703
    PEER_ACCESS_ALREADY_ENABLED: 704
    PEER_ACCESS_NOT_ENABLED: [705, peer_access_not_enabled]
    PRIMARY_CONTEXT_ACTIVE: 708
    CONTEXT_IS_DESTROYED: [709, context_destroyed]
    ASSERT: [710, assert]
    TOO_MANY_PEERS: 711
    HOST_MEMORY_ALREADY_REGISTERED: [712, host_memory_already_registered]
    HOST_MEMORY_NOT_REGISTERED: [713, host_memory_not_registered]
    HARDWARE_STACK_ERROR: 714
    ILLEGAL_INSTRUCTION: 715
    MISALIGNED_ADDRESS: [716, misaligned_address]
    INVALID_ADDRESS_SPACE: [717, invalid_address_space]
    INVALID_PC: 718
    LAUNCH_FAILED: [719, launch_failed]
    COOPERATIVE_LAUNCH_TOO_LARGE: [720, cooperative_launch_too_large]
    TENSOR_MEMORY_LEAK: 721
    NOT_PERMITTED: [800, not_permitted]
    NOT_SUPPORTED: [801, not_supported]
    SYSTEM_NOT_READY: 802
    SYSTEM_DRIVER_MISMATCH: 803
    COMPAT_NOT_SUPPORTED_ON_DEVICE: 804
    MPS_CONNECTION_FAILED: 805
    MPS_RPC_FAILURE: 806
    MPS_SERVER_NOT_READY: 807
    MPS_MAX_CLIENTS_REACHED: 808
    MPS_MAX_CONNECTIONS_REACHED: 809
    MPS_CLIENT_TERMINATED: 810
    CDP_NOT_SUPPORTED: 811
    CDP_VERSION_MISMATCH: 812
    STREAM_CAPTURE_UNSUPPORTED: [900, capture_unsupported]
    STREAM_CAPTURE_INVALIDATED: [901, capture_invalidated]
    STREAM_CAPTURE_MERGE: [902, capture_merge]
    STREAM_CAPTURE_UNMATCHED: [903, capture_unmatched]
    STREAM_CAPTURE_UNJOINED: [904, capture_unjoined]
    STREAM_CAPTURE_ISOLATION: [905, capture_isolation]
    STREAM_CAPTURE_IMPLICIT: [906, capture_implicit]
    CAPTURED_EVENT: [907, captured_event]
    STREAM_CAPTURE_WRONG_THREAD: [908, capture_wrong_thread]
    TIMEOUT: 909
    GRAPH_EXEC_UPDATE_FAILURE: [910, graph_update_failed]
    EXTERNAL_DEVICE: 911
    INVALID_CLUSTER_SIZE: 912
    FUNCTION_NOT_LOADED: 913
    INVALID_RESOURCE_TYPE: 914
    INVALID_RESOURCE_CONFIGURATION: 915
    KEY_ROTATION: 916
    UNKNOWN: [999, internal]
