# HIP's calls that CUDA has no name for.
--- !documented
format: 1

header:
  appendix:
    half_channels: common/half_channels.h
  wrappers:
    hip/hip_ext.h: {guards: [HIP_INCLUDE_HIP_HIP_EXT_H], appendix: hip/launch_with_events.h}

macros:
  hipExtAnyOrderLaunch: 0x01
  # These choose among caches that are not simulated.
  hipDeviceMallocDefault: 0x0
  hipDeviceMallocFinegrained: 0x1
  hipMallocSignalMemory: 0x2
  hipDeviceMallocUncached: 0x3
  hipDeviceMallocContiguous: 0x4

functions:
  hipExtMallocWithFlags(void** address, size_t size, unsigned flags):
    calls: MemAlloc(address, size)
    requires: [flags <= hipDeviceMallocContiguous, flags != hipMallocSignalMemory || size == 8]

  # Their one flag lets a kernel overtake earlier ones, which it need not do.
  hipExtLaunchKernel:
    takes: >
      const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size, hipStream_t stream, hipEvent_t
      start, hipEvent_t stop, int flags
    calls: LaunchBetweenEvents(kernel, &grid.x, &block.x, 0, shared_size, stream, arguments, NULL, NULL, start, stop)
  hipExtModuleLaunchKernel:
    takes: >
      hipFunction_t function, uint32_t threads_x, uint32_t threads_y, uint32_t threads_z, uint32_t block_x, uint32_t
      block_y, uint32_t block_z, size_t shared_size, hipStream_t stream, void** arguments, void** extra, hipEvent_t
      start = 0, hipEvent_t stop = 0, uint32_t flags = 0
    calls: &launch_threads >
      LaunchBetweenEvents(function, ((unsigned[]){threads_x, threads_y, threads_z}), ((unsigned[]){block_x, block_y,
      block_z}), 1, shared_size, stream, arguments, extra, HIP_LAUNCH_PARAM_END, start, stop)
    also: !seen [_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j]
  hipHccModuleLaunchKernel:
    takes: >
      hipFunction_t function, uint32_t threads_x, uint32_t threads_y, uint32_t threads_z, uint32_t block_x, uint32_t
      block_y, uint32_t block_z, size_t shared_size, hipStream_t stream, void** arguments, void** extra, hipEvent_t
      start = 0, hipEvent_t stop = 0
    calls: *launch_threads
    also: !seen [_Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_]

  # For profilers.
  hipKernelNameRef(const hipFunction_t function): {calls: "FuncGetName(&result, function)", otherwise: "NULL"}
  hipKernelNameRefByPtr(const void* kernel, hipStream_t stream):
    {calls: "FuncGetName(&result, kernel)", otherwise: "NULL"}
  hipGetStreamDeviceId(hipStream_t stream): {calls: "StreamGetDevice(stream, &result)", returns: int, otherwise: "-1"}
  hipApiName(uint32_t id): {calls: Refuse(NULL), otherwise: '"unknown"'}
