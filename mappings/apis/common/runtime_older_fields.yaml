# The device properties that CUDA 13 dropped and its older mirrors still have. They
# take reserved room, so the other fields stay where they are.
--- !assumed
format: 1

structs:
  cudaDeviceProp:
    replacing:
      reserved:
        - int clockRate = clock_rate
        - int memoryClockRate = clock_rate
        - int deviceOverlap = one
        - int kernelExecTimeoutEnabled
        - int computeMode
        - int singleToDoublePrecisionPerfRatio = one
        - int cooperativeMultiDeviceLaunch
        - int reserved[49]
