# What HIP gained from ROCm 6.4 to 7.1.
--- !documented
format: 1
extends: [common/runtime_peer_boxes.yaml]
quirks: {batch_has_defaults: true}

symbol_versions:
  hip_6.4:
    [hipEventRecordWithFlags, hipGraphAddBatchMemOpNode, hipGraphBatchMemOpNodeGetParams,
     hipGraphBatchMemOpNodeSetParams, hipGraphExecBatchMemOpNodeSetParams, hipLinkAddData, hipLinkAddFile,
     hipLinkComplete, hipLinkCreate, hipLinkDestroy, hipStreamBatchMemOp]
  hip_6.5: [hipDrvLaunchKernelEx, hipLaunchKernelExC, hipMemGetHandleForAddressRange]
  hip_7.1:
    [hipGetDriverEntryPoint, hipGetDriverEntryPoint_spt, hipMemAdvise_v2, hipMemPrefetchAsync_v2,
     hipMemcpy3DBatchAsync, hipMemcpy3DPeer, hipMemcpy3DPeerAsync, hipMemcpyBatchAsync, hipMemsetD2D16,
     hipMemsetD2D16Async, hipMemsetD2D32, hipMemsetD2D32Async, hipMemsetD2D8, hipMemsetD2D8Async,
     hipModuleGetFunctionCount, hipModuleLoadFatBinary, hipStreamGetAttribute, hipStreamGetId, hipStreamSetAttribute]
  hip_7.2:
    [hipLibraryGetKernel, hipLibraryGetKernelCount, hipLibraryLoadData, hipLibraryLoadFromFile, hipLibraryUnload]

per_thread: {also: [hipGetDriverEntryPoint]}

header:
  appendix:
    configured_launch: common/configured_launch.h

macros:
  hipEventRecordDefault: 0x00
  hipEventRecordExternal: [0x01, GPURTC_EVENT_USE_EXTERNAL]
  hipEventWaitDefault: 0x00
  hipEventWaitExternal: [0x01, GPURTC_EVENT_USE_EXTERNAL]
  hipEnableDefault: 0x0
  hipEnableLegacyStream: 0x1
  hipEnablePerThreadDefaultStream: [0x2, GPURTC_LOOKUP_PER_THREAD_DEFAULT_STREAM]
  hipStreamAttributeAccessPolicyWindow: hipLaunchAttributeAccessPolicyWindow
  hipStreamAttributeSynchronizationPolicy: hipLaunchAttributeSynchronizationPolicy
  hipStreamAttributePriority: hipLaunchAttributePriority

enums:
  hipDataType:
    values: {R_8F_UE8M0: 30, R_6F_E2M3: 31, R_6F_E3M2: 32, R_4F_E2M1: 33}
  hipMemLocationType:
    values: {None: 0, Host: 2, HostNuma: 3, HostNumaCurrent: 4}
  hipLaunchAttributeID:
    values: {SynchronizationPolicy: 3}
  hipSynchronizationPolicy:
    mirrors: gpurtcSynchronizationPolicy
    prefix: hipSyncPolicy
    values: {Auto: 1, Spin: 2, Yield: 3, BlockingSync: 4}
  hipMemcpySrcAccessOrder:
    mirrors: gpurtcSourceOrder
    prefix: hipMemcpySrcAccessOrder
    values: {Invalid: 0, Stream: 1, DuringApiCall: 2, Any: 3}
  hipDriverEntryPointQueryResult:
    mirrors: gpurtcLookupResult
    prefix: hipDriverEntryPoint
    values: {Success: 0, SymbolNotFound: 1, VersionNotSufficent: [2, GPURTC_LOOKUP_VERSION_NOT_SUFFICIENT]}
  hipJitInputType:
    prefix: hipJitInput
    values:
      {Cubin: 0, Ptx: 1, FatBinary: 2, Object: 3, Library: 4, Nvvm: 5, LLVMBitcode: 100, LLVMBundledBitcode: 101,
       LLVMArchivesOfBundledBitcode: 102, Spirv: 103}
  hipLibraryOption:
    tag: hipLibraryOption_e
    prefix: hipLibrary
    values: {HostUniversalFunctionAndDataTable: 0, BinaryIsPreserved: 1}
  hipMemRangeHandleType:
    prefix: hipMemRangeHandleType
    values: {DmaBufFd: 1}

types:
  hipKernel_t: struct ihipKernel_t*
  hipLibrary_t: struct ihipLibrary_t*
  hipLinkState_t: struct ihipLinkState_t*
  hipStreamAttrID: hipLaunchAttributeID
  hipStreamAttrValue: union hipLaunchAttributeValue

structs:
  hipLaunchAttributeValue:
    replacing:
      priority:
        [int priority, hipSynchronizationPolicy syncPolicy, hipLaunchMemSyncDomainMap memSyncDomainMap,
         hipLaunchMemSyncDomain memSyncDomain, "char pad[64]"]
  hipLaunchAttribute:
    tag: hipLaunchAttribute_st
    mirrors: {gpurtcLaunchAttribute: {id: id, value: val}}
    fields:
      - hipLaunchAttributeID id
      - char pad[4]
      - __extension__ union { hipLaunchAttributeValue value; hipLaunchAttributeValue val; }
  hipLaunchConfig_t:
    tag: hipLaunchConfig_st
    fields:
      [dim3 gridDim, dim3 blockDim, size_t dynamicSmemBytes, hipStream_t stream, hipLaunchAttribute* attrs,
       unsigned numAttrs]
  HIP_LAUNCH_CONFIG:
    tag: HIP_LAUNCH_CONFIG_st
    fields:
      [unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
       unsigned blockDimZ, unsigned sharedMemBytes, hipStream_t hStream, hipLaunchAttribute* attrs, unsigned numAttrs]
  hipMemcpyAttributes:
    mirrors: {gpurtcCopyAttributes: {source_order: srcAccessOrder, hints: [], flags: flags}}
    fields:
      [hipMemcpySrcAccessOrder srcAccessOrder, hipMemLocation srcLocHint, hipMemLocation dstLocHint, unsigned flags]
  hipMemAllocationProp:
    replacing:
      requestedHandleType:
        - __extension__ union { hipMemAllocationHandleType requestedHandleTypes, requestedHandleType; }

conversions:
  link_input(kind): >
    kind >= hipJitInputLLVMBitcode && kind <= hipJitInputSpirv ? GPURTC_INPUT_ANY : GPURTC_INPUT_UNKNOWN

views:
  launch_config: >
    (gpurtcLaunchConfig){{p->gridDim.x, p->gridDim.y, p->gridDim.z}, {p->blockDim.x, p->blockDim.y, p->blockDim.z},
    p->dynamicSmemBytes, (const gpurtcLaunchAttribute*)p->attrs, p->numAttrs}
  driver_launch_config: >
    (gpurtcLaunchConfig){{p->gridDimX, p->gridDimY, p->gridDimZ}, {p->blockDimX, p->blockDimY, p->blockDimZ},
    p->sharedMemBytes, (const gpurtcLaunchAttribute*)p->attrs, p->numAttrs}

functions:
  hipGetDriverEntryPoint:
    takes: const char* name, void** address, unsigned long long flags, hipDriverEntryPointQueryResult* query = 0
    calls: >
      GetProcAddress(entry_points, HIP_VERSION, name, address, HIP_VERSION,
      flags == hipEnableDefault && site.per_thread_stream ? hipEnablePerThreadDefaultStream : flags, query)
  hipDeviceGetTexture1DLinearMaxWidth(size_t* width, const hipChannelFormatDesc* channels, int device):
    calls: DeviceGetAttribute((void*)width, (int)GPURTC_DEVICE_MAX_LINEAR_TEXTURE_WIDTH, device)
    requires: [channels != NULL]
  hipStreamGetId(hipStream_t stream, unsigned long long* id): StreamGetId
  hipStreamGetAttribute(hipStream_t stream, hipStreamAttrID attribute, hipStreamAttrValue* value): StreamGetAttribute
  hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute, const hipStreamAttrValue* value):
    StreamSetAttribute
  hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream = 0, unsigned flags = 0): EventRecordWithFlags

  hipMemPrefetchAsync_v2:
    takes: const void* address, size_t size, hipMemLocation location, unsigned flags, hipStream_t stream = 0
    calls: MemPrefetch(address, size, (const gpurtcLocation*)&location, flags, stream)
    keeps_suffix: true
  hipMemAdvise_v2(const void* address, size_t size, hipMemoryAdvise advice, hipMemLocation location):
    calls: MemAdvise(address, size, advice, (const gpurtcLocation*)&location)
    keeps_suffix: true
  hipMemcpyBatchAsync:
    takes: >
      void** to, void** from, size_t* sizes, size_t count, hipMemcpyAttributes* attributes, size_t* first_copies,
      size_t attribute_count, size_t* failed, hipStream_t stream = 0
    calls: CopyBatch
  hipMemsetD2D8(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width, size_t height):
    FillRows(to, pitch, value, 1, width, height, NULL, GPURTC_WAIT)
  hipMemsetD2D8Async:
    takes: hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width, size_t height, hipStream_t stream = 0
    calls: FillRows(to, pitch, value, 1, width, height, stream, GPURTC_QUEUE)
  hipMemsetD2D16(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width, size_t height):
    FillRows(to, pitch, value, 2, width, height, NULL, GPURTC_WAIT)
  hipMemsetD2D16Async:
    takes: hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width, size_t height, hipStream_t stream = 0
    calls: FillRows(to, pitch, value, 2, width, height, stream, GPURTC_QUEUE)
  hipMemsetD2D32(hipDeviceptr_t to, size_t pitch, unsigned value, size_t width, size_t height):
    FillRows(to, pitch, value, 4, width, height, NULL, GPURTC_WAIT)
  hipMemsetD2D32Async:
    takes: hipDeviceptr_t to, size_t pitch, unsigned value, size_t width, size_t height, hipStream_t stream = 0
    calls: FillRows(to, pitch, value, 4, width, height, stream, GPURTC_QUEUE)

  hipModuleLoadFatBinary(hipModule_t* module, const void* image): ModuleLoadData
  hipModuleGetFunctionCount(unsigned* count, hipModule_t module): ModuleGetFunctionCount
  hipLibraryLoadData:
    takes: >
      hipLibrary_t* library, const void* image, hipJitOption** options, void** values, unsigned option_count,
      hipLibraryOption** hints, void** hint_values, unsigned hint_count
    calls: LibraryLoadData(library, image, 0, NULL, NULL)
  hipLibraryLoadFromFile:
    takes: >
      hipLibrary_t* library, const char* path, hipJitOption** options, void** values, unsigned option_count,
      hipLibraryOption** hints, void** hint_values, unsigned hint_count
    calls: LibraryLoadFile(library, path, 0, NULL, NULL)
  hipLibraryUnload(hipLibrary_t library): LibraryUnload
  hipLibraryGetKernel(hipKernel_t* kernel, hipLibrary_t library, const char* name): LibraryGetKernel
  hipLibraryGetKernelCount(unsigned* count, hipLibrary_t library): LibraryGetKernelCount

  hipLinkCreate(unsigned option_count, hipJitOption* options, void** values, hipLinkState_t* link):
    LinkCreateForDevice
  hipLinkAddData:
    takes: >
      hipLinkState_t link, hipJitInputType kind, void* data, size_t size, const char* name, unsigned option_count,
      hipJitOption* options, void** values
    calls: LinkAddData(link, link_input(kind), data, size)
  hipLinkAddFile:
    takes: >
      hipLinkState_t link, hipJitInputType kind, const char* path, unsigned option_count, hipJitOption* options,
      void** values
    calls: LinkAddFile(link, link_input(kind), path)
  hipLinkComplete(hipLinkState_t link, void** image, size_t* size): LinkComplete
  hipLinkDestroy(hipLinkState_t link): LinkDestroy

  hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* kernel, void** arguments): >
    LaunchConfigured(launch_config(config), kernel, (gpurtcStream)(config ? config->stream : NULL), arguments, NULL,
    NULL)
  hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG* config, hipFunction_t function, void** arguments, void** extra): >
    LaunchConfigured(driver_launch_config(config), function, (gpurtcStream)(config ? config->hStream : NULL),
    arguments, extra, HIP_LAUNCH_PARAM_END)

unsupported:
  hipCtxGetApiVersion: hipCtx_t, unsigned*
  hipMemGetHandleForAddressRange: void*, hipDeviceptr_t, size_t, hipMemRangeHandleType, unsigned long long
  hipMemcpy3DBatchAsync: size_t, hipMemcpy3DBatchOp*, size_t*, unsigned long long, hipStream_t = 0
