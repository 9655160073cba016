# Scenarios that need a device. docs/internals/schemas.md explains the keys.
format: 1

# Each is named after its field of a profile, which `gpurtc profiles --capture` sets.
device:
  $it:
    for:
      [compute_major, compute_minor, warp_size, max_threads_per_block, max_block_dim_x, max_block_dim_y, max_block_dim_z,
       max_grid_dim_x, max_grid_dim_y, max_grid_dim_z, multiprocessors, max_threads_per_multiprocessor, registers_per_block,
       shared_memory_per_block, shared_memory_per_block_optin, shared_memory_per_multiprocessor, constant_memory]
    steps: [cuInit(0), "cuDeviceGetAttribute(&value, @$it, 0)", show number value]
  lanes:
    source: extern "C" __global__ void k(long long* p) { *p = warpSize; }
    steps: [load, run]

driver:
  a call before cuInit:
    alone: true
    steps: [try cuDeviceGetCount(&count)]
  allocating with no context:
    alone: true
    steps: [cuInit(0), "try cuMemAlloc_v2(&memory, 16)"]
  $it:
    for:
      cuInit with flags: cuInit(1)
      a device that is not there: cuDeviceGet(&device, 99)
      an unknown attribute: cuDeviceGetAttribute(&value, 9999, 0)
      allocating 0 bytes: cuMemAlloc_v2(&memory, 0)
      allocating 1 PiB: cuMemAlloc_v2(&memory, 1125899906842624)
      freeing null: cuMemFree_v2(null)
      freeing host memory: cuMemFree_v2(&host)
      loading text that is no image: cuModuleLoadData(&module, "no image")
      loading a missing file: cuModuleLoad(&module, "no file")
      unknown flags for a stream: cuStreamCreate(&stream, 99)
      destroying the null stream: cuStreamDestroy_v2(null)
      capturing the null stream: cuStreamBeginCapture_v2(null, 0)
    steps: [start, try $it]
  freeing twice:
    steps: [start, "cuMemAlloc_v2(&memory, 16)", cuMemFree_v2(memory), try cuMemFree_v2(memory)]
  copying past an allocation:
    steps: [start, "cuMemAlloc_v2(&memory, 16)", "try cuMemcpyHtoD_v2(memory, &host, 4096)"]
  timing an event that was not recorded:
    steps: [start, "cuEventCreate(&event, 0)", "try cuEventElapsedTime(&time, event, event)"]
  a missing $it:
    for: {kernel: 'cuModuleGetFunction(&other, module, "x")', variable: 'cuModuleGetGlobal_v2(&other, &size, module, "x")'}
    steps: [load, try $it]

launch:
  $it:
    for:
      no blocks: 0, 1, 1, 1, 1, 1, 0
      65536 blocks along y: 1, 65536, 1, 1, 1, 1, 0
      1024 threads: 1, 1, 1, 1024, 1, 1, 0
      1025 threads: 1, 1, 1, 1025, 1, 1, 0
      128 threads along z: 1, 1, 1, 1, 1, 128, 0
      256 threads along z: 1, 1, 1, 1, 1, 256, 0
      48 KiB of dynamic shared memory: 1, 1, 1, 1, 1, 1, 49152
      64 KiB of dynamic shared memory: 1, 1, 1, 1, 1, 1, 65536
      128 KiB of dynamic shared memory: 1, 1, 1, 1, 1, 1, 131072
    steps: [load, "cuLaunchKernel(kernel, $it, null, [&memory], null)", try cuCtxSynchronize()]
  more threads than __launch_bounds__:
    source: extern "C" __global__ void __launch_bounds__(64) k(int* p) {}
    steps: [load, "try cuLaunchKernel(kernel, 1, 1, 1, 128, 1, 1, 0, null, [&memory], null)"]
  the static shared memory of a kernel with none:
    steps: [load, "cuFuncGetAttribute(&size, 1, kernel)", show number size]
  the value of $it:
    for: {"1 << 32": "1 << *p", "int(NaN)": "int(__int_as_float(0x7fc00000 + *p))", "int(1e30f)": "int(1e30f + *p)"}
    source: extern "C" __global__ void k(int* p) { if (threadIdx.x == 0) { *p = $it; p[1] = 0; } }
    steps: [load, "cuMemsetD32_v2(memory, 32, 2)", run]
  a store through a null pointer:
    alone: true
    steps:
      - load
      - cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null, [&nothing], null)
      - try cuCtxSynchronize()
      - try cuMemAlloc_v2(&other, 16)

generation:
  the last error after a later success:
    steps: [start, "ignore cuDeviceGet(&device, 9999)", "cuDeviceGet(&device, 0)", try cuGetLastError()]
  freeing null on a stream:
    steps: [start, "try cuMemFreeAsync(null, null)"]
