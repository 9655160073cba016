# Upstream AMD ROCm. Each architecture is modelled on one product. Nothing was
# checked on hardware.
format: 1
name: rocm
vendor: AMD
backend: dcu
api: hip
default_architecture: gfx906

device: !assumed
  # AMD's instruction sets give a wave one program counter and an EXEC mask.
  lane_scheduling: !documented lock_step
  max_threads_per_block: !documented 1024
  max_block_dim: [1024, 1024, 1024]
  # In the source of HIP 6.3's runtime, only hipModuleLaunchKernel holds a grid
  # to the sizes that the device reports. Every launch counts threads in 32 bits.
  max_grid_dim: !documented [2147483647, 65536, 65536]
  max_runtime_grid_dim: [2147483647, 2147483647, 2147483647]
  max_threads_per_axis: !documented 4294967295
  registers_per_block: 65536
  registers_per_thread: 32
  shared_memory_per_block: !documented 64 KiB
  shared_memory_per_multiprocessor: 64 KiB
  constant_memory: 2147483647
  # hipRTC 6.3.3 compiles this much. What a card would launch is not known.
  max_parameter_size: 1 MiB
  # hipRTC 6.3.3 allows a frame of 131056 bytes on gfx9.
  max_stack_per_warp: !seen 8387584
  max_local_memory_per_thread: !seen 131056
  # Since gfx9 a plain access need not be aligned, and LLVM makes an atomic on
  # private memory a plain one. With a large BAR the host reaches device memory.
  missing: [pageable_memory_access, constant_writes]
  defects:
    return_before_barrier: !seen
      effect: HIP asks that every thread reach a barrier, and ports to ROCm have hung or faulted otherwise
      source: github.com/pytorch/FBGEMM/pull/5831 and github.com/LeelaChessZero/lc0/pull/2420

# Blocks per multiprocessor are what LLVM's AMDGPU backend allows for blocks of
# one wave. It allows larger blocks 16 at most (32 from gfx1100), one for each
# hardware barrier, which a profile cannot express.
architectures:
  gfx906: !documented
    device_name: !assumed AMD Instinct MI50/MI60
    arch_features: !assumed ":sramecc+:xnack-"
    compute_major: 9
    compute_minor: 0
    warp_size: 64
    multiprocessors: 60
    max_threads_per_multiprocessor: !assumed 2560
    max_blocks_per_multiprocessor: !seen 40
    total_memory: 32 GiB
    # hipBLASLt's CMakeLists.txt has targets from gfx908 on.
    missing: [!assumed pageable_memory_access, !assumed constant_writes, hipblaslt]
  gfx90a: !documented
    device_name: !assumed AMD Instinct MI210
    arch_features: !assumed ":sramecc+:xnack-"
    compute_major: 9
    compute_minor: 0
    warp_size: 64
    multiprocessors: 104
    max_threads_per_multiprocessor: !assumed 2048
    max_blocks_per_multiprocessor: !seen 32
    total_memory: 64 GiB
    # HIP 6.3's runtime refuses linear filtering in three dimensions here.
    missing: !assumed [pageable_memory_access, constant_writes, volume_filtering]
    defects:
      unsafe_float_atomics: !documented
        effect: The hardware's floating-point atomics are not supported there, and may have no effect
        source: HIP's amd_hip_unsafe_atomics.h
  gfx942: !seen
    device_name: AMD Instinct MI300X
    arch_features: ":sramecc+:xnack-"
    compute_major: 9
    compute_minor: 4
    warp_size: 64
    multiprocessors: 304
    max_threads_per_multiprocessor: !assumed 2048
    max_blocks_per_multiprocessor: !assumed 32
    total_memory: 196592 MiB
    missing: !assumed [pageable_memory_access, constant_writes, textures]
  gfx950: !assumed
    device_name: AMD Instinct MI355X
    arch_features: ":sramecc+:xnack-"
    compute_major: 9
    compute_minor: 5
    warp_size: !seen 64
    multiprocessors: 256
    max_threads_per_multiprocessor: !seen 2048
    max_blocks_per_multiprocessor: 32
    total_memory: 288 GiB
    shared_memory_per_block: 160 KiB
    shared_memory_per_multiprocessor: !seen 160 KiB
    max_stack_per_warp: 8387584  # hipRTC 6.3.3 does not know this chip.
    max_local_memory_per_thread: 131056
    missing: [pageable_memory_access, constant_writes, textures]
  gfx1100: !documented
    device_name: !assumed Radeon RX 7900 XTX
    compute_major: 11
    compute_minor: 0
    warp_size: 32
    multiprocessors: !assumed 48  # HIP counts pairs of compute units.
    max_threads_per_multiprocessor: !assumed 2048
    max_blocks_per_multiprocessor: !seen 64
    total_memory: 24 GiB
    max_stack_per_warp: !seen 8388352
    max_local_memory_per_thread: !seen 262136
  gfx1201: !seen
    device_name: AMD Radeon RX 9070 XT
    compute_major: 12
    compute_minor: 0
    warp_size: 32
    multiprocessors: 32
    max_threads_per_multiprocessor: !assumed 2048
    max_blocks_per_multiprocessor: !assumed 64
    total_memory: 16304 MiB
    max_stack_per_warp: 67108608
    max_local_memory_per_thread: !assumed 512 KiB  # The most that gpurtc runs.
