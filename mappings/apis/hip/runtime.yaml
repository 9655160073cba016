# HIP 6, which is a runtime and a driver in one library. Each SDK's file extends this one.
--- !documented
format: 1
extends:
  - hip/errors.yaml
  - hip/device.yaml
  - hip/symbols.yaml
  - common/runtime.yaml
  - hip/virtual_memory.yaml
  - hip/descriptors.yaml
  - hip/driver_queries.yaml
  - common/runtime_queries.yaml
  - hip/extensions.yaml
  - hip/constants.yaml
  - hip/parts.yaml
  - hip/unsupported_types.yaml
  - hip/unsupported.yaml
rename:
  ^CUstream_st$: ihipStream_t
  ^CUevent_st$: ihipEvent_t
  ^CUgraph_st$: ihipGraph
  ^CUgraph(Node|Exec)_st$: hipGraph\1
  ^CUmemPoolHandle_st$: ihipMemPoolHandle_t
  ^cudaDeviceAttr$: hipDeviceAttribute_t
  ^cudaPointerAttributes$: hipPointerAttribute_t
  ^cuda(Limit|FuncCache)$: hip\1_t
  ^cudaDataType(_t)?$: hipDataType
  ^cudaGraphEdgeData_st$: hipGraphEdgeData
  ^CUDA_$: HIP_
  ^CUDART_VERSION$: HIP_VERSION
  ^CUuserObject_st$: hipUserObject
  ^CUfunc_st$: ihipModuleSymbol_t
  ^cudaDeviceProp$: hipDeviceProp_tR0600
  ^(__|make_)?cuda: \1hip
name: amdhip64
api: hip
profile: dcu
quirks: {remembers_successes: true, absent_symbol_is_error: true, advises_grain: true}
per_thread: {macro: HIP_API_PER_THREAD_DEFAULT_STREAM, suffix: _spt, declared: true}
finds_every_symbol: true
entry_points:
  hipChooseDevice: {R0600: 600}
  hipGetDeviceProperties: {R0600: 600}

header:
  name: hip/hip_runtime_api.h
  guards: [HIP_INCLUDE_HIP_HIP_RUNTIME_API_H]
  wrappers:
    hip/hip_runtime.h: [HIP_INCLUDE_HIP_HIP_RUNTIME_H]
    hip/hip_version.h: {guards: [HIP_VERSION_H], only_macros: HIP_VERSION.*}
  preamble: hip/platform_check.h
  on_each_include: hip/warp_sync_builtins.h
  appendix:
    runtime_extras: hip/runtime_extras.h

macros:
  HIP_VERSION: (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)
  HIP_LAUNCH_PARAM_BUFFER_POINTER: [((void*)0x01), GPURTC_LAUNCH_KEY_BUFFER_POINTER]
  HIP_LAUNCH_PARAM_BUFFER_SIZE: [((void*)0x02), GPURTC_LAUNCH_KEY_BUFFER_SIZE]
  HIP_LAUNCH_PARAM_END: ((void*)0x03)
  HIP_IPC_HANDLE_SIZE: 64
  HIP_SYMBOL(symbol): symbol
  HIP_KERNEL_NAME(...): __VA_ARGS__
  hipChooseDevice: hipChooseDeviceR0600
  hipDeviceProp_t: hipDeviceProp_tR0600
  hipGetDeviceProperties: hipGetDevicePropertiesR0600
  hipHostMallocDefault: 0x0
  hipHostMallocPortable: [0x1, GPURTC_HOST_PORTABLE]
  hipHostMallocMapped: [0x2, GPURTC_HOST_MAPPED]
  hipHostMallocWriteCombined: [0x4, GPURTC_HOST_WRITE_COMBINED]
  # The top three bits of these flags choose among caches that are not simulated.
  hipHostMallocNumaUser: 0x20000000
  hipHostMallocCoherent: 0x40000000
  hipHostMallocNonCoherent: 0x80000000
  hipEventDisableSystemFence: 0x20000000
  hipEventReleaseToDevice: 0x40000000
  hipEventReleaseToSystem: 0x80000000

enums:
  hipDataType:
    values: {R_8F_E4M3_FNUZ: 1000, R_8F_E5M2_FNUZ: 1001}
  hipLibraryPropertyType:
    prefix: HIP_LIBRARY_
    values: {MAJOR_VERSION: 0, MINOR_VERSION: 1, PATCH_LEVEL: 2}
  # Copies name the last two, and no pointer has them.
  hipMemoryType:
    mirrors: ~
    values: {Array: 10, Unified: 11}
  hipMemcpyKind:
    acts_as: {DeviceToDeviceNoCU: [1024, DeviceToDevice]}
  hipMemoryAdvise:
    values: {SetCoarseGrain: 100, UnsetCoarseGrain: 101}
  hipMemRangeAttribute:
    values: {CoherencyMode: 100}
  hipMemRangeCoherencyMode:
    mirrors: gpurtcGrain
    prefix: hipMemRangeCoherencyMode
    values: {FineGrain: 0, CoarseGrain: 1, Indeterminate: 2}
  hipAccessProperty:
    prefix: hipAccessProperty
    values: {Normal: 0, Streaming: 1, Persisting: 2}
  hipLaunchAttributeID:
    mirrors: gpurtcLaunchAttributeId
    prefix: hipLaunchAttribute
    values: {AccessPolicyWindow: 1, Cooperative: 2, Priority: 8}
  hipMemLocationType:
    values: {Host: ~, HostNuma: ~, HostNumaCurrent: ~}
  hipDriverProcAddressQueryResult:
    mirrors: gpurtcLookupResult
    prefix: HIP_GET_PROC_ADDRESS_
    values: {SUCCESS: 0, SYMBOL_NOT_FOUND: 1, VERSION_NOT_SUFFICIENT: 2}
  hipGraphInstantiateFlags:
    values: {Upload: 2}
  hipGraphInstantiateResult:
    mirrors: gpurtcInstantiateResult
    prefix: hipGraphInstantiate
    values: {Success: 0, Error: 1}
  hipLimit_t:
    prefix: hipLimit
  hipFunction_attribute:
    mirrors: [gpurtcFunctionAttribute, gpurtcVendorFunctionAttribute]
    prefix: HIP_FUNC_ATTRIBUTE_
    values:
      {MAX_THREADS_PER_BLOCK: 0, SHARED_SIZE_BYTES: [1, GPURTC_FUNCTION_STATIC_SHARED_SIZE],
       CONST_SIZE_BYTES: [2, GPURTC_FUNCTION_CONSTANT_SIZE], LOCAL_SIZE_BYTES: 3, NUM_REGS: [4, GPURTC_FUNCTION_REGISTERS],
       PTX_VERSION: [5, GPURTC_FUNCTION_PTX_VERSION], BINARY_VERSION: 6, CACHE_MODE_CA: 7,
       MAX_DYNAMIC_SHARED_SIZE_BYTES: 8, PREFERRED_SHARED_MEMORY_CARVEOUT: 9}
  hipPointer_attribute:
    mirrors: gpurtcPointerAttribute
    prefix: HIP_POINTER_ATTRIBUTE_
    values:
      {CONTEXT: 1, MEMORY_TYPE: 2, DEVICE_POINTER: 3, HOST_POINTER: 4, SYNC_MEMOPS: 6, BUFFER_ID: 7,
       IS_MANAGED: 8, DEVICE_ORDINAL: 9, RANGE_START_ADDR: 11, RANGE_SIZE: 12, MAPPED: 13}
  hipGraphChildGraphNodeOwnership: ~
  hipSurfaceBoundaryMode:
    values: {Trap: 1, Clamp: 2}
  hipDeviceP2PAttr:
    values: {PerformanceRank: 0, AccessSupported: 1, NativeAtomicSupported: 2}
  hipJitOption:
    prefix: hipJitOption
    values:
      {MaxRegisters: 0, ThreadsPerBlock: 1, WallTime: 2, InfoLogBuffer: 3,
       InfoLogBufferSizeBytes: 4, ErrorLogBuffer: 5, ErrorLogBufferSizeBytes: 6,
       OptimizationLevel: 7, TargetFromContext: 8, Target: 9, FallbackStrategy: 10,
       GenerateDebugInfo: 11, LogVerbose: 12, GenerateLineInfo: 13, CacheMode: 14}

types:
  hipDevice_t: int
  hipDeviceptr_t: void*
  hipCtx_t: struct ihipCtx_t*
  hipModule_t: struct ihipModule_t*
  hipTextureObject_t: struct __hip_texture*
  hipSurfaceObject_t: struct __hip_surface*

structs:
  hipMemPoolProps:
    mirrors: {gpurtcPoolProperties: {usage: [], reserved: []}}
    replacing: {usage: [], reserved: ["unsigned char reserved[56]"]}
  hipAccessPolicyWindow:
    fields: [void* base_ptr, hipAccessProperty hitProp, float hitRatio, hipAccessProperty missProp, size_t num_bytes]
  hipLaunchAttributeValue:
    union: true
    fields: [hipAccessPolicyWindow accessPolicyWindow, int cooperative, int priority]
  hipGraphInstantiateParams:
    fields:
      [hipGraphNode_t errNode_out, unsigned long long flags, hipGraphInstantiateResult result_out,
       hipStream_t uploadStream]
  hipPointerAttribute_t:
    fields:
      [hipMemoryType type, int device, void* devicePointer, void* hostPointer, int isManaged,
       unsigned allocationFlags]
  hipFuncAttributes:
    fields:
      - int binaryVersion = GPURTC_FUNCTION_BINARY_VERSION
      - int cacheModeCA = GPURTC_FUNCTION_CACHE_MODE
      - size_t constSizeBytes = GPURTC_FUNCTION_CONSTANT_SIZE
      - size_t localSizeBytes = GPURTC_FUNCTION_LOCAL_SIZE
      - int maxDynamicSharedSizeBytes = GPURTC_FUNCTION_MAX_DYNAMIC_SHARED_SIZE
      - int maxThreadsPerBlock = GPURTC_FUNCTION_MAX_THREADS_PER_BLOCK
      - int numRegs = GPURTC_FUNCTION_REGISTERS
      - int preferredShmemCarveout = GPURTC_FUNCTION_CARVEOUT
      - int ptxVersion = GPURTC_FUNCTION_PTX_VERSION
      - size_t sharedSizeBytes = GPURTC_FUNCTION_STATIC_SHARED_SIZE
  hipKernelNodeParams:
    fields: [dim3 blockDim, void** extra, void* func, dim3 gridDim, void** kernelParams, unsigned sharedMemBytes]
  hipMemsetParams:
    fields: [void* dst, unsigned elementSize, size_t height, size_t pitch, unsigned value, size_t width]
  hipChildGraphNodeParams:
    fields: [hipGraph_t graph]
  hipGraphNodeParams:
    replacing:
      free:
        - >-
          __extension__ union { long long reserved1[29]; hipKernelNodeParams kernel; hipMemcpyNodeParams memcpy;
          hipMemsetParams memset; hipHostNodeParams host; hipChildGraphNodeParams graph;
          hipEventWaitNodeParams eventWait; hipEventRecordNodeParams eventRecord;
          hipExternalSemaphoreSignalNodeParams extSemSignal; hipExternalSemaphoreWaitNodeParams extSemWait;
          hipMemAllocNodeParams alloc; hipMemFreeNodeParams free; }

views:
  any_node: >
    (gpurtcAnyNode){p->type, kernel_node((&p->kernel)), fill_node((&p->memset)), GPURTC_NODE_VOLUME_COPY,
    &p->memcpy.copyParams, GPURTC_CHILD_CLONE, p->reserved1}
  kernel_node: >
    (gpurtcKernelNode){p->func, {p->gridDim.x, p->gridDim.y, p->gridDim.z},
    {p->blockDim.x, p->blockDim.y, p->blockDim.z}, p->sharedMemBytes, p->kernelParams, p->extra,
    HIP_LAUNCH_PARAM_END}

functions:
  hipGetErrorName: !seen {otherwise: '"hipErrorUnknown"'}
  hipGetErrorString: !seen {otherwise: '"unknown error"'}
  hipDrvGetErrorName(hipError_t error, const char** name): ErrorName
  hipDrvGetErrorString(hipError_t error, const char** description): ErrorDescription
  hipGetLastError: LatestResult(1)
  hipPeekAtLastError: LatestResult(0)
  hipExtGetLastError(): LatestResult(1)
  hipGetProcAddress:
    takes: const char* name, void** address, int version, uint64_t flags, hipDriverProcAddressQueryResult* query
    calls: GetProcAddress(entry_points, version, name, address, version, flags, query)
  hipInit(unsigned flags): Init

  hipGetDeviceProperties: ~
  hipGetDevicePropertiesR0600(hipDeviceProp_tR0600* properties, int device):
    DeviceGetProperties(properties, &hipDeviceProp_tR0600_layout, device)
  hipGetDevicePropertiesR0000(hipDeviceProp_tR0000* properties, int device):
    calls: DeviceGetProperties(properties, &hipDeviceProp_tR0000_layout, device)
    also: [hipGetDeviceProperties]
  hipChooseDevice: ~
  hipChooseDeviceR0600(int* device, const hipDeviceProp_tR0600* wanted):
    calls: DeviceChoose
    also: [hipChooseDevice, hipChooseDeviceR0000]
  hipDeviceGet(hipDevice_t* device, int ordinal): DeviceGet
  hipDeviceGetName(char* name, int size, hipDevice_t device): DeviceGetName
  hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device): DeviceGetUuid
  hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device): DeviceComputeCapability
  hipDeviceTotalMem(size_t* size, hipDevice_t device):
    DeviceGetAttribute(size, GPURTC_DEVICE_TOTAL_MEMORY, device)

  # A HIP context is only another name for its device.
  hipCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device): !seen
    PrimaryEnter(context, device)
  hipCtxDestroy(hipCtx_t context): !seen PrimaryLeave
  hipCtxGetCurrent(hipCtx_t* context): CtxGetCurrent
  hipCtxSetCurrent(hipCtx_t context): CtxSetCurrent
  hipCtxPushCurrent(hipCtx_t context): CtxPushCurrent
  hipCtxPopCurrent(hipCtx_t* context): CtxPopCurrent
  hipCtxGetDevice(hipDevice_t* device): CtxGetDevice(device, NULL)
  hipCtxSynchronize(): !assumed CtxSynchronize(NULL)
  hipCtxEnablePeerAccess(hipCtx_t peer, unsigned flags): !assumed CtxSetPeerAccess(peer, 1, flags)
  hipCtxDisablePeerAccess(hipCtx_t peer): !assumed CtxSetPeerAccess(peer, 0, 0)
  hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device): PrimaryRetain
  hipDevicePrimaryCtxRelease(hipDevice_t device): PrimaryRelease
  hipDevicePrimaryCtxReset(hipDevice_t device): PrimaryReset
  hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags): PrimarySetFlags
  hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned* flags, int* active): PrimaryGetState

  hipHostMalloc(void** address, size_t size, unsigned flags):
    MemAllocPinnedWithGrain(address, size, flags & 0x1fffffff, flags >> 31)
  hipHostFree(void* address): MemFreeHost
  hipMemAllocHost(void** address, size_t size): MemAllocPinned(address, size, 0)
  hipMemAllocPitch:
    takes: hipDeviceptr_t* address, size_t* pitch, size_t width, size_t height, unsigned element_size
    calls: MemAllocPitch
  hipMemGetAddressRange(hipDeviceptr_t* base, size_t* size, hipDeviceptr_t address):
    MemGetAddressRange
  hipPointerGetAttribute(void* value, hipPointer_attribute attribute, hipDeviceptr_t address):
    PointerGetAttribute
  hipPointerSetAttribute(const void* value, hipPointer_attribute attribute, hipDeviceptr_t address):
    PointerSetAttribute
  hipDrvPointerGetAttributes:
    takes: unsigned count, hipPointer_attribute* attributes, void** values, hipDeviceptr_t address
    calls: PointerGetAttributes
  hipPointerGetAttributes:
    calls: >
      PointerDescribe(info, address, info ? &info->isManaged : NULL, info ? &info->allocationFlags : NULL)
    requires: [address != NULL]
  hipFreeAsync: {requires: [address != NULL]}
  hipMemPtrGetInfo(void* address, size_t* size):
    calls: MemGetAddressRange(NULL, size, address)
    errors: {not_found: hipErrorInvalidValue}
  hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t stream):
    Copy(to, from, size, kind, stream, GPURTC_WAIT)
  hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t size):
    Copy(to, from, size, GPURTC_COPY_TO_DEVICE, NULL, GPURTC_WAIT)
  hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t size):
    Copy(to, from, size, GPURTC_COPY_TO_HOST, NULL, GPURTC_WAIT)
  hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t size):
    Copy(to, from, size, GPURTC_COPY_DEVICE_TO_DEVICE, NULL, GPURTC_WAIT)
  hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t size, hipStream_t stream):
    Copy(to, from, size, GPURTC_COPY_TO_DEVICE, stream, GPURTC_QUEUE)
  hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t size, hipStream_t stream):
    Copy(to, from, size, GPURTC_COPY_TO_HOST, stream, GPURTC_QUEUE)
  hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t size, hipStream_t stream):
    Copy(to, from, size, GPURTC_COPY_DEVICE_TO_DEVICE, stream, GPURTC_QUEUE)
  hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count):
    Fill(to, value, 1, count, NULL, GPURTC_WAIT)
  hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count):
    Fill(to, value, 2, count, NULL, GPURTC_WAIT)
  hipMemsetD32(hipDeviceptr_t to, int value, size_t count):
    Fill(to, value, 4, count, NULL, GPURTC_WAIT)
  hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream = 0):
    Fill(to, value, 1, count, stream, GPURTC_QUEUE)
  hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream = 0):
    Fill(to, value, 2, count, stream, GPURTC_QUEUE)
  hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream = 0):
    Fill(to, value, 4, count, stream, GPURTC_QUEUE)

  hipModuleLoad(hipModule_t* module, const char* path): ModuleLoad
  hipModuleLoadData(hipModule_t* module, const void* image): ModuleLoadData
  hipModuleLoadDataEx:
    takes: hipModule_t* module, const void* image, unsigned option_count, hipJitOption* options, void** values
    calls: !seen ModuleLoadData(module, image)
  hipModuleUnload(hipModule_t module): ModuleUnload
  hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name):
    ModuleGetFunction
  hipModuleGetGlobal(hipDeviceptr_t* address, size_t* size, hipModule_t module, const char* name):
    ModuleGetGlobal
  hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function):
    FuncGetAttribute
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor:
    takes: int* blocks, hipFunction_t function, int threads, size_t shared_size
    calls: OccupancyBlocks(blocks, function, threads, shared_size, 0)
  hipModuleOccupancyMaxPotentialBlockSize:
    takes: int* blocks, int* threads, hipFunction_t function, size_t shared_size, int max_threads
    calls: OccupancyBlockSize(blocks, threads, function, NULL, shared_size, max_threads, 0)
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags:
    takes: int* blocks, hipFunction_t function, int threads, size_t shared_size, unsigned flags
    calls: OccupancyBlocks
  hipModuleOccupancyMaxPotentialBlockSizeWithFlags:
    takes: >
      int* blocks, int* threads, hipFunction_t function, size_t shared_size, int max_threads, unsigned
      flags
    calls: OccupancyBlockSize(blocks, threads, function, NULL, shared_size, max_threads, flags)
  hipOccupancyMaxPotentialBlockSize:
    takes: int* blocks, int* threads, const void* kernel, size_t shared_size, int max_threads
    calls: OccupancyBlockSize(blocks, threads, kernel, NULL, shared_size, max_threads, 0)
  hipModuleLaunchCooperativeKernel:
    takes: >
      hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
      unsigned block_y, unsigned block_z, unsigned shared_size, hipStream_t stream, void** arguments
    calls: >
      LaunchGrid(function, ((unsigned[]){grid_x, grid_y, grid_z}), ((unsigned[]){block_x, block_y,
      block_z}), shared_size, stream, arguments, 1)
  hipModuleLaunchKernel:
    takes: >
      hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
      hipStream_t stream, void** arguments, void** extra
    calls: >
      Launch(function, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_size, stream,
      arguments, extra, HIP_LAUNCH_PARAM_END)
  hipLaunchKernel:
    takes: const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size = 0, hipStream_t stream = 0
  hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags:
    takes: int* blocks, const void* kernel, int threads, size_t shared_size, unsigned flags = hipOccupancyDefault
  hipLaunchCooperativeKernel:
    takes: const void* kernel, dim3 grid, dim3 block, void** arguments, unsigned shared_size, hipStream_t stream
    errors: {invalid_launch: hipErrorInvalidConfiguration}

  hipEventCreateWithFlags: EventCreateWithFlags(event, flags & 0x1fffffff)
  hipGraphInstantiate:
    takes: >
      hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* failed_node, char* log,
      size_t log_size
    calls: GraphInstantiate(executable, graph, 0)
  hipGraphInstantiateWithParams(hipGraphExec_t* executable, hipGraph_t graph, hipGraphInstantiateParams* request):
    requires: [request != NULL]
    before: >
      gpurtcInstantiation report = {.flags = request->flags, .upload_stream = (gpurtcStream)request->uploadStream};
    calls: GraphInstantiateWithReport(executable, graph, &report)
    after: >
      request->errNode_out = (hipGraphNode_t)report.failed_node; request->result_out = report.result;
  hipGraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to): NodeCopyAttributes(to, from)
  hipGraphExecMemcpyNodeSetParams:
    takes: hipGraphExec_t executable, hipGraphNode_t node, hipMemcpy3DParms* parameters
  hipGraphExecUpdate:
    takes: >
      hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* failed_node,
      hipGraphExecUpdateResult* outcome
    calls: ExecutableUpdate(executable, graph, outcome, failed_node)
  hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id):
    CaptureGetInfo(stream, status, id, NULL, NULL, NULL, NULL)
  hipStreamGetCaptureInfo_v2:
    takes: >
      hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id = 0, hipGraph_t*
      graph = 0, const hipGraphNode_t** dependencies = 0, size_t* count = 0
    calls: CaptureGetInfo(stream, status, id, graph, dependencies, NULL, count)
    keeps_suffix: true
  __hipRegisterFatBinaryEnd: ~
