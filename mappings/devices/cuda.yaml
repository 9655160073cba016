# NVIDIA. Limits follow the CUDA programming guide's table of compute
# capabilities; each architecture is modelled on one product. Blocks per
# multiprocessor follow cuda_occupancy.h of CUDA 13.0.
format: 1
name: cuda
vendor: NVIDIA
backend: cuda
api: cuda
default_architecture: sm_90

device: !documented
  warp_size: 32
  lane_scheduling: independent  # The programming guide, for sm_70 and later.
  max_threads_per_block: 1024
  max_block_dim: [1024, 1024, 64]
  max_grid_dim: [2147483647, 65535, 65535]
  registers_per_block: 65536
  shared_memory_per_block: 48 KiB
  constant_memory: 64 KiB
  max_parameter_size: 32764
  max_local_memory_per_thread: 512 KiB
  # No machine code is made for the card, so every kernel reports the same.
  registers_per_thread: !assumed 32
  # PTX allows neither constant_writes nor local_atomics, though an H200 made
  # both through generic addresses without a fault.
  missing:
    [pageable_memory_access, misaligned_access, constant_writes, local_atomics,
     host_access_to_device_memory]
  defects:
    register_limit: !seen
      effect: The card refuses such a launch with cudaErrorLaunchOutOfResources
      source: seen on an H200

architectures:
  sm_75: !documented
    device_name: !seen Tesla T4
    compute_major: 7
    compute_minor: 5
    multiprocessors: 40
    total_memory: 16 GiB
    max_threads_per_multiprocessor: 1024
    max_blocks_per_multiprocessor: !seen 16
    shared_memory_per_block_optin: 64 KiB
    shared_memory_per_multiprocessor: 64 KiB
  sm_80: !documented
    device_name: !seen NVIDIA A100-SXM4-80GB
    compute_major: 8
    compute_minor: 0
    multiprocessors: 108
    total_memory: 80 GiB
    max_threads_per_multiprocessor: 2048
    max_blocks_per_multiprocessor: !seen 32
    shared_memory_per_block_optin: 163 KiB
    shared_memory_per_multiprocessor: 164 KiB
  sm_86: !documented
    device_name: !seen NVIDIA GeForce RTX 3090
    compute_major: 8
    compute_minor: 6
    multiprocessors: 82
    total_memory: 24 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 16
    shared_memory_per_block_optin: 99 KiB
    shared_memory_per_multiprocessor: 100 KiB
  sm_87: !documented
    device_name: !seen Orin
    compute_major: 8
    compute_minor: 7
    multiprocessors: 16
    total_memory: 64 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 16
    shared_memory_per_block_optin: 163 KiB
    shared_memory_per_multiprocessor: 164 KiB
  sm_88: !assumed
    device_name: NVIDIA sm_88 device
    compute_major: !documented 8
    compute_minor: !documented 8
    multiprocessors: 12
    total_memory: 12 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 16
    shared_memory_per_block_optin: 99 KiB
    shared_memory_per_multiprocessor: 100 KiB
  sm_89: !documented
    device_name: !seen NVIDIA GeForce RTX 4090
    compute_major: 8
    compute_minor: 9
    multiprocessors: 128
    total_memory: 24 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 24
    shared_memory_per_block_optin: 99 KiB
    shared_memory_per_multiprocessor: 100 KiB
  sm_90: !documented
    device_name: !seen NVIDIA H100 80GB HBM3
    compute_major: 9
    compute_minor: 0
    multiprocessors: 132
    total_memory: 80 GiB
    max_threads_per_multiprocessor: 2048
    max_blocks_per_multiprocessor: !seen 32
    shared_memory_per_block_optin: 227 KiB
    shared_memory_per_multiprocessor: 228 KiB
  sm_100: !documented
    device_name: !assumed NVIDIA B200
    compute_major: 10
    compute_minor: 0
    multiprocessors: !assumed 148
    total_memory: !assumed 180 GiB
    max_threads_per_multiprocessor: 2048
    max_blocks_per_multiprocessor: !seen 32
    shared_memory_per_block_optin: 227 KiB
    shared_memory_per_multiprocessor: 228 KiB
  sm_103: !assumed
    device_name: NVIDIA B300
    compute_major: !documented 10
    compute_minor: !documented 3
    multiprocessors: 148
    total_memory: 270 GiB
    max_threads_per_multiprocessor: 2048
    max_blocks_per_multiprocessor: !seen 32
    shared_memory_per_block_optin: 227 KiB
    shared_memory_per_multiprocessor: 228 KiB
  sm_110: !assumed
    device_name: NVIDIA Thor
    compute_major: !documented 11
    compute_minor: !documented 0
    multiprocessors: 20
    total_memory: 128 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 24
    shared_memory_per_block_optin: 227 KiB
    shared_memory_per_multiprocessor: 228 KiB
  sm_120: !documented
    device_name: !assumed NVIDIA GeForce RTX 5090
    compute_major: 12
    compute_minor: 0
    multiprocessors: 170
    total_memory: 32 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 24
    shared_memory_per_block_optin: 99 KiB
    shared_memory_per_multiprocessor: 100 KiB
  sm_121: !assumed
    device_name: NVIDIA GB10
    compute_major: !documented 12
    compute_minor: !documented 1
    multiprocessors: 48
    total_memory: 128 GiB
    max_threads_per_multiprocessor: 1536
    max_blocks_per_multiprocessor: !seen 24
    shared_memory_per_block_optin: 99 KiB
    shared_memory_per_multiprocessor: 100 KiB
