# The runtime as CUDA 12.9 has it, which MUSA's and HGGC's v2 mirror.
--- !documented
format: 1
extends: [common/runtime_cuda.yaml, common/runtime_properties12.yaml, common/runtime_suffixed_calls.yaml]

header:
  appendix:
    location_overloads: common/location_overloads.h

macros: {CUDART_VERSION: 12090}

enums:
  cudaDeviceAttr:
    values: {CooperativeMultiDeviceLaunch: 96, HostMemoryPoolsSupported: ~, OnlyPartialHostNativeAtomicSupported: ~}

functions:
  # The plain symbol fills CUDA 11's struct, which ends before hostRegisterSupported.
  cudaGetDeviceProperties: >
    DeviceGetProperties(properties, GPURTC_LAYOUT_BEFORE(cudaDeviceProp, hostRegisterSupported), device)
  cudaGetDeviceProperties_v2(cudaDeviceProp* properties, int device):
    DeviceGetProperties(properties, &cudaDeviceProp_layout, device)
  cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id):
    CaptureGetInfo(stream, status, id, NULL, NULL, NULL, NULL)
  cudaStreamGetCaptureInfo_v2:
    takes: >
      cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id = 0, cudaGraph_t*
      graph = 0, const cudaGraphNode_t** dependencies = 0, size_t* count = 0
    calls: CaptureGetInfo(stream, status, id, graph, dependencies, NULL, count)
  cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start, cudaEvent_t end):
    {calls: EventElapsedTime, keeps_suffix: true}
  cudaMemcpyBatchAsync:
    takes: >
      void** to, void** from, size_t* sizes, size_t count, cudaMemcpyAttributes* attributes, size_t* first_copies,
      size_t attribute_count, size_t* failed, cudaStream_t stream
    calls: CopyBatch

  # Older names of the cudaDevice functions.
  cudaThreadSynchronize(): CtxSynchronize(NULL)
  cudaThreadExit(): DeviceReset
  cudaThreadGetLimit(size_t* value, cudaLimit limit): CtxGetLimit
  cudaThreadSetLimit(cudaLimit limit, size_t value): CtxSetLimit
  cudaThreadGetCacheConfig(cudaFuncCache* preference): CtxGetCacheConfig
  cudaThreadSetCacheConfig(cudaFuncCache preference): CtxSetCacheConfig

public_symbols: !seen
  until_12:
    [cudaLaunchCooperativeKernelMultiDevice, cudaSetDoubleForDevice, cudaSetDoubleForHost,
     cudaSignalExternalSemaphoresAsync_v2, cudaSignalExternalSemaphoresAsync_v2_ptsz,
     cudaWaitExternalSemaphoresAsync_v2, cudaWaitExternalSemaphoresAsync_v2_ptsz]
