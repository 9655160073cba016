# The runtime's device attributes and properties, each with the unified one that
# answers it; the others are 0, which says that the feature is absent.
format: 1

enums: !documented
  cudaDeviceAttr:
    prefix: cudaDevAttr
    names_attributes: true
    values:
      MaxThreadsPerBlock: [1, max_threads_per_block]
      MaxBlockDimX: [2, max_block_dim_x]
      MaxBlockDimY: [3, max_block_dim_y]
      MaxBlockDimZ: [4, max_block_dim_z]
      MaxGridDimX: [5, max_grid_dim_x]
      MaxGridDimY: [6, max_grid_dim_y]
      MaxGridDimZ: [7, max_grid_dim_z]
      MaxSharedMemoryPerBlock: [8, shared_memory_per_block]
      TotalConstantMemory: [9, constant_memory]
      WarpSize: [10, warp_size]
      MaxPitch: [11, max_pitch]
      MaxRegistersPerBlock: [12, registers_per_block]
      ClockRate: [13, clock_rate]
      TextureAlignment: [14, pitch_alignment]
      GpuOverlap: [15, one]
      MultiProcessorCount: [16, multiprocessors]
      KernelExecTimeout: 17
      Integrated: 18
      CanMapHostMemory: [19, one]
      ComputeMode: 20
      MaxTexture1DWidth: [21, max_texture_width]
      MaxTexture2DWidth: [22, max_texture_width]
      MaxTexture2DHeight: [23, max_texture_width]
      MaxTexture3DWidth: [24, max_volume_width]
      MaxTexture3DHeight: [25, max_volume_width]
      MaxTexture3DDepth: [26, max_volume_width]
      MaxTexture2DLayeredWidth: [27, max_volume_width]
      MaxTexture2DLayeredHeight: [28, max_volume_width]
      MaxTexture2DLayeredLayers: [29, max_texture_layers]
      SurfaceAlignment: [30, pitch_alignment]
      ConcurrentKernels: [31, one]
      EccEnabled: 32
      PciBusId: [33, bus]
      PciDeviceId: [34, pci_slot]
      TccDriver: 35
      MemoryClockRate: [36, clock_rate]
      GlobalMemoryBusWidth: [37, memory_bus_width]
      L2CacheSize: [38, cache_size]
      MaxThreadsPerMultiProcessor: [39, max_threads_per_multiprocessor]
      AsyncEngineCount: [40, one]
      UnifiedAddressing: [41, one]
      MaxTexture1DLayeredWidth: [42, max_volume_width]
      MaxTexture1DLayeredLayers: [43, max_texture_layers]
      MaxTexture2DGatherWidth: 45
      MaxTexture2DGatherHeight: 46
      MaxTexture3DWidthAlt: 47
      MaxTexture3DHeightAlt: 48
      MaxTexture3DDepthAlt: 49
      PciDomainId: [50, pci_domain]
      TexturePitchAlignment: [51, pitch_alignment]
      MaxTextureCubemapWidth: [52, max_volume_width]
      MaxTextureCubemapLayeredWidth: [53, max_volume_width]
      MaxTextureCubemapLayeredLayers: [54, max_texture_layers]
      MaxSurface1DWidth: [55, max_texture_width]
      MaxSurface2DWidth: [56, max_texture_width]
      MaxSurface2DHeight: [57, max_texture_width]
      MaxSurface3DWidth: [58, max_volume_width]
      MaxSurface3DHeight: [59, max_volume_width]
      MaxSurface3DDepth: [60, max_volume_width]
      MaxSurface1DLayeredWidth: [61, max_volume_width]
      MaxSurface1DLayeredLayers: [62, max_texture_layers]
      MaxSurface2DLayeredWidth: [63, max_volume_width]
      MaxSurface2DLayeredHeight: [64, max_volume_width]
      MaxSurface2DLayeredLayers: [65, max_texture_layers]
      MaxSurfaceCubemapWidth: [66, max_volume_width]
      MaxSurfaceCubemapLayeredWidth: [67, max_volume_width]
      MaxSurfaceCubemapLayeredLayers: [68, max_texture_layers]
      MaxTexture1DLinearWidth: [69, max_linear_texture_width]
      MaxTexture2DLinearWidth: [70, max_texture_width]
      MaxTexture2DLinearHeight: [71, max_texture_width]
      MaxTexture2DLinearPitch: 72
      MaxTexture2DMipmappedWidth: 73
      MaxTexture2DMipmappedHeight: 74
      ComputeCapabilityMajor: [75, compute_major]
      ComputeCapabilityMinor: [76, compute_minor]
      MaxTexture1DMipmappedWidth: 77
      StreamPrioritiesSupported: [78, one]
      GlobalL1CacheSupported: [79, one]
      LocalL1CacheSupported: [80, one]
      MaxSharedMemoryPerMultiprocessor: [81, shared_memory_per_multiprocessor]
      MaxRegistersPerMultiprocessor: [82, registers_per_block]
      ManagedMemory: [83, one]
      IsMultiGpuBoard: 84
      MultiGpuBoardGroupID: 85
      HostNativeAtomicSupported: 86
      SingleToDoublePrecisionPerfRatio: [87, one]
      PageableMemoryAccess: 88
      ConcurrentManagedAccess: [89, one]
      ComputePreemptionSupported: 90
      CanUseHostPointerForRegisteredMem: [91, one]
      CooperativeLaunch: [95, one]
      MaxSharedMemoryPerBlockOptin: [97, shared_memory_per_block_optin]
      CanFlushRemoteWrites: 98
      HostRegisterSupported: [99, one]
      PageableMemoryAccessUsesHostPageTables: 100
      DirectManagedMemAccessFromHost: 101
      MaxBlocksPerMultiprocessor: [106, max_blocks_per_multiprocessor]
      MaxPersistingL2CacheSize: [108, cache_size]
      MaxAccessPolicyWindowSize: [109, cache_size]
      ReservedSharedMemoryPerBlock: [111, reserved_shared_memory]
      SparseCudaArraySupported: 112
      HostRegisterReadOnlySupported: 113
      TimelineSemaphoreInteropSupported: 114
      MemoryPoolsSupported: [115, one]
      GPUDirectRDMASupported: 116
      GPUDirectRDMAFlushWritesOptions: 117
      GPUDirectRDMAWritesOrdering: 118
      MemoryPoolSupportedHandleTypes: 119
      ClusterLaunch: 120
      DeferredMappingCudaArraySupported: 121
      IpcEventSupport: [125, one]
      MemSyncDomainCount: [126, one]
      NumaConfig: 130
      NumaId: 131
      MpsEnabled: 133
      HostNumaId: 134
      D3D12CigSupported: 135
      VulkanCigSupported: 138
      GpuPciDeviceId: 139
      GpuPciSubsystemId: 140
      HostNumaMemoryPoolsSupported: [142, one]
      HostNumaMultinodeIpcSupported: 143
      HostMemoryPoolsSupported: [144, one]
      OnlyPartialHostNativeAtomicSupported: 147

structs: !documented
  cudaUUID_t:
    tag: CUuuid_st
    guard: CU_UUID_HAS_BEEN_DEFINED
    fields: ["char bytes[16]"]
  cudaDeviceProp:
    fields:
      - char name[256] = name
      - cudaUUID_t uuid = uuid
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
      - size_t totalConstMem = constant_memory
      - int major = compute_major
      - int minor = compute_minor
      - size_t textureAlignment = pitch_alignment
      - size_t texturePitchAlignment = pitch_alignment
      - int multiProcessorCount = multiprocessors
      - int integrated
      - int canMapHostMemory = one
      - int maxTexture1D = max_texture_width
      - int maxTexture1DMipmap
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
      - int memoryBusWidth = memory_bus_width
      - int l2CacheSize = cache_size
      - int persistingL2CacheMaxSize = cache_size
      - int maxThreadsPerMultiProcessor = max_threads_per_multiprocessor
      - int streamPrioritiesSupported = one
      - int globalL1CacheSupported = one
      - int localL1CacheSupported = one
      - size_t sharedMemPerMultiprocessor = shared_memory_per_multiprocessor
      - int regsPerMultiprocessor = registers_per_block
      - int managedMemory = one
      - int isMultiGpuBoard
      - int multiGpuBoardGroupID
      - int hostNativeAtomicSupported
      - int pageableMemoryAccess
      - int concurrentManagedAccess = one
      - int computePreemptionSupported
      - int canUseHostPointerForRegisteredMem = one
      - int cooperativeLaunch = one
      - size_t sharedMemPerBlockOptin = shared_memory_per_block_optin
      - int pageableMemoryAccessUsesHostPageTables
      - int directManagedMemAccessFromHost
      - int maxBlocksPerMultiProcessor = max_blocks_per_multiprocessor
      - int accessPolicyMaxWindowSize = cache_size
      - size_t reservedSharedMemPerBlock = reserved_shared_memory
      - int hostRegisterSupported = one
      - int sparseCudaArraySupported
      - int hostRegisterReadOnlySupported
      - int timelineSemaphoreInteropSupported
      - int memoryPoolsSupported = one
      - int gpuDirectRDMASupported
      - unsigned gpuDirectRDMAFlushWritesOptions
      - int gpuDirectRDMAWritesOrdering
      - unsigned memoryPoolSupportedHandleTypes
      - int deferredMappingCudaArraySupported
      - int ipcEventSupported = one
      - int clusterLaunch
      - int unifiedFunctionPointers
      - int deviceNumaConfig
      - int deviceNumaId
      - int mpsEnabled
      - int hostNumaId
      - unsigned gpuPciDeviceID
      - unsigned gpuPciSubsystemID
      - int hostNumaMultinodeIpcSupported
      - int reserved[56]
