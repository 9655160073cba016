# What CUDA 13 adds to runtime_constants.yaml and runtime_unsupported.yaml.
--- !documented
format: 1

macros:
  cudaKernelNodeAttributeNvlinkUtilCentricScheduling: cudaLaunchAttributeNvlinkUtilCentricScheduling

enums:
  cudaDeviceAttr:
    only_declared: {Reserved96: 96, Reserved145: 145, Max: 148}
  cudaDeviceP2PAttr:
    values: {OnlyPartialNativeAtomicSupported: 5}
  cudaAtomicOperation:
    prefix: cudaAtomicOperation
    values:
      {IntegerAdd: 0, IntegerMin: 1, IntegerMax: 2, IntegerIncrement: 3, IntegerDecrement: 4, And: 5, Or: 6, XOR: 7,
       Exchange: 8, CAS: 9, FloatAdd: 10, FloatMin: 11, FloatMax: 12}
  cudaAtomicOperationCapability:
    prefix: cudaAtomicCapability
    values: {Signed: 1, Unsigned: 2, Reduction: 4, Scalar32: 8, Scalar64: 16, Scalar128: 32, Vector32x4: 64}
  cudaCGScope:
    values: {Reserved: 2}
  cudaLaunchAttributeID:
    values: {NvlinkUtilCentricScheduling: 16}
  cudaLogLevel:
    tag: CUDAlogLevel_enum
    prefix: cudaLogLevel
    values: {Error: 0, Warning: 1}

types:
  cudaLogsCallbackHandle: struct CUlogsCallbackEntry_st*
  cudaLogIterator: unsigned
  cudaLogsCallback_t: void (*)(void*, cudaLogLevel, char*, size_t)

structs:
  cudaResourceViewDesc:
    fields:
      [cudaResourceViewFormat format, size_t width, size_t height, size_t depth, unsigned firstMipmapLevel,
       unsigned lastMipmapLevel, unsigned firstLayer, unsigned lastLayer, "unsigned reserved[16]"]
  cudaExternalMemoryHandleDesc:
    fields:
      - cudaExternalMemoryHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciBufObject; } handle
      - unsigned long long size
      - unsigned flags
      - unsigned reserved[16]
  cudaExternalMemoryBufferDesc:
    fields: [unsigned long long offset, unsigned long long size, unsigned flags, "unsigned reserved[16]"]
  cudaExternalMemoryMipmappedArrayDesc:
    fields:
      [unsigned long long offset, cudaChannelFormatDesc formatDesc, cudaExtent extent, unsigned flags,
       unsigned numLevels, "unsigned reserved[16]"]
  cudaExternalSemaphoreHandleDesc:
    fields:
      - cudaExternalSemaphoreHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciSyncObj; } handle
      - unsigned flags
      - unsigned reserved[16]

unsupported:
  cudaDeviceGetHostAtomicCapabilities: unsigned*, const cudaAtomicOperation*, unsigned, int
  cudaDeviceGetP2PAtomicCapabilities: unsigned*, const cudaAtomicOperation*, unsigned, int, int
  cudaSignalExternalSemaphoresAsync:
    const cudaExternalSemaphore_t*, const cudaExternalSemaphoreSignalParams*, unsigned, cudaStream_t = 0
  cudaWaitExternalSemaphoresAsync:
    const cudaExternalSemaphore_t*, const cudaExternalSemaphoreWaitParams*, unsigned, cudaStream_t = 0
  cudaMemcpy3DBatchAsync: size_t, cudaMemcpy3DBatchOp*, unsigned long long, cudaStream_t
  cudaMemPrefetchBatchAsync:
    void**, size_t*, size_t, cudaMemLocation*, size_t*, size_t, unsigned long long, cudaStream_t
  cudaMemDiscardBatchAsync: void**, size_t*, size_t, unsigned long long, cudaStream_t
  cudaMemDiscardAndPrefetchBatchAsync:
    void**, size_t*, size_t, cudaMemLocation*, size_t*, size_t, unsigned long long, cudaStream_t
  cudaLogsRegisterCallback: cudaLogsCallback_t, void*, cudaLogsCallbackHandle*
  cudaLogsUnregisterCallback: cudaLogsCallbackHandle
  cudaLogsCurrent: cudaLogIterator*, unsigned
  cudaLogsDumpToFile: cudaLogIterator*, const char*, unsigned
  cudaLogsDumpToMemory: cudaLogIterator*, char*, size_t*, unsigned
