# What the runtimes of CUDA 12 and 13 share beyond HIP's. MUSA's and HGGC's mirror them.
--- !documented
format: 1
extends:
  - common/runtime_errors.yaml
  - common/runtime_device.yaml
  - common/runtime_symbols.yaml
  - common/runtime.yaml
  - common/runtime_conditions.yaml
quirks: !seen {fault_outlives_reset: true}

header:
  name: cuda_runtime_api.h
  guards: [__CUDA_RUNTIME_API_H__, __DRIVER_TYPES_H__, __HOST_DEFINES_H__]
  wrappers:
    cuda_runtime.h: [__CUDA_RUNTIME_H__]
    cuda_profiler_api.h: [__CUDA_PROFILER_API_H__]
  appendix:
    cuda_overloads: common/cuda_overloads.h
    configured_launch: common/configured_launch.h
    device_launch: common/device_launch.h

macros:
  CUDARTAPI: ""
  CUDART_CB: ""
  cudaDeviceBlockingSync: 0x04
  cudaEventRecordDefault: 0x00
  cudaEventRecordExternal: [0x01, GPURTC_EVENT_USE_EXTERNAL]
  cudaEventWaitDefault: 0x00
  cudaEventWaitExternal: [0x01, GPURTC_EVENT_USE_EXTERNAL]
  CUDA_IPC_HANDLE_SIZE: 64
  cudaStreamAttributeAccessPolicyWindow: cudaLaunchAttributeAccessPolicyWindow
  cudaStreamAttributeSynchronizationPolicy: cudaLaunchAttributeSynchronizationPolicy
  cudaStreamAttributePriority: cudaLaunchAttributePriority

per_thread:
  macro: CUDA_API_PER_THREAD_DEFAULT_STREAM
  except: [cudaStreamDestroy]

enums:
  cudaDataType:
    values: {R_8F_UE4M3: 28, R_8F_UE8M0: 30, R_6F_E2M3: 31, R_6F_E3M2: 32, R_4F_E2M1: 33}
  libraryPropertyType:
    tag: libraryPropertyType_t
    guard: GPURTC_LIBRARY_PROPERTY_TYPE
    values: {MAJOR_VERSION: 0, MINOR_VERSION: 1, PATCH_LEVEL: 2}
  cudaMemRangeAttribute:
    values: {PreferredLocationType: 5, PreferredLocationId: 6, LastPrefetchLocationType: 7, LastPrefetchLocationId: 8}
  cudaLimit:
    values: {DevRuntimeSyncDepth: 3, DevRuntimePendingLaunchCount: 4, MaxL2FetchGranularity: 5, PersistingL2CacheSize: 6}
  cudaSharedCarveout:
    prefix: cudaSharedmemCarveout
    values: {Default: -1, MaxShared: 100, MaxL1: 0}
  cudaMemcpySrcAccessOrder:
    mirrors: gpurtcSourceOrder
    prefix: cudaMemcpySrcAccessOrder
    values: {Invalid: 0, Stream: 1, DuringApiCall: 2, Any: 3}
  cudaLaunchAttributeID:
    mirrors: gpurtcLaunchAttributeId
    prefix: cudaLaunchAttribute
    values:
      {Ignore: 0, AccessPolicyWindow: 1, Cooperative: 2, SynchronizationPolicy: 3,
       ClusterDimension: 4, ProgrammaticStreamSerialization: 6, Priority: 8,
       PreferredSharedMemoryCarveout: 14}
  cudaAccessProperty:
    prefix: cudaAccessProperty
    values: {Normal: 0, Streaming: 1, Persisting: 2}
  cudaSynchronizationPolicy:
    mirrors: gpurtcSynchronizationPolicy
    prefix: cudaSyncPolicy
    values: {Auto: 1, Spin: 2, Yield: 3, BlockingSync: 4}

types:
  cudaDataType_t: enum cudaDataType_t
  libraryPropertyType_t: enum libraryPropertyType_t
  cudaStreamAttrID: cudaLaunchAttributeID
  cudaStreamAttrValue: union cudaLaunchAttributeValue

structs:
  cudaTextureDesc:
    replacing:
      maxMipmapLevelClamp: [float maxMipmapLevelClamp, int disableTrilinearOptimization, int seamlessCubemap]
  cudaMemcpyAttributes:
    mirrors: {gpurtcCopyAttributes: {source_order: srcAccessOrder, hints: [], flags: flags}}
    fields:
      [cudaMemcpySrcAccessOrder srcAccessOrder, cudaMemLocation srcLocHint, cudaMemLocation dstLocHint, unsigned flags]
  cudaAccessPolicyWindow:
    fields: [void* base_ptr, size_t num_bytes, float hitRatio, cudaAccessProperty hitProp, cudaAccessProperty missProp]
  cudaLaunchAttributeValue:
    union: true
    fields:
      ["char pad[64]", cudaAccessPolicyWindow accessPolicyWindow, int cooperative,
       cudaSynchronizationPolicy syncPolicy, "struct { unsigned x, y, z; } clusterDim",
       int programmaticStreamSerializationAllowed, int priority, unsigned sharedMemCarveout]
  cudaLaunchAttribute:
    tag: cudaLaunchAttribute_st
    mirrors: {gpurtcLaunchAttribute: {id: id, value: val}}
    fields: [cudaLaunchAttributeID id, "char pad[4]", cudaLaunchAttributeValue val]
  cudaLaunchConfig_t:
    tag: cudaLaunchConfig_st
    fields:
      [dim3 gridDim, dim3 blockDim, size_t dynamicSmemBytes, cudaStream_t stream, cudaLaunchAttribute* attrs,
       unsigned numAttrs]
  cudaGraphExecUpdateResultInfo:
    tag: cudaGraphExecUpdateResultInfo_st
    fields: [cudaGraphExecUpdateResult result, cudaGraphNode_t errorNode, cudaGraphNode_t errorFromNode]

views:
  launch_config: >
    (gpurtcLaunchConfig){{p->gridDim.x, p->gridDim.y, p->gridDim.z}, {p->blockDim.x, p->blockDim.y, p->blockDim.z},
    p->dynamicSmemBytes, (const gpurtcLaunchAttribute*)p->attrs, p->numAttrs}

functions:
  cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments):
    calls: >
      LaunchConfigured(launch_config(config), kernel, (gpurtcStream)(config ? config->stream : NULL),
      arguments, NULL, NULL)
  cudaFuncGetName(const char** name, const void* kernel): FuncGetName
  cudaFuncGetParamInfo(const void* kernel, size_t index, size_t* offset, size_t* size):
    FuncGetParamInfo
  cudaOccupancyAvailableDynamicSMemPerBlock(size_t* size, const void* kernel, int blocks, int threads):
    OccupancySharedSize
  cudaCtxResetPersistingL2Cache(): CtxCheck
  cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = 0, unsigned flags = 0):
    EventRecordWithFlags
  cudaStreamGetId(cudaStream_t stream, unsigned long long* id): StreamGetId
  cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue* value):
    StreamGetAttribute
  cudaStreamSetAttribute:
    takes: cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue* value
    calls: StreamSetAttribute
  cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from): StreamCopyAttributes
  cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* info):
    calls: >
      ExecutableUpdate(executable, graph, (int*)info, info ? (gpurtcNode*)&info->errorNode : NULL)
