# Moore Threads MUSA, after the MTRTC guide (SDK 5.2.0) and public probes of an
# MTT S4000 and an S5000. Nothing was checked on hardware.
format: 1
name: musa
vendor: Moore Threads
backend: musa
api: musa
default_architecture: mp_31

# Most of these were measured on mp_22 alone, which marks them again below.
device: !assumed
  # No public source says, for any architecture. The vendor's libraries (muAlg,
  # mate) call __syncwarp, as code for independent lanes must.
  lane_scheduling: independent
  max_blocks_per_multiprocessor: 32  # No public figure.
  max_threads_per_block: 1024
  max_block_dim: [1024, 1024, 1024]
  max_grid_dim: [2147483647, 2147483647, 2147483647]
  registers_per_block: 262144
  registers_per_thread: 32
  hidden_shared_memory: 20
  constant_memory: 8 KiB
  max_parameter_size: 4 KiB
  max_local_memory_per_thread: 512 KiB
  # The first is documented, for MTRTC alone. The others are as on NVIDIA's.
  missing:
    [separate_compilation, pageable_memory_access, misaligned_access, constant_writes,
     local_atomics, host_access_to_device_memory]
  defects: !seen
    int128_division:
      effect: It is reported to crash mcc 4.3.6 and 5.2.0
      source: github.com/MooreThreads/torch_musa/issues/153
    int128_shift:
      effect: It is reported not to compile with mcc 4.3.6 and 5.2.0
      source: github.com/MooreThreads/torch_musa/issues/153

architectures:
  # MTRTC accepts this name, and nothing more is known: it is taken as mp_21.
  # One public note gives the MTT S30 as its product.
  mp_10: !assumed
    device_name: MTT S2000
    compute_major: 1
    compute_minor: 0
    warp_size: 128
    lanes: 32
    multiprocessors: 32
    max_threads_per_multiprocessor: 6144
    total_memory: 16 GiB
    shared_memory_per_block: 28 KiB
  mp_21: !seen
    device_name: MTT S80
    compute_major: 2
    compute_minor: 1
    warp_size: 128
    lanes: !assumed 32
    max_threads_per_block: 1024
    multiprocessors: 32
    max_threads_per_multiprocessor: !assumed 6144
    total_memory: 16 GiB
    shared_memory_per_block: 28 KiB
  mp_22: !seen
    device_name: MTT S4000
    compute_major: 2
    compute_minor: 2
    warp_size: 128
    lanes: 32
    max_threads_per_block: 1024
    max_block_dim: [1024, 1024, 1024]
    max_grid_dim: [2147483647, 2147483647, 2147483647]
    multiprocessors: 56
    max_threads_per_multiprocessor: 6144
    registers_per_block: 262144
    total_memory: 48 GiB
    shared_memory_per_block: 72 KiB
    hidden_shared_memory: 20
    constant_memory: 8 KiB
  mp_31: !seen
    device_name: MTT S5000
    compute_major: 3
    compute_minor: 1
    warp_size: 32
    max_threads_per_block: 1024
    max_block_dim: [1024, 1024, 1024]
    max_grid_dim: [2147483647, 2147483647, 2147483647]
    multiprocessors: 56  # Some cards of this name have 60.
    max_threads_per_multiprocessor: 3072
    registers_per_block: 131072
    total_memory: 80 GiB
    shared_memory_per_block: 192 KiB
    constant_memory: 8 KiB
    cache_size: 60 MiB
    max_texture_width: 32768
  # What is seen here is in the vendor's libraries (mutlass, mate). The rest is
  # taken as mp_31.
  mp_32: !assumed
    device_name: !seen MTT S6000
    compute_major: !seen 3
    compute_minor: !seen 2
    warp_size: 32
    multiprocessors: 40  # One kernel's design counts on this many.
    max_threads_per_multiprocessor: 3072
    registers_per_block: 131072
    total_memory: 80 GiB
    shared_memory_per_block: !seen 256 KiB
    max_texture_width: 32768
