# The device of a made-up vendor.
format: 1
vendor: Acme
backend: cuda
api: acme
architectures:
  anvil_7: !assumed
    device_name: Acme Anvil
    compute_major: 0
    compute_minor: 7
    warp_size: 64
    max_threads_per_block: 256
    max_block_dim: [256, 256, 64]
    max_grid_dim: [65535, 65535, 65535]
    multiprocessors: 3
    max_threads_per_multiprocessor: 1024
    registers_per_block: 65536
    registers_per_thread: 32
    total_memory: 1 GiB
    shared_memory_per_block: 32 KiB
    constant_memory: 64 KiB
    max_parameter_size: 4 KiB
    max_local_memory_per_thread: 64 KiB
