# The device properties as CUDA 12 lays them out, given as changes to CUDA 13's.
--- !documented
format: 1
extends: [common/runtime_device.yaml]

structs:
  cudaDeviceProp:
    replacing:
      totalConstMem: [int clockRate = clock_rate, size_t totalConstMem = constant_memory]
      multiProcessorCount:
        [int deviceOverlap = one, int multiProcessorCount = multiprocessors, int kernelExecTimeoutEnabled]
      canMapHostMemory: [int canMapHostMemory = one, int computeMode]
      maxTexture1DMipmap: [int maxTexture1DMipmap, int maxTexture1DLinear = max_linear_texture_width]
      memoryBusWidth: [int memoryClockRate = clock_rate, int memoryBusWidth = memory_bus_width]
      pageableMemoryAccess: [int singleToDoublePrecisionPerfRatio = one, int pageableMemoryAccess]
      cooperativeLaunch: [int cooperativeLaunch = one, int cooperativeMultiDeviceLaunch]
      deviceNumaConfig: []
      deviceNumaId: []
      mpsEnabled: []
      hostNumaId: []
      gpuPciDeviceID: []
      gpuPciSubsystemID: []
      hostNumaMultinodeIpcSupported: []
      reserved: ["int reserved[63]"]
