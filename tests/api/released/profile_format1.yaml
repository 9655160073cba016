# Every key of format 1, as a user may have saved it. Never edit this file.
format: 1
name: saved
vendor: Nobody
backend: dcu
api: hip
default_architecture: gfx906
device: !assumed
  max_threads_per_block: 512
  max_block_dim: [512, 512, 64]
  max_grid_dim: [2147483647, 65535, 65535]
  registers_per_block: 65536
  registers_per_thread: 32
  constant_memory: 64 KiB
  max_parameter_size: 4096
  max_local_memory_per_thread: 512 KiB
  default_launch_bound: 256
  missing: !documented [separate_compilation]
architectures:
  gfx906: !seen
    device_name: Saved device
    aliases: [vega20]
    arch_features: ":xnack-"
    compute_major: 9
    compute_minor: 0
    warp_size: 64
    lanes: 64
    multiprocessors: 7
    max_threads_per_multiprocessor: 2048
    total_memory: 2 GiB
    shared_memory_per_block: 32 KiB
    shared_memory_per_block_optin: 48 KiB
    shared_memory_per_multiprocessor: 64 KiB
