# HIP's device attributes and properties, each with the unified one that
# answers it; the others are 0, which says that the feature is absent.
format: 1

enums: !documented
  hipDeviceAttribute_t:
    prefix: hipDeviceAttribute
    names_attributes: true
    values:
      EccEnabled: 0
      AccessPolicyMaxWindowSize: 1
      AsyncEngineCount: [2, one]
      CanMapHostMemory: [3, one]
      CanUseHostPointerForRegisteredMem: [4, one]
      ClockRate: [5, clock_rate]
      ComputeMode: 6
      ComputePreemptionSupported: 7
      ConcurrentKernels: [8, one]
      ConcurrentManagedAccess: [9, one]
      CooperativeLaunch: [10, one]
      CooperativeMultiDeviceLaunch: 11
      DeviceOverlap: [12, one]
      DirectManagedMemAccessFromHost: 13
      GlobalL1CacheSupported: [14, one]
      HostNativeAtomicSupported: [15, one]
      Integrated: 16
      IsMultiGpuBoard: 17
      KernelExecTimeout: 18
      L2CacheSize: [19, cache_size]
      LocalL1CacheSupported: [20, one]
      Luid: 21
      LuidDeviceNodeMask: 22
      ComputeCapabilityMajor: [23, compute_major]
      ManagedMemory: [24, one]
      MaxBlocksPerMultiProcessor: [25, max_blocks_per_multiprocessor]
      MaxBlockDimX: [26, max_block_dim_x]
      MaxBlockDimY: [27, max_block_dim_y]
      MaxBlockDimZ: [28, max_block_dim_z]
      MaxGridDimX: [29, max_grid_dim_x]
      MaxGridDimY: [30, max_grid_dim_y]
      MaxGridDimZ: [31, max_grid_dim_z]
      MaxSurface1D: [32, max_texture_width]
      MaxSurface1DLayered: [33, max_volume_width]
      MaxSurface2D: [34, max_texture_width]
      MaxSurface2DLayered: [35, max_volume_width]
      MaxSurface3D: [36, max_volume_width]
      MaxSurfaceCubemap: [37, max_volume_width]
      MaxSurfaceCubemapLayered: [38, max_volume_width]
      MaxTexture1DWidth: [39, max_texture_width]
      MaxTexture1DLayered: [40, max_volume_width]
      MaxTexture1DLinear: [41, max_linear_texture_width]
      MaxTexture1DMipmap: 42
      MaxTexture2DWidth: [43, max_texture_width]
      MaxTexture2DHeight: [44, max_texture_width]
      MaxTexture2DGather: 45
      MaxTexture2DLayered: [46, max_volume_width]
      MaxTexture2DLinear: [47, max_texture_width]
      MaxTexture2DMipmap: 48
      MaxTexture3DWidth: [49, max_volume_width]
      MaxTexture3DHeight: [50, max_volume_width]
      MaxTexture3DDepth: [51, max_volume_width]
      MaxTexture3DAlt: 52
      MaxTextureCubemap: [53, max_volume_width]
      MaxTextureCubemapLayered: [54, max_volume_width]
      MaxThreadsDim: [55, max_block_dim_x]
      MaxThreadsPerBlock: [56, max_threads_per_block]
      MaxThreadsPerMultiProcessor: [57, max_threads_per_multiprocessor]
      MaxPitch: [58, max_pitch]
      MemoryBusWidth: [59, memory_bus_width]
      MemoryClockRate: [60, clock_rate]
      ComputeCapabilityMinor: [61, compute_minor]
      MultiGpuBoardGroupID: 62
      MultiprocessorCount: [63, multiprocessors]
      PageableMemoryAccess: 65
      PageableMemoryAccessUsesHostPageTables: 66
      PciBusId: [67, bus]
      PciDeviceId: [68, pci_slot]
      PciDomainID: [69, pci_domain]
      PersistingL2CacheMaxSize: 70
      MaxRegistersPerBlock: [71, registers_per_block]
      MaxRegistersPerMultiprocessor: [72, registers_per_block]
      ReservedSharedMemPerBlock: [73, reserved_shared_memory]
      MaxSharedMemoryPerBlock: [74, shared_memory_per_block]
      SharedMemPerBlockOptin: [75, shared_memory_per_block_optin]
      SharedMemPerMultiprocessor: [76, shared_memory_per_multiprocessor]
      SingleToDoublePrecisionPerfRatio: [77, one]
      StreamPrioritiesSupported: [78, one]
      SurfaceAlignment: [79, pitch_alignment]
      TccDriver: 80
      TextureAlignment: [81, pitch_alignment]
      TexturePitchAlignment: [82, pitch_alignment]
      TotalConstantMemory: [83, constant_memory]
      TotalGlobalMem: [84, total_memory]
      UnifiedAddressing: [85, one]
      WarpSize: [87, warp_size]
      MemoryPoolsSupported: [88, one]
      VirtualMemoryManagementSupported: [89, one]
      HostRegisterSupported: [90, one]
      MemoryPoolSupportedHandleTypes: 91
      ClockInstructionRate: [10000, clock_rate]
      MaxSharedMemoryPerMultiprocessor: [10002, shared_memory_per_multiprocessor]
      HdpMemFlushCntl: 10005
      HdpRegFlushCntl: 10006
      CooperativeMultiDeviceUnmatchedFunc: 10007
      CooperativeMultiDeviceUnmatchedGridDim: 10008
      CooperativeMultiDeviceUnmatchedBlockDim: 10009
      CooperativeMultiDeviceUnmatchedSharedMem: 10010
      IsLargeBar: 10011
      AsicRevision: 10012
      CanUseStreamWaitValue: 10013
      ImageSupport: [10014, has_textures]
      PhysicalMultiProcessorCount: [10015, multiprocessors]
      FineGrainSupport: 10016
      WallClockRate: [10017, clock_rate]

structs: !documented
  hipUUID:
    tag: hipUUID_t
    fields: ["char bytes[16]"]
  # Below, 0xbfff is all of these but surfaces and dynamic parallelism.
  hipDeviceArch_t:
    fields:
      - "unsigned hasGlobalInt32Atomics : 1"
      - "unsigned hasGlobalFloatAtomicExch : 1"
      - "unsigned hasSharedInt32Atomics : 1"
      - "unsigned hasSharedFloatAtomicExch : 1"
      - "unsigned hasFloatAtomicAdd : 1"
      - "unsigned hasGlobalInt64Atomics : 1"
      - "unsigned hasSharedInt64Atomics : 1"
      - "unsigned hasDoubles : 1"
      - "unsigned hasWarpVote : 1"
      - "unsigned hasWarpBallot : 1"
      - "unsigned hasWarpShuffle : 1"
      - "unsigned hasFunnelShift : 1"
      - "unsigned hasThreadFenceSystem : 1"
      - "unsigned hasSyncThreadsExt : 1"
      - "unsigned hasSurfaceFuncs : 1"
      - "unsigned has3dGrid : 1"
      - "unsigned hasDynamicParallelism : 1"
  hipDeviceProp_tR0600:
    fields:
      - char name[256] = name
      - hipUUID uuid = uuid
      - char luid[8]
      - unsigned luidDeviceNodeMask
      - size_t totalGlobalMem = total_memory
      - size_t sharedMemPerBlock = shared_memory_per_block
      - int regsPerBlock = registers_per_block
      - int warpSize = warp_size
      - size_t memPitch = max_pitch
      - int maxThreadsPerBlock = max_threads_per_block
      - int maxThreadsDim[3] = max_block_dim_x max_block_dim_y max_block_dim_z
      - int maxGridSize[3] = max_grid_dim_x max_grid_dim_y max_grid_dim_z
      - int clockRate = clock_rate
      - size_t totalConstMem = constant_memory
      - int major = compute_major
      - int minor = compute_minor
      - size_t textureAlignment = pitch_alignment
      - size_t texturePitchAlignment = pitch_alignment
      - int deviceOverlap = one
      - int multiProcessorCount = multiprocessors
      - int kernelExecTimeoutEnabled
      - int integrated
      - int canMapHostMemory = one
      - int computeMode
      - int maxTexture1D = max_texture_width
      - int maxTexture1DMipmap
      - int maxTexture1DLinear = max_linear_texture_width
      - int maxTexture2D[2] = max_texture_width max_texture_width
      - int maxTexture2DMipmap[2]
      - int maxTexture2DLinear[3] = max_texture_width max_texture_width max_pitch
      - int maxTexture2DGather[2]
      - int maxTexture3D[3] = max_volume_width max_volume_width max_volume_width
      - int maxTexture3DAlt[3]
      - int maxTextureCubemap = max_volume_width
      - int maxTexture1DLayered[2] = max_volume_width max_texture_layers
      - int maxTexture2DLayered[3] = max_volume_width max_volume_width max_texture_layers
      - int maxTextureCubemapLayered[2] = max_volume_width max_texture_layers
      - int maxSurface1D = max_texture_width
      - int maxSurface2D[2] = max_texture_width max_texture_width
      - int maxSurface3D[3] = max_volume_width max_volume_width max_volume_width
      - int maxSurface1DLayered[2] = max_volume_width max_texture_layers
      - int maxSurface2DLayered[3] = max_volume_width max_volume_width max_texture_layers
      - int maxSurfaceCubemap = max_volume_width
      - int maxSurfaceCubemapLayered[2] = max_volume_width max_texture_layers
      - size_t surfaceAlignment = pitch_alignment
      - int concurrentKernels = one
      - int ECCEnabled
      - int pciBusID = bus
      - int pciDeviceID = pci_slot
      - int pciDomainID = pci_domain
      - int tccDriver
      - int asyncEngineCount = one
      - int unifiedAddressing = one
      - int memoryClockRate = clock_rate
      - int memoryBusWidth = memory_bus_width
      - int l2CacheSize = cache_size
      - int persistingL2CacheMaxSize
      - int maxThreadsPerMultiProcessor = max_threads_per_multiprocessor
      - int streamPrioritiesSupported = one
      - int globalL1CacheSupported = one
      - int localL1CacheSupported = one
      - size_t sharedMemPerMultiprocessor = shared_memory_per_multiprocessor
      - int regsPerMultiprocessor = registers_per_block
      - int managedMemory = one
      - int isMultiGpuBoard
      - int multiGpuBoardGroupID
      - int hostNativeAtomicSupported = one
      - int singleToDoublePrecisionPerfRatio = one
      - int pageableMemoryAccess
      - int concurrentManagedAccess = one
      - int computePreemptionSupported
      - int canUseHostPointerForRegisteredMem = one
      - int cooperativeLaunch = one
      - int cooperativeMultiDeviceLaunch
      - size_t sharedMemPerBlockOptin = shared_memory_per_block_optin
      - int pageableMemoryAccessUsesHostPageTables
      - int directManagedMemAccessFromHost
      - int maxBlocksPerMultiProcessor = max_blocks_per_multiprocessor
      - int accessPolicyMaxWindowSize
      - size_t reservedSharedMemPerBlock = reserved_shared_memory
      - int hostRegisterSupported = one
      - int sparseHipArraySupported
      - int hostRegisterReadOnlySupported
      - int timelineSemaphoreInteropSupported
      - int memoryPoolsSupported = one
      - int gpuDirectRDMASupported
      - unsigned gpuDirectRDMAFlushWritesOptions
      - int gpuDirectRDMAWritesOrdering
      - unsigned memoryPoolSupportedHandleTypes
      - int deferredMappingHipArraySupported
      - int ipcEventSupported = one
      - int clusterLaunch
      - int unifiedFunctionPointers
      - int reserved[63]
      - int hipReserved[32]
      - char gcnArchName[256] = architecture
      - size_t maxSharedMemoryPerMultiProcessor = shared_memory_per_multiprocessor
      - int clockInstructionRate = clock_rate
      - hipDeviceArch_t arch = 0xbfff
      - unsigned* hdpMemFlushCntl
      - unsigned* hdpRegFlushCntl
      - int cooperativeMultiDeviceUnmatchedFunc
      - int cooperativeMultiDeviceUnmatchedGridDim
      - int cooperativeMultiDeviceUnmatchedBlockDim
      - int cooperativeMultiDeviceUnmatchedSharedMem
      - int isLargeBar
      - int asicRevision
  # What programs built for HIP 5 pass.
  hipDeviceProp_tR0000:
    fields:
      - char name[256] = name
      - size_t totalGlobalMem = total_memory
      - size_t sharedMemPerBlock = shared_memory_per_block
      - int regsPerBlock = registers_per_block
      - int warpSize = warp_size
      - int maxThreadsPerBlock = max_threads_per_block
      - int maxThreadsDim[3] = max_block_dim_x max_block_dim_y max_block_dim_z
      - int maxGridSize[3] = max_grid_dim_x max_grid_dim_y max_grid_dim_z
      - int clockRate = clock_rate
      - int memoryClockRate = clock_rate
      - int memoryBusWidth = memory_bus_width
      - size_t totalConstMem = constant_memory
      - int major = compute_major
      - int minor = compute_minor
      - int multiProcessorCount = multiprocessors
      - int l2CacheSize = cache_size
      - int maxThreadsPerMultiProcessor = max_threads_per_multiprocessor
      - int computeMode
      - int clockInstructionRate = clock_rate
      - hipDeviceArch_t arch = 0xbfff
      - int concurrentKernels = one
      - int pciDomainID = pci_domain
      - int pciBusID = bus
      - int pciDeviceID = pci_slot
      - size_t maxSharedMemoryPerMultiProcessor = shared_memory_per_multiprocessor
      - int isMultiGpuBoard
      - int canMapHostMemory = one
      - int gcnArch
      - char gcnArchName[256] = architecture
      - int integrated
      - int cooperativeLaunch = one
      - int cooperativeMultiDeviceLaunch
      - int maxTexture1DLinear = max_linear_texture_width
      - int maxTexture1D = max_texture_width
      - int maxTexture2D[2] = max_texture_width max_texture_width
      - int maxTexture3D[3] = max_volume_width max_volume_width max_volume_width
      - unsigned* hdpMemFlushCntl
      - unsigned* hdpRegFlushCntl
      - size_t memPitch = max_pitch
      - size_t textureAlignment = pitch_alignment
      - size_t texturePitchAlignment = pitch_alignment
      - int kernelExecTimeoutEnabled
      - int ECCEnabled
      - int tccDriver
      - int cooperativeMultiDeviceUnmatchedFunc
      - int cooperativeMultiDeviceUnmatchedGridDim
      - int cooperativeMultiDeviceUnmatchedBlockDim
      - int cooperativeMultiDeviceUnmatchedSharedMem
      - int isLargeBar
      - int asicRevision
      - int managedMemory = one
      - int directManagedMemAccessFromHost
      - int concurrentManagedAccess = one
      - int pageableMemoryAccess
      - int pageableMemoryAccessUsesHostPageTables
