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
  max_grid_dim: [2147483647, 2147483647, 2147483647]
  registers_per_block: 65536
  registers_per_thread: 32
  shared_memory_per_block: !documented 64 KiB
  shared_memory_per_multiprocessor: 64 KiB
  constant_memory: 2147483647
  max_parameter_size: 4 KiB
  max_local_memory_per_thread: 128 KiB
  # Since gfx9 a plain access need not be aligned, and LLVM makes an atomic on
  # private memory a plain one. With a large BAR the host reaches device memory.
  missing: [pageable_memory_access, constant_writes]
  defects:
    return_before_barrier: !seen
      effect: HIP asks that every thread reach a barrier, and ports to ROCm have hung or faulted otherwise
      source: github.com/pytorch/FBGEMM/pull/5831 and github.com/LeelaChessZero/lc0/pull/2420

# Blocks per multiprocessor are what LLVM's AMDGPU backend allows for blocks of
# one wave. It allows larger blocks 16 at most (32 on gfx1100), one for each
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
    defects:
      unsafe_float_atomics: !documented
        effect: The hardware's floating-point atomics are not supported there, and may have no effect
        source: HIP's amd_hip_unsafe_atomics.h
  gfx1100: !documented
    device_name: !assumed Radeon RX 7900 XTX
    compute_major: 11
    compute_minor: 0
    warp_size: 32
    multiprocessors: !assumed 48  # HIP counts pairs of compute units.
    max_threads_per_multiprocessor: !assumed 2048
    max_blocks_per_multiprocessor: !seen 64
    total_memory: 24 GiB
