# The runtime's codes. A list gives the unified errors that a code stands for.
format: 1
extends: !documented [common/error_descriptions.yaml]

result: !documented
  type: cudaError_t
  tag: cudaError
  covers: [device]
  success: cudaSuccess
  prefix: cudaError
  codes:
    InvalidValue: [1, invalid_value, launch_bound_exceeded]
    MemoryAllocation: [2, out_of_memory]
    InitializationError: [3, not_initialized]
    CudartUnloading: 4
    ProfilerDisabled: 5
    ProfilerNotInitialized: 6
    ProfilerAlreadyStarted: 7
    ProfilerAlreadyStopped: 8
    InvalidConfiguration: [9, invalid_launch, too_many_threads]
    InvalidPitchValue: [12, invalid_pitch]
    InvalidSymbol: [13, invalid_symbol]
    InvalidHostPointer: 16
    InvalidDevicePointer: 17
    InvalidTexture: 18
    InvalidTextureBinding: 19
    InvalidChannelDescriptor: [20, invalid_channel_format]
    InvalidMemcpyDirection: [21, invalid_copy_direction]
    AddressOfConstant: 22
    TextureFetchFailed: 23
    TextureNotBound: 24
    SynchronizationError: 25
    InvalidFilterSetting: [26, invalid_filter]
    InvalidNormSetting: [27, invalid_normalization]
    MixedDeviceExecution: 28
    NotYetImplemented: 31
    MemoryValueTooLarge: 32
    StubLibrary: 34
    InsufficientDriver: 35
    CallRequiresNewerDriver: 36
    InvalidSurface: 37
    DuplicateVariableName: 43
    DuplicateTextureName: 44
    DuplicateSurfaceName: 45
    DevicesUnavailable: 46
    IncompatibleDriverContext: 49
    MissingConfiguration: 52
    PriorLaunchFailure: 53
    LaunchMaxDepthExceeded: 65
    LaunchFileScopedTex: 66
    LaunchFileScopedSurf: 67
    SyncDepthExceeded: 68
    LaunchPendingCountExceeded: 69
    InvalidDeviceFunction: [98, invalid_function]
    NoDevice: [100, no_device, invalid_profile]
    InvalidDevice: [101, invalid_device]
    DeviceNotLicensed: 102
    SoftwareValidityNotEstablished: 103
    StartupFailure: 127
    InvalidKernelImage: [200, invalid_image]
    DeviceUninitialized: [201, invalid_context]
    MapBufferObjectFailed: 205
    UnmapBufferObjectFailed: 206
    ArrayIsMapped: 207
    AlreadyMapped: 208
    NoKernelImageForDevice: [209, no_binary_for_device]
    AlreadyAcquired: 210
    NotMapped: 211
    NotMappedAsArray: 212
    NotMappedAsPointer: 213
    ECCUncorrectable: 214
    UnsupportedLimit: [215, unsupported_limit]
    DeviceAlreadyInUse: 216
    PeerAccessUnsupported: [217, peer_access_unsupported]
    InvalidPtx: [218, invalid_ptx]
    InvalidGraphicsContext: 219
    NvlinkUncorrectable: 220
    JitCompilerNotFound: 221
    UnsupportedPtxVersion: [222, unsupported_ptx_version]
    JitCompilationDisabled: 223
    UnsupportedExecAffinity: 224
    UnsupportedDevSideSync: 225
    Contained: 226
    InvalidSource: [300, link]
    FileNotFound: [301, file_not_found]
    SharedObjectSymbolNotFound: 302
    SharedObjectInitFailed: 303
    OperatingSystem: 304
    InvalidResourceHandle: [400, invalid_handle]
    IllegalState: [401, illegal_state]
    LossyQuery: 402
    SymbolNotFound: [500, not_found]
    NotReady: [600, not_ready]
    IllegalAddress: [700, illegal_address]
    LaunchOutOfResources: [701, launch_out_of_resources]
    LaunchTimeout: 702
    LaunchIncompatibleTexturing: 703
    PeerAccessAlreadyEnabled: 704
    PeerAccessNotEnabled: [705, peer_access_not_enabled]
    SetOnActiveProcess: 708
    ContextIsDestroyed: [709, context_destroyed]
    Assert: [710, assert]
    TooManyPeers: 711
    HostMemoryAlreadyRegistered: [712, host_memory_already_registered]
    HostMemoryNotRegistered: [713, host_memory_not_registered]
    HardwareStackError: 714
    IllegalInstruction: 715
    MisalignedAddress: [716, misaligned_address]
    InvalidAddressSpace: [717, invalid_address_space]
    InvalidPc: 718
    LaunchFailure: [719, launch_failed]
    CooperativeLaunchTooLarge: [720, cooperative_launch_too_large]
    TensorMemoryLeak: 721
    NotPermitted: [800, not_permitted]
    NotSupported: [801, not_supported]
    SystemNotReady: 802
    SystemDriverMismatch: 803
    CompatNotSupportedOnDevice: 804
    MpsConnectionFailed: 805
    MpsRpcFailure: 806
    MpsServerNotReady: 807
    MpsMaxClientsReached: 808
    MpsMaxConnectionsReached: 809
    MpsClientTerminated: 810
    CdpNotSupported: 811
    CdpVersionMismatch: 812
    StreamCaptureUnsupported: [900, capture_unsupported]
    StreamCaptureInvalidated: [901, capture_invalidated]
    StreamCaptureMerge: [902, capture_merge]
    StreamCaptureUnmatched: [903, capture_unmatched]
    StreamCaptureUnjoined: [904, capture_unjoined]
    StreamCaptureIsolation: [905, capture_isolation]
    StreamCaptureImplicit: [906, capture_implicit]
    CapturedEvent: [907, captured_event]
    StreamCaptureWrongThread: [908, capture_wrong_thread]
    Timeout: 909
    GraphExecUpdateFailure: [910, graph_update_failed]
    ExternalDevice: 911
    InvalidClusterSize: 912
    FunctionNotLoaded: 913
    InvalidResourceType: 914
    InvalidResourceConfiguration: 915
    Unknown: [999, internal]
    ApiFailureBase: 10000
