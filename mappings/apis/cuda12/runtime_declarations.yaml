# What CUDA 12 adds to cuda/runtime_constants.yaml and cuda/runtime_unsupported.yaml.
--- !documented
format: 1

macros:
  cudaCooperativeLaunchMultiDeviceNoPreSync: 0x01
  cudaCooperativeLaunchMultiDeviceNoPostSync: 0x02

enums:
  cudaDeviceAttr:
    only_declared: {Max: 144}
    values: {MaxTimelineSemaphoreInteropSupported: 114}
  cudaCGScope:
    values: {MultiGrid: 2}

structs:
  cudaResourceViewDesc:
    fields:
      [cudaResourceViewFormat format, size_t width, size_t height, size_t depth, unsigned firstMipmapLevel,
       unsigned lastMipmapLevel, unsigned firstLayer, unsigned lastLayer]
  cudaExternalMemoryHandleDesc:
    fields:
      - cudaExternalMemoryHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciBufObject; } handle
      - unsigned long long size
      - unsigned flags
  cudaExternalMemoryBufferDesc:
    fields: [unsigned long long offset, unsigned long long size, unsigned flags]
  cudaExternalMemoryMipmappedArrayDesc:
    fields:
      [unsigned long long offset, cudaChannelFormatDesc formatDesc, cudaExtent extent, unsigned flags,
       unsigned numLevels]
  cudaExternalSemaphoreHandleDesc:
    fields:
      - cudaExternalSemaphoreHandleType type
      - union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciSyncObj; } handle
      - unsigned flags
  cudaExternalSemaphoreSignalParams_v1:
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; } keyedMutex; } params
      - unsigned flags
  cudaExternalSemaphoreWaitParams_v1:
    fields:
      - >-
        struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved;
        } nvSciSync; struct { unsigned long long key; unsigned timeoutMs; } keyedMutex; } params
      - unsigned flags
  cudaLaunchParams:
    fields: [void* func, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem, cudaStream_t stream]

unsupported:
  cudaMemcpy3DBatchAsync: size_t, cudaMemcpy3DBatchOp*, size_t*, unsigned long long, cudaStream_t
  cudaSignalExternalSemaphoresAsync_v2:
    const cudaExternalSemaphore_t*, const cudaExternalSemaphoreSignalParams*, unsigned, cudaStream_t = 0
  cudaWaitExternalSemaphoresAsync_v2:
    const cudaExternalSemaphore_t*, const cudaExternalSemaphoreWaitParams*, unsigned, cudaStream_t = 0
  cudaLaunchCooperativeKernelMultiDevice: cudaLaunchParams*, unsigned, unsigned = 0
  cudaSetDoubleForDevice: double*
  cudaSetDoubleForHost: double*
