# HIP of ROCm 7.1, which comes closer to CUDA than ROCm 6.3's.
--- !documented
format: 1
extends: [hip/runtime.yaml, rocm7/new_calls.yaml, rocm7/declarations.yaml]
rename: {^cuda: hip}
files: [libamdhip64.so.7, libamdhip64.so]

macros: !seen {HIP_VERSION_MAJOR: 7, HIP_VERSION_MINOR: 1, HIP_VERSION_PATCH: 25424}

result:
  codes:
    InvalidValue: [1, invalid_value, invalid_filter, invalid_normalization]
    InvalidConfiguration: [9, invalid_launch, too_many_threads]

structs: {HIP_MEMSET_NODE_PARAMS: ~}

functions:
  hipGetLastError: LastError(1)
  hipPeekAtLastError: LastError(0)
  hipMemcpy3DPeer(hipMemcpy3DPeerParms* copy): >
    CopyVolumeBetweenDevices(peer_copy(copy), copy ? copy->dstDevice : 0, copy ? copy->srcDevice : 0, NULL, GPURTC_WAIT)
  hipMemcpy3DPeerAsync(hipMemcpy3DPeerParms* copy, hipStream_t stream = 0): >
    CopyVolumeBetweenDevices(peer_copy(copy), copy ? copy->dstDevice : 0, copy ? copy->srcDevice : 0, stream,
    GPURTC_QUEUE)
  # The new Uncached flags choose among caches that are not simulated.
  hipHostMalloc: MemAllocPinnedWithGrain(address, size, flags & 0x0fffffff, flags >> 31)
  hipHostAlloc: MemAllocPinned(address, size, flags & ~hipHostAllocUncached)
  hipHostRegister: MemHostRegister(address, size, flags & ~hipExtHostRegisterUncached)
  hipPointerGetAttributes: {requires: []}
  hipFreeAsync: {requires: []}
  hipModuleLaunchKernel:
    errors: &invalid_value {invalid_launch: hipErrorInvalidValue, too_many_threads: hipErrorInvalidValue}
  hipModuleLaunchCooperativeKernel: {errors: *invalid_value}
  hipDrvGraphAddMemsetNode:
    takes: >
      hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies, size_t count, const hipMemsetParams*
      fill, hipCtx_t context
  hipDrvGraphExecMemsetNodeSetParams:
    takes: hipGraphExec_t executable, hipGraphNode_t node, const hipMemsetParams* fill, hipCtx_t context
