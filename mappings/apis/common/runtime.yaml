# The runtime API, in CUDA's spelling, as far as HIP shares it.
--- !documented
format: 1
extends:
  - common/runtime_pools.yaml
  - common/runtime_kernels.yaml
  - common/runtime_textures.yaml
  - common/runtime_graphs.yaml
  - common/runtime_nodes.yaml
  - common/runtime_sharing.yaml
  - common/runtime_data_types.yaml
quirks: {implicit_context: true, allows_empty_allocation: true, remembers_errors: true, takes_host_symbols: true}

header:
  includes: [stdint.h, stdlib.h, vector_types.h]
  appendix:
    allocation_overloads: common/allocation_overloads.h

macros:
  cudaStreamDefault: 0x00
  cudaStreamNonBlocking: [0x01, GPURTC_STREAM_NON_BLOCKING]
  cudaStreamLegacy: [((cudaStream_t)0x1), GPURTC_STREAM_LEGACY]
  cudaStreamPerThread: [((cudaStream_t)0x2), GPURTC_STREAM_PER_THREAD]
  cudaEventDefault: 0x00
  cudaEventBlockingSync: [0x01, GPURTC_EVENT_BLOCKING_SYNC]
  cudaEventDisableTiming: [0x02, GPURTC_EVENT_DISABLE_TIMING]
  cudaEventInterprocess: [0x04, GPURTC_EVENT_INTERPROCESS]
  cudaHostAllocDefault: 0x00
  cudaHostAllocPortable: [0x01, GPURTC_HOST_PORTABLE]
  cudaHostAllocMapped: [0x02, GPURTC_HOST_MAPPED]
  cudaHostAllocWriteCombined: [0x04, GPURTC_HOST_WRITE_COMBINED]
  cudaHostRegisterDefault: 0x00
  cudaHostRegisterPortable: [0x01, GPURTC_HOST_PORTABLE]
  cudaHostRegisterMapped: [0x02, GPURTC_HOST_MAPPED]
  cudaHostRegisterIoMemory: [0x04, GPURTC_HOST_IO_MEMORY]
  cudaHostRegisterReadOnly: [0x08, GPURTC_HOST_READ_ONLY]
  cudaMemAttachGlobal: [0x01, GPURTC_ATTACH_GLOBAL]
  cudaMemAttachHost: [0x02, GPURTC_ATTACH_HOST]
  cudaMemAttachSingle: [0x04, GPURTC_ATTACH_SINGLE]
  cudaDeviceScheduleAuto: 0x00
  cudaDeviceScheduleSpin: 0x01
  cudaDeviceScheduleYield: 0x02
  cudaDeviceScheduleBlockingSync: 0x04
  cudaDeviceScheduleMask: [0x07, GPURTC_CONTEXT_SCHED_MASK]
  cudaDeviceMapHost: 0x08
  cudaDeviceLmemResizeToMax: 0x10
  cudaCpuDeviceId: [(-1), GPURTC_ORDINAL_CPU]
  cudaInvalidDeviceId: [(-2), GPURTC_ORDINAL_INVALID]

enums:
  cudaMemcpyKind:
    mirrors: gpurtcCopyDirection
    prefix: cudaMemcpy
    values: {HostToHost: 0, HostToDevice: 1, DeviceToHost: 2, DeviceToDevice: 3, Default: [4, GPURTC_COPY_ANY]}
  cudaMemoryType:
    mirrors: gpurtcPointerType
    prefix: cudaMemoryType
    values: {Unregistered: 0, Host: 1, Device: 2, Managed: 3}
  cudaComputeMode:
    prefix: cudaComputeMode
    values: {Default: 0, Exclusive: 1, Prohibited: 2, ExclusiveProcess: 3}
  cudaLimit:
    mirrors: gpurtcLimit
    prefix: cudaLimit
    values: {StackSize: 0, PrintfFifoSize: 1, MallocHeapSize: 2}
  cudaFuncCache:
    mirrors: gpurtcCachePreference
    prefix: cudaFuncCachePrefer
    values: {None: 0, Shared: 1, L1: 2, Equal: 3}
  cudaSharedMemConfig:
    mirrors: gpurtcBankSize
    prefix: cudaSharedMemBankSize
    values: {Default: 0, FourByte: 1, EightByte: 2}
  cudaDeviceP2PAttr:
    prefix: cudaDevP2PAttr
    values: {PerformanceRank: 1, AccessSupported: 2, NativeAtomicSupported: 3}
  cudaMemRangeAttribute:
    mirrors: gpurtcRangeAttribute
    prefix: cudaMemRangeAttribute
    values: {ReadMostly: 1, PreferredLocation: 2, AccessedBy: 3, LastPrefetchLocation: 4}
  cudaMemoryAdvise:
    mirrors: gpurtcAdvice
    prefix: cudaMemAdvise
    values:
      {SetReadMostly: 1, UnsetReadMostly: 2, SetPreferredLocation: 3, UnsetPreferredLocation: 4,
       SetAccessedBy: 5, UnsetAccessedBy: 6}
  cudaStreamCaptureStatus:
    mirrors: gpurtcCaptureStatus
    prefix: cudaStreamCaptureStatus
    values: {None: 0, Active: 1, Invalidated: 2}

types:
  cudaStream_t: struct CUstream_st*
  cudaEvent_t: struct CUevent_st*
  cudaHostFn_t: void (*)(void* data)
  cudaStreamCallback_t: void (*)(cudaStream_t stream, cudaError_t status, void* data)

structs:
  cudaPointerAttributes:
    mirrors:
      gpurtcPointerInfo:
        {type: type, device: device, device_pointer: devicePointer, host_pointer: hostPointer}
    fields: [cudaMemoryType type, int device, void* devicePointer, void* hostPointer]

functions:
  cudaGetErrorName(cudaError_t error):
    {calls: "ErrorName(error, &result)", otherwise: '"unrecognized error code"'}
  cudaGetErrorString(cudaError_t error):
    {calls: "ErrorDescription(error, &result)", otherwise: '"unrecognized error code"'}
  cudaGetLastError(): LastError(1)
  cudaPeekAtLastError(): LastError(0)
  cudaDriverGetVersion(int* version): ReportValue(version, CUDART_VERSION)
  cudaRuntimeGetVersion(int* version): ReportValue(version, CUDART_VERSION)
  cudaProfilerStart(): CtxCheck
  cudaProfilerStop(): CtxCheck

  cudaGetDeviceCount(int* count): DeviceGetCount
  cudaGetDevice(int* device): CtxGetDevice(device, NULL)
  cudaSetDevice(int device): SetDevice
  cudaGetDeviceFlags(unsigned* flags): !seen CtxGetFlags(flags, cudaDeviceMapHost)
  cudaSetDeviceFlags(unsigned flags): CtxSetFlags
  cudaGetDeviceProperties(cudaDeviceProp* properties, int device):
    DeviceGetProperties(properties, &cudaDeviceProp_layout, device)
  cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device): DeviceGetIntAttribute
  cudaDeviceGetPCIBusId(char* bus_id, int size, int device): DeviceGetBusId
  cudaDeviceGetByPCIBusId(int* device, const char* bus_id): DeviceGetByBusId
  cudaDeviceCanAccessPeer(int* can_access, int device, int peer): DeviceCanAccessPeer
  cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device, int peer):
    DeviceGetPeerAttribute(device, peer)
  cudaDeviceEnablePeerAccess(int peer, unsigned flags): DeviceSetPeerAccess(peer, 1, flags)
  cudaDeviceDisablePeerAccess(int peer): DeviceSetPeerAccess(peer, 0, 0)
  cudaChooseDevice(int* device, const cudaDeviceProp* wanted): DeviceChoose
  cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* size): CtxGetBankSize
  cudaDeviceSetSharedMemConfig(cudaSharedMemConfig size): CtxSetBankSize
  cudaDeviceGetLimit(size_t* value, cudaLimit limit): CtxGetLimit
  cudaDeviceSetLimit(cudaLimit limit, size_t value): CtxSetLimit
  cudaDeviceGetCacheConfig(cudaFuncCache* preference): CtxGetCacheConfig
  cudaDeviceSetCacheConfig(cudaFuncCache preference): CtxSetCacheConfig
  cudaDeviceGetStreamPriorityRange(int* least, int* greatest): CtxGetPriorityRange
  cudaDeviceSynchronize(): CtxSynchronize(NULL)
  cudaDeviceReset(): DeviceReset

  cudaMemGetInfo(size_t* available, size_t* total): MemGetInfo
  cudaMalloc(void** address, size_t size): MemAlloc
  cudaMallocPitch(void** address, size_t* pitch, size_t width, size_t height):
    MemAllocPitch(address, pitch, width, height, 4)
  cudaMallocManaged(void** address, size_t size, unsigned flags = cudaMemAttachGlobal):
    MemAllocManaged
  cudaMallocAsync(void** address, size_t size, cudaStream_t stream): MemAllocAsync
  cudaFree(void* address): MemFree
  cudaFreeAsync(void* address, cudaStream_t stream): MemFreeAsync
  cudaMallocHost(void** address, size_t size): MemAllocPinned(address, size, 0)
  cudaHostAlloc(void** address, size_t size, unsigned flags): MemAllocPinned
  cudaFreeHost(void* address): MemFreeHost
  cudaHostRegister(void* address, size_t size, unsigned flags): MemHostRegister
  cudaHostUnregister(void* address): MemHostUnregister
  cudaHostGetDevicePointer(void** device_address, void* address, unsigned flags):
    MemHostGetDevicePointer
  cudaHostGetFlags(unsigned* flags, void* address): MemHostGetFlags
  cudaMemPrefetchAsync(const void* address, size_t size, int device, cudaStream_t stream = 0):
    calls: >
      MemPrefetch(address, size, GPURTC_LOCATION_OF(device), 0, stream)
  cudaMemAdvise(const void* address, size_t size, cudaMemoryAdvise advice, int device):
    calls: >
      MemAdvise(address, size, advice, GPURTC_LOCATION_OF(device))
  cudaMemRangeGetAttribute:
    takes: void* data, size_t data_size, cudaMemRangeAttribute attribute, const void* address, size_t size
    calls: MemRangeGetAttributes(&data, &data_size, (int*)&attribute, 1, address, size)
  cudaMemRangeGetAttributes:
    takes: void** data, size_t* sizes, cudaMemRangeAttribute* attributes, size_t count, const void* address, size_t size
    calls: MemRangeGetAttributes
  cudaStreamAttachMemAsync:
    takes: cudaStream_t stream, void* address, size_t size = 0, unsigned flags = cudaMemAttachSingle
    calls: MemAttach
  cudaPointerGetAttributes(cudaPointerAttributes* info, const void* address):
    PointerDescribe(info, address, NULL, NULL)

  cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind):
    Copy(to, from, size, kind, NULL, GPURTC_WAIT)
  cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream = 0):
    Copy(to, from, size, kind, stream, GPURTC_QUEUE)
  cudaMemcpy2D:
    takes: >
      void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
      cudaMemcpyKind kind
    calls: CopyRows(to, to_pitch, from, from_pitch, width, height, kind, NULL, GPURTC_WAIT)
  cudaMemcpy2DAsync:
    takes: >
      void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
      cudaMemcpyKind kind, cudaStream_t stream = 0
    calls: CopyRows(to, to_pitch, from, from_pitch, width, height, kind, stream, GPURTC_QUEUE)
  cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size):
    CopyBetweenDevices(to, to_device, from, from_device, size, NULL, GPURTC_WAIT)
  cudaMemcpyPeerAsync:
    takes: >
      void* to, int to_device, const void* from, int from_device, size_t size, cudaStream_t stream = 0
    calls: CopyBetweenDevices(to, to_device, from, from_device, size, stream, GPURTC_QUEUE)
  cudaMemset(void* to, int value, size_t size): Fill(to, value, 1, size, NULL, GPURTC_WAIT)
  cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream = 0):
    Fill(to, value, 1, size, stream, GPURTC_QUEUE)
  cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height):
    FillRows(to, pitch, value, 1, width, height, NULL, GPURTC_WAIT)
  cudaMemset2DAsync:
    takes: void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream = 0
    calls: FillRows(to, pitch, value, 1, width, height, stream, GPURTC_QUEUE)

  cudaStreamCreate(cudaStream_t* stream): StreamCreateWithPriority(stream, 0, 0)
  cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags):
    StreamCreateWithPriority(stream, flags, 0)
  cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority):
    StreamCreateWithPriority
  cudaStreamDestroy(cudaStream_t stream): StreamDestroy
  cudaStreamSynchronize(cudaStream_t stream): StreamSynchronize
  cudaStreamQuery(cudaStream_t stream): StreamQuery
  cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0):
    StreamWaitEventWithFlags
  cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags):
    StreamAddCallback
  cudaStreamGetFlags(cudaStream_t stream, unsigned* flags): StreamGetFlags
  cudaStreamGetPriority(cudaStream_t stream, int* priority): StreamGetPriority
  cudaStreamGetDevice(cudaStream_t stream, int* device): StreamGetDevice
  cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data): LaunchHostFunc

  cudaEventCreate(cudaEvent_t* event): EventCreateWithFlags(event, 0)
  cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags): EventCreateWithFlags
  cudaEventDestroy(cudaEvent_t event): EventDestroy
  cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0): EventRecordWithFlags(event, stream, 0)
  cudaEventSynchronize(cudaEvent_t event): EventSynchronize
  cudaEventQuery(cudaEvent_t event): EventQuery
  cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end): EventElapsedTime
