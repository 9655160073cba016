# The driver API, in CUDA's spelling. The plain names mean what they do in CUDA 12.
#
# A name with a version suffix is what the header's plain name expands to, unless
# it `keeps_suffix`. `also` lists older symbols that have the same ABI.
--- !documented
format: 1
extends:
  - common/driver_errors.yaml
  - common/driver_types.yaml
  - common/driver_device.yaml
  - common/driver_graphs.yaml
  - common/driver_pools.yaml
  - common/driver_nodes.yaml
  - common/driver_sharing.yaml
  - common/driver_textures.yaml
  - common/driver_entry_points.yaml

header:
  name: cuda.h
  guards: [__cuda_cuda_h__]
  includes: [stdint.h, stdlib.h]
  wrappers:
    cudaProfiler.h: [cudaProfiler_H]
    cudaTypedefs.h: {guards: [CUDATYPEDEFS_H], function_types: versioned}

per_thread:
  macro: CUDA_API_PER_THREAD_DEFAULT_STREAM
  except: [cuStreamDestroy, cuStreamDestroy_v2]

views:
  launch_config: >
    (gpurtcLaunchConfig){{p->gridDimX, p->gridDimY, p->gridDimZ}, {p->blockDimX, p->blockDimY, p->blockDimZ},
    p->sharedMemBytes, (const gpurtcLaunchAttribute*)p->attrs, p->numAttrs}

functions:
  cuGetErrorName(CUresult error, const char** name): ErrorName
  cuGetErrorString(CUresult error, const char** description): ErrorDescription
  cuInit(unsigned flags): Init
  cuDriverGetVersion(int* version): ReportValue(version, CUDA_VERSION)
  cuGetProcAddress(const char* name, void** address, int version, cuuint64_t flags):
    GetProcAddress(entry_points, CUDA_VERSION, name, address, version, flags, NULL)
  cuGetProcAddress_v2:
    takes: >
      const char* name, void** address, int version, cuuint64_t flags,
      CUdriverProcAddressQueryResult* query
    calls: GetProcAddress(entry_points, CUDA_VERSION, name, address, version, flags, query)
  cuGetExportTable(const void** table, const CUuuid* id): >
    Refuse("The vendor's own runtime library asks for these undocumented tables; link the program with gpurtc's instead.")
  cuProfilerStart(): CtxCheck
  cuProfilerStop(): CtxCheck

  cuDeviceGet(CUdevice* device, int ordinal): DeviceGet
  cuDeviceGetCount(int* count): DeviceGetCount
  cuDeviceGetName(char* name, int size, CUdevice device): DeviceGetName
  cuDeviceGetUuid(CUuuid* uuid, CUdevice device): DeviceGetUuid
  cuDeviceGetUuid_v2(CUuuid* uuid, CUdevice device): {calls: DeviceGetUuid, keeps_suffix: true}
  cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device):
    DeviceGetIntAttribute
  cuDeviceComputeCapability(int* major, int* minor, CUdevice device): DeviceComputeCapability
  cuDeviceTotalMem_v2(size_t* size, CUdevice device):
    DeviceGetAttribute(size, GPURTC_DEVICE_TOTAL_MEMORY, device)
  cuDeviceGetPCIBusId(char* bus_id, int size, CUdevice device): DeviceGetBusId
  cuDeviceGetByPCIBusId(CUdevice* device, const char* bus_id): DeviceGetByBusId
  cuDeviceCanAccessPeer(int* can_access, CUdevice device, CUdevice peer): DeviceCanAccessPeer
  cuDeviceGetP2PAttribute(int* value, CUdevice_P2PAttribute attribute, CUdevice device, CUdevice peer):
    DeviceGetPeerAttribute(device, peer)

  cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device): PrimaryRetain
  cuDevicePrimaryCtxRelease_v2(CUdevice device):
    {calls: PrimaryRelease, also: [cuDevicePrimaryCtxRelease]}
  cuDevicePrimaryCtxReset_v2(CUdevice device):
    {calls: PrimaryReset, also: [cuDevicePrimaryCtxReset]}
  cuDevicePrimaryCtxSetFlags_v2(CUdevice device, unsigned flags):
    {calls: PrimarySetFlags, also: [cuDevicePrimaryCtxSetFlags]}
  cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active): PrimaryGetState

  cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device):
    CtxCreate(context, flags, device, 0)
  cuCtxCreate_v3:
    takes: >
      CUcontext* context, CUexecAffinityParam* affinities, int affinity_count, unsigned flags,
      CUdevice device
    calls: CtxCreate(context, flags, device, affinity_count != 0)
    keeps_suffix: true
  cuCtxCreate_v4(CUcontext* context, CUctxCreateParams* extras, unsigned flags, CUdevice device):
    calls: >
      CtxCreate(context, flags, device,
      extras && (extras->numExecAffinityParams || extras->cigParams))
    keeps_suffix: true
  cuCtxDestroy_v2(CUcontext context): {calls: CtxDestroy, also: [cuCtxDestroy]}
  cuCtxAttach(CUcontext* context, unsigned flags): CtxAttach
  cuCtxDetach(CUcontext context): CtxDetach
  cuCtxGetCurrent(CUcontext* context): CtxGetCurrent
  cuCtxSetCurrent(CUcontext context): CtxSetCurrent
  cuCtxPushCurrent_v2(CUcontext context): {calls: CtxPushCurrent, also: [cuCtxPushCurrent]}
  cuCtxPopCurrent_v2(CUcontext* context): {calls: CtxPopCurrent, also: [cuCtxPopCurrent]}
  cuCtxGetDevice(CUdevice* device): CtxGetDevice(device, NULL)
  cuCtxGetDevice_v2(CUdevice* device, CUcontext context): {calls: CtxGetDevice, keeps_suffix: true}
  cuCtxSynchronize(): CtxSynchronize(NULL)
  cuCtxSynchronize_v2(CUcontext context): {calls: CtxSynchronize, keeps_suffix: true}
  cuCtxGetApiVersion(CUcontext context, unsigned* version): CtxGetApiVersion(context, version, 3020)
  cuCtxGetId(CUcontext context, unsigned long long* id): CtxGetId
  cuCtxGetFlags(unsigned* flags): CtxGetFlags(flags, 0)
  cuCtxSetFlags(unsigned flags): CtxSetFlags
  cuCtxGetLimit(size_t* value, CUlimit limit): CtxGetLimit
  cuCtxSetLimit(CUlimit limit, size_t value): CtxSetLimit
  cuCtxGetCacheConfig(CUfunc_cache* preference): CtxGetCacheConfig
  cuCtxSetCacheConfig(CUfunc_cache preference): CtxSetCacheConfig
  cuCtxGetSharedMemConfig(CUsharedconfig* size): CtxGetBankSize
  cuCtxSetSharedMemConfig(CUsharedconfig size): CtxSetBankSize
  cuCtxResetPersistingL2Cache(): CtxCheck
  cuCtxEnablePeerAccess(CUcontext peer, unsigned flags): CtxSetPeerAccess(peer, 1, flags)
  cuCtxDisablePeerAccess(CUcontext peer): CtxSetPeerAccess(peer, 0, 0)
  cuCtxGetStreamPriorityRange(int* least, int* greatest): CtxGetPriorityRange

  cuMemGetInfo_v2(size_t* available, size_t* total): MemGetInfo
  cuMemAlloc_v2(CUdeviceptr* address, size_t size): MemAlloc
  cuMemAllocPitch_v2:
    takes: CUdeviceptr* address, size_t* pitch, size_t width, size_t height, unsigned element_size
    calls: MemAllocPitch
  cuMemAllocManaged(CUdeviceptr* address, size_t size, unsigned flags): MemAllocManaged
  cuMemAllocAsync(CUdeviceptr* address, size_t size, CUstream stream): MemAllocAsync
  cuMemFree_v2(CUdeviceptr address): MemFree
  cuMemFreeAsync(CUdeviceptr address, CUstream stream): MemFreeAsync
  cuMemAllocHost_v2(void** address, size_t size):
    !seen MemAllocPinned(address, size, CU_MEMHOSTALLOC_PORTABLE)
  cuMemHostAlloc(void** address, size_t size, unsigned flags): MemAllocPinned
  cuMemFreeHost(void* address): MemFreeHost
  cuMemHostRegister_v2(void* address, size_t size, unsigned flags):
    {calls: MemHostRegister, also: [cuMemHostRegister]}
  cuMemHostUnregister(void* address): MemHostUnregister
  cuMemHostGetDevicePointer_v2(CUdeviceptr* device_address, void* address, unsigned flags):
    MemHostGetDevicePointer
  cuMemHostGetFlags(unsigned* flags, void* address): MemHostGetFlags
  cuMemGetAddressRange_v2(CUdeviceptr* base, size_t* size, CUdeviceptr address): MemGetAddressRange
  cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUdevice device, CUstream stream):
    calls: >
      MemPrefetch(address, size, GPURTC_LOCATION_OF(device), 0, stream)
  cuMemPrefetchAsync_v2:
    takes: CUdeviceptr address, size_t size, CUmemLocation location, unsigned flags, CUstream stream
    calls: MemPrefetch(address, size, (const gpurtcLocation*)&location, flags, stream)
    keeps_suffix: true
  cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device):
    calls: >
      MemAdvise(address, size, advice, GPURTC_LOCATION_OF(device))
  cuMemAdvise_v2(CUdeviceptr address, size_t size, CUmem_advise advice, CUmemLocation location):
    calls: MemAdvise(address, size, advice, (const gpurtcLocation*)&location)
    keeps_suffix: true
  cuMemRangeGetAttribute:
    takes: void* data, size_t data_size, CUmem_range_attribute attribute, CUdeviceptr address, size_t size
    calls: MemRangeGetAttributes(&data, &data_size, (int*)&attribute, 1, address, size)
  cuMemRangeGetAttributes:
    takes: void** data, size_t* sizes, CUmem_range_attribute* attributes, size_t count, CUdeviceptr address, size_t size
    calls: MemRangeGetAttributes
  cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size, unsigned flags): MemAttach
  cuPointerSetAttribute(const void* value, CUpointer_attribute attribute, CUdeviceptr address):
    PointerSetAttribute
  cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address):
    PointerGetAttribute
  cuPointerGetAttributes:
    takes: unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr address
    calls: PointerGetAttributes

  cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size):
    Copy(to, from, size, GPURTC_COPY_ANY, NULL, GPURTC_WAIT)
  cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t size):
    Copy(to, from, size, GPURTC_COPY_TO_DEVICE, NULL, GPURTC_WAIT)
  cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t size):
    Copy(to, from, size, GPURTC_COPY_TO_HOST, NULL, GPURTC_WAIT)
  cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t size):
    Copy(to, from, size, GPURTC_COPY_DEVICE_TO_DEVICE, NULL, GPURTC_WAIT)
  cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream):
    Copy(to, from, size, GPURTC_COPY_ANY, stream, GPURTC_QUEUE)
  cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t size, CUstream stream):
    Copy(to, from, size, GPURTC_COPY_TO_DEVICE, stream, GPURTC_QUEUE)
  cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t size, CUstream stream):
    Copy(to, from, size, GPURTC_COPY_TO_HOST, stream, GPURTC_QUEUE)
  cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream):
    Copy(to, from, size, GPURTC_COPY_DEVICE_TO_DEVICE, stream, GPURTC_QUEUE)
  cuMemcpyPeer:
    takes: CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t size
    calls: CopyBetweenContexts(to, to_context, from, from_context, size, NULL, GPURTC_WAIT)
  cuMemcpyPeerAsync:
    takes: >
      CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t size,
      CUstream stream
    calls: CopyBetweenContexts(to, to_context, from, from_context, size, stream, GPURTC_QUEUE)
  cuMemcpyBatchAsync:
    takes: >
      CUdeviceptr* to, CUdeviceptr* from, size_t* sizes, size_t count, CUmemcpyAttributes* attributes, size_t*
      first_copies, size_t attribute_count, size_t* failed, CUstream stream
    calls: CopyBatch
  cuMemcpy2D_v2(const CUDA_MEMCPY2D* copy): CopyRectangle(copy, NULL, GPURTC_WAIT)
  cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D* copy): CopyRectangle(copy, NULL, GPURTC_WAIT)
  cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D* copy, CUstream stream):
    CopyRectangle(copy, stream, GPURTC_QUEUE)
  cuMemcpy3D_v2(const CUDA_MEMCPY3D* copy): CopyBox(copy, NULL, GPURTC_WAIT)
  cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D* copy, CUstream stream): CopyBox(copy, stream, GPURTC_QUEUE)

  cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t count):
    Fill(to, value, 1, count, NULL, GPURTC_WAIT)
  cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream):
    Fill(to, value, 1, count, stream, GPURTC_QUEUE)
  cuMemsetD2D8_v2(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height):
    FillRows(to, pitch, value, 1, width, height, NULL, GPURTC_WAIT)
  cuMemsetD2D8Async:
    takes: CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height, CUstream stream
    calls: FillRows(to, pitch, value, 1, width, height, stream, GPURTC_QUEUE)
  cuMemsetD16_v2(CUdeviceptr to, unsigned short value, size_t count):
    Fill(to, value, 2, count, NULL, GPURTC_WAIT)
  cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream):
    Fill(to, value, 2, count, stream, GPURTC_QUEUE)
  cuMemsetD2D16_v2(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height):
    FillRows(to, pitch, value, 2, width, height, NULL, GPURTC_WAIT)
  cuMemsetD2D16Async:
    takes: CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height, CUstream stream
    calls: FillRows(to, pitch, value, 2, width, height, stream, GPURTC_QUEUE)
  cuMemsetD32_v2(CUdeviceptr to, unsigned value, size_t count):
    Fill(to, value, 4, count, NULL, GPURTC_WAIT)
  cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream):
    Fill(to, value, 4, count, stream, GPURTC_QUEUE)
  cuMemsetD2D32_v2(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height):
    FillRows(to, pitch, value, 4, width, height, NULL, GPURTC_WAIT)
  cuMemsetD2D32Async:
    takes: CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height, CUstream stream
    calls: FillRows(to, pitch, value, 4, width, height, stream, GPURTC_QUEUE)

  cuModuleLoad(CUmodule* module, const char* path): ModuleLoad
  cuModuleLoadData(CUmodule* module, const void* image): ModuleLoadData
  cuModuleLoadFatBinary(CUmodule* module, const void* image): ModuleLoadData
  cuModuleLoadDataEx:
    takes: CUmodule* module, const void* image, unsigned option_count, CUjit_option* options, void** values
    calls: ModuleLoadWithOptions
  cuModuleUnload(CUmodule module): ModuleUnload
  cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name): ModuleGetFunction
  cuModuleGetGlobal_v2(CUdeviceptr* address, size_t* size, CUmodule module, const char* name):
    ModuleGetGlobal
  cuModuleGetFunctionCount(unsigned* count, CUmodule module): ModuleGetFunctionCount
  cuModuleEnumerateFunctions(CUfunction* functions, unsigned count, CUmodule module):
    ModuleListFunctions
  cuModuleGetLoadingMode(CUmoduleLoadingMode* mode): ReportValue(mode, CU_MODULE_LAZY_LOADING)

  cuLinkCreate_v2(unsigned option_count, CUjit_option* options, void** values, CUlinkState* link):
    calls: LinkCreateForDevice
    also: [cuLinkCreate]
  cuLinkAddData_v2:
    takes: >
      CUlinkState link, CUjitInputType kind, void* data, size_t size, const char* name,
      unsigned option_count, CUjit_option* options, void** values
    calls: LinkAddData(link, GPURTC_INPUT_OF(kind), data, size)
    also: [cuLinkAddData]
  cuLinkAddFile_v2:
    takes: >
      CUlinkState link, CUjitInputType kind, const char* path, unsigned option_count,
      CUjit_option* options, void** values
    calls: LinkAddFile(link, GPURTC_INPUT_OF(kind), path)
    also: [cuLinkAddFile]
  cuLinkComplete(CUlinkState link, void** image, size_t* size): LinkComplete
  cuLinkDestroy(CUlinkState link): LinkDestroy

  # A library's own options are hints about how to hold its image.
  cuLibraryLoadData:
    takes: >
      CUlibrary* library, const void* image, CUjit_option* options, void** values,
      unsigned option_count, CUlibraryOption* hints, void** hint_values, unsigned hint_count
    calls: LibraryLoadData(library, image, option_count, options, values)
  cuLibraryLoadFromFile:
    takes: >
      CUlibrary* library, const char* path, CUjit_option* options, void** values,
      unsigned option_count, CUlibraryOption* hints, void** hint_values, unsigned hint_count
    calls: LibraryLoadFile(library, path, option_count, options, values)
  cuLibraryUnload(CUlibrary library): LibraryUnload
  cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name): LibraryGetKernel
  cuLibraryGetKernelCount(unsigned* count, CUlibrary library): LibraryGetKernelCount
  cuLibraryEnumerateKernels(CUkernel* kernels, unsigned count, CUlibrary library):
    LibraryListKernels
  cuLibraryGetModule(CUmodule* module, CUlibrary library): LibraryGetModule
  cuLibraryGetGlobal(CUdeviceptr* address, size_t* size, CUlibrary library, const char* name):
    LibraryGetGlobal
  cuLibraryGetManaged(CUdeviceptr* address, size_t* size, CUlibrary library, const char* name):
    LibraryGetGlobal
  cuKernelGetLibrary(CUlibrary* library, CUkernel kernel): KernelGetLibrary
  cuKernelGetFunction(CUfunction* function, CUkernel kernel): KernelGetFunction
  cuKernelGetName(const char** name, CUkernel kernel):
    calls: FuncGetName
    errors: !seen {invalid_handle: CUDA_ERROR_INVALID_VALUE}
  cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* size):
    calls: KernelGetParamInfo
    errors: !seen {invalid_handle: CUDA_ERROR_INVALID_VALUE}
  cuKernelGetAttribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device):
    KernelGetAttribute
  cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device):
    KernelSetAttribute
  cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache preference, CUdevice device):
    KernelSetCacheConfig

  cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function):
    FuncGetAttribute
  cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value):
    FuncSetAttribute
  cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference): FuncSetCacheConfig
  cuFuncSetBlockShape(CUfunction function, int x, int y, int z): FuncSetBlockShape
  cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig size): FuncSetBankSize
  cuFuncLoad(CUfunction function):
    calls: >
      FuncLoad(function, &(int){0})
  cuFuncIsLoaded(CUfunctionLoadingState* state, CUfunction function): FuncLoad(function, state)
  cuFuncGetName(const char** name, CUfunction function):
    calls: FuncGetName
    errors: !seen {invalid_handle: CUDA_ERROR_INVALID_VALUE}
  cuFuncGetModule(CUmodule* module, CUfunction function):
    calls: FuncGetModule
    errors: !seen {invalid_handle: CUDA_ERROR_INVALID_VALUE}
  cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* size):
    calls: FuncGetParamInfo
    errors: !seen {invalid_handle: CUDA_ERROR_INVALID_VALUE}
  cuOccupancyMaxActiveBlocksPerMultiprocessor:
    takes: int* blocks, CUfunction function, int threads, size_t shared_size
    calls: OccupancyBlocks(blocks, function, threads, shared_size, 0)
  cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags:
    takes: int* blocks, CUfunction function, int threads, size_t shared_size, unsigned flags
    calls: OccupancyBlocks
  cuOccupancyMaxPotentialBlockSize:
    takes: >
      int* blocks, int* threads, CUfunction function, CUoccupancyB2DSize shared_size_for,
      size_t shared_size, int max_threads
    calls: OccupancyBlockSize(blocks, threads, function, shared_size_for, shared_size, max_threads, 0)
  cuOccupancyMaxPotentialBlockSizeWithFlags:
    takes: >
      int* blocks, int* threads, CUfunction function, CUoccupancyB2DSize shared_size_for,
      size_t shared_size, int max_threads, unsigned flags
    calls: OccupancyBlockSize
  cuOccupancyAvailableDynamicSMemPerBlock(size_t* size, CUfunction function, int blocks, int threads):
    OccupancySharedSize
  cuLaunchKernel:
    takes: >
      CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
      CUstream stream, void** arguments, void** extra
    calls: >
      Launch(function, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_size, stream,
      arguments, extra, CU_LAUNCH_PARAM_END)
  cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** arguments, void** extra):
    calls: >
      LaunchConfigured(launch_config(config), function, (gpurtcStream)(config ? config->hStream :
      NULL), arguments, extra, CU_LAUNCH_PARAM_END)
  cuLaunchCooperativeKernel:
    takes: >
      CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
      unsigned block_y, unsigned block_z, unsigned shared_size, CUstream stream, void** arguments
    calls: >
      LaunchGrid(function, ((unsigned[]){grid_x, grid_y, grid_z}), ((unsigned[]){block_x, block_y,
      block_z}), shared_size, stream, arguments, 1)
  cuLaunchHostFunc(CUstream stream, CUhostFn function, void* data): LaunchHostFunc

  cuStreamCreate(CUstream* stream, unsigned flags): StreamCreateWithPriority(stream, flags, 0)
  cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority):
    StreamCreateWithPriority
  cuStreamDestroy_v2(CUstream stream): {calls: StreamDestroy, also: [cuStreamDestroy]}
  cuStreamSynchronize(CUstream stream): StreamSynchronize
  cuStreamQuery(CUstream stream): StreamQuery
  cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags): StreamWaitEventWithFlags
  cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* data, unsigned flags):
    StreamAddCallback
  cuStreamGetFlags(CUstream stream, unsigned* flags): StreamGetFlags
  cuStreamGetPriority(CUstream stream, int* priority): StreamGetPriority
  cuStreamGetCtx(CUstream stream, CUcontext* context): StreamGetContext(stream, context, NULL)
  cuStreamGetCtx_v2(CUstream stream, CUcontext* context, CUgreenCtx* green_context):
    calls: StreamGetContext
    keeps_suffix: true
  cuStreamGetId(CUstream stream, unsigned long long* id): StreamGetId
  cuStreamGetAttribute(CUstream stream, CUlaunchAttributeID attribute, CUlaunchAttributeValue* value):
    StreamGetAttribute
  cuStreamSetAttribute:
    takes: CUstream stream, CUlaunchAttributeID attribute, const CUlaunchAttributeValue* value
    calls: StreamSetAttribute
  cuStreamCopyAttributes(CUstream to, CUstream from): StreamCopyAttributes
  cuStreamGetDevice(CUstream stream, CUdevice* device): StreamGetDevice

  cuEventCreate(CUevent* event, unsigned flags): EventCreateWithFlags
  cuEventDestroy_v2(CUevent event): {calls: EventDestroy, also: [cuEventDestroy]}
  cuEventRecord(CUevent event, CUstream stream): EventRecordWithFlags(event, stream, 0)
  cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags): EventRecordWithFlags
  cuEventSynchronize(CUevent event): EventSynchronize
  cuEventQuery(CUevent event): EventQuery
  cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end):
    calls: EventElapsedTime
    errors: !seen {invalid_value: CUDA_ERROR_INVALID_HANDLE}
  cuEventElapsedTime_v2(float* milliseconds, CUevent start, CUevent end):
    calls: EventElapsedTime
    keeps_suffix: true
    errors: !seen {invalid_value: CUDA_ERROR_INVALID_HANDLE}
