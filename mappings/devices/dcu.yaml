# Hygon DCU (DTK), after its manual and public code, logs and measurements.
# Nothing was checked on hardware.
format: 1
name: dcu
vendor: Hygon
backend: dcu
api: hip
default_architecture: gfx906

device: !assumed
  arch_features: ":sramecc+:xnack-"
  warp_size: !seen 64
  # As on AMD's gfx9, from which these architectures derive.
  lane_scheduling: lock_step
  max_threads_per_block: 1024
  # Some users report a memory fault after the warning; most get their result.
  default_launch_bound: !seen 256
  max_threads_per_multiprocessor: 2560
  max_blocks_per_multiprocessor: 40  # As on AMD's gfx906; see rocm.yaml.
  max_block_dim: [1024, 1024, 1024]
  max_grid_dim: [2147483647, 2147483647, 2147483647]
  max_threads_per_axis: 4294967295  # DTK's runtime derives from ROCm's.
  registers_per_block: 65536
  registers_per_thread: 32
  shared_memory_per_block: !documented 64 KiB
  shared_memory_per_multiprocessor: !documented 64 KiB
  constant_memory: 2147483647
  # These three are as on AMD's gfx906.
  max_parameter_size: 1 MiB
  max_stack_per_warp: 8387584
  max_local_memory_per_thread: 131056
  # Since gfx9 a plain access need not be aligned, and LLVM makes an atomic on
  # private memory a plain one. With a large BAR the host reaches device memory.
  missing: [pageable_memory_access, constant_writes]
  defects:
    return_before_barrier: !assumed
      effect: HIP asks that every thread reach a barrier, and ports to ROCm have hung or faulted otherwise
      source: github.com/pytorch/FBGEMM/pull/5831 and github.com/LeelaChessZero/lc0/pull/2420

architectures:
  gfx906: !assumed
    device_name: Z100
    compute_major: 9
    compute_minor: 0
    multiprocessors: 60
    total_memory: 32 GiB
  gfx926: !assumed
    device_name: K100
    compute_major: 9
    compute_minor: 2
    multiprocessors: 120
    total_memory: 64 GiB
  gfx928: !seen
    device_name: DCU K100_AI
    arch_features: ":sramecc+:xnack-"
    compute_major: 9
    compute_minor: 2
    multiprocessors: !assumed 120
    total_memory: 65520 MiB
  # DTK 26.10 builds for it, and no product is known. It is taken as gfx928.
  gfx92a: !assumed
    device_name: DCU gfx92a
    compute_major: 9
    compute_minor: 2
    multiprocessors: 120
    total_memory: 64 GiB
  # The BW150 has 80 units too, and the BW100 has 64.
  gfx936: !assumed
    device_name: !seen BW1000
    arch_features: !seen ":sramecc+:xnack-"
    compute_major: !seen 9
    compute_minor: !seen 3
    multiprocessors: !seen 80
    total_memory: !seen 65520 MiB
  gfx938: !assumed
    device_name: BW1100
    compute_major: 9
    compute_minor: 3
    multiprocessors: 64
    total_memory: 64 GiB
