# HIP 6's codes. A list gives the unified errors that a code stands for.
format: 1
extends: !assumed [common/error_descriptions.yaml]

result: !documented
  type: hipError_t
  tag: hipError_t
  covers: [device]
  success: hipSuccess
  prefix: hipError
  codes:
    InvalidValue: [1, invalid_value, invalid_launch, invalid_filter, invalid_normalization]
    OutOfMemory: [2, out_of_memory]
    MemoryAllocation: 2
    NotInitialized: [3, not_initialized]
    InitializationError: 3
    Deinitialized: 4
    ProfilerDisabled: 5
    ProfilerNotInitialized: 6
    ProfilerAlreadyStarted: 7
    ProfilerAlreadyStopped: 8
    InvalidConfiguration: [9, too_many_threads]
    InvalidPitchValue: [12, invalid_pitch]
    InvalidSymbol: [13, invalid_symbol]
    InvalidDevicePointer: 17
    InvalidMemcpyDirection: [21, invalid_copy_direction]
    InsufficientDriver: 35
    MissingConfiguration: 52
    PriorLaunchFailure: 53
    InvalidDeviceFunction: [98, invalid_function]
    NoDevice: [100, no_device, invalid_profile]
    InvalidDevice: [101, invalid_device]
    InvalidImage: [200, invalid_image]
    InvalidContext: [201, invalid_context]
    ContextAlreadyCurrent: 202
    MapFailed: 205
    MapBufferObjectFailed: 205
    UnmapFailed: 206
    ArrayIsMapped: 207
    AlreadyMapped: 208
    NoBinaryForGpu: [209, no_binary_for_device]
    AlreadyAcquired: 210
    NotMapped: 211
    NotMappedAsArray: 212
    NotMappedAsPointer: 213
    ECCNotCorrectable: 214
    UnsupportedLimit: [215, unsupported_limit]
    ContextAlreadyInUse: 216
    PeerAccessUnsupported: [217, peer_access_unsupported]
    InvalidKernelFile: [218, invalid_ptx, unsupported_ptx_version]
    InvalidGraphicsContext: 219
    InvalidSource: [300, link]
    FileNotFound: [301, file_not_found]
    SharedObjectSymbolNotFound: 302
    SharedObjectInitFailed: 303
    OperatingSystem: 304
    InvalidHandle: [400, invalid_handle]
    InvalidResourceHandle: 400
    IllegalState: [401, illegal_state]
    NotFound: [500, not_found]
    NotReady: [600, not_ready]
    IllegalAddress: [700, illegal_address, misaligned_address, invalid_address_space]
    LaunchOutOfResources: [701, launch_out_of_resources]
    LaunchTimeOut: 702
    PeerAccessAlreadyEnabled: 704
    PeerAccessNotEnabled: [705, peer_access_not_enabled]
    SetOnActiveProcess: 708
    ContextIsDestroyed: [709, context_destroyed]
    Assert: [710, assert]
    HostMemoryAlreadyRegistered: [712, host_memory_already_registered]
    HostMemoryNotRegistered: [713, host_memory_not_registered]
    LaunchFailure: [719, launch_failed, launch_bound_exceeded]
    CooperativeLaunchTooLarge: [720, cooperative_launch_too_large]
    NotSupported: [801, not_supported, not_permitted]
    StreamCaptureUnsupported: [900, capture_unsupported]
    StreamCaptureInvalidated: [901, capture_invalidated]
    StreamCaptureMerge: [902, capture_merge]
    StreamCaptureUnmatched: [903, capture_unmatched]
    StreamCaptureUnjoined: [904, capture_unjoined]
    StreamCaptureIsolation: [905, capture_isolation]
    StreamCaptureImplicit: [906, capture_implicit]
    CapturedEvent: [907, captured_event]
    StreamCaptureWrongThread: [908, capture_wrong_thread]
    GraphExecUpdateFailure: [910, graph_update_failed]
    InvalidChannelDescriptor: [911, invalid_channel_format]
    InvalidTexture: 912
    Unknown: [999, internal]
    RuntimeMemory: 1052
    RuntimeOther: 1053
    Tbd: 1054
