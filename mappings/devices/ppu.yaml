# Alibaba T-Head PPU, after the SAIL SDK 2.1.1 manuals and the vendor's samples.
# Nothing was checked on hardware.
format: 1
name: ppu
vendor: Alibaba T-Head
backend: ppu
api: hggc
default_architecture: ppu001

device: !documented
  warp_size: 32
  # The programming guide's examples of atomics have one lane spin until another
  # of its warp sets a flag, which could hang in lock step. The TIX guide says
  # only that instructions are issued by the warp, under a mask.
  lane_scheduling: !assumed independent
  max_threads_per_block: 1024
  max_threads_per_multiprocessor: 2048
  max_blocks_per_multiprocessor: !assumed 32  # The guide's table omits it.
  max_block_dim: [1024, 1024, 128]
  max_grid_dim: [2147483647, 2147483647, 2147483647]
  registers_per_block: 65536
  registers_per_thread: !assumed 32
  missing: !assumed  # As on NVIDIA's.
    [pageable_memory_access, misaligned_access, constant_writes, local_atomics,
     host_access_to_device_memory]
  defects:
    register_limit: !assumed
      effect: The card refuses such a launch
      source: the programming guide, 5.5, gives NVIDIA's limits on registers
  total_memory: !assumed 96 GiB
  shared_memory_per_block: !assumed 48 KiB
  shared_memory_per_block_optin: 256 KiB
  shared_memory_per_multiprocessor: 256 KiB
  constant_memory: !assumed 64 KiB
  max_parameter_size: 32764
  max_local_memory_per_thread: !assumed 512 KiB

# T-Head's code also names ppu0017 and ppu0020, of which no limit is known, and
# logs show an SDK 2.2.0.
architectures:
  ppu001:
    aliases: !documented [ppu_10]
    device_name: !assumed PPU-ZW810E
    total_memory: !seen 96 GiB
    compute_major: !seen 8
    compute_minor: !seen 0
    multiprocessors: !seen 64  # The PPU-ZW810 has 72.
  ppu0015:
    aliases: !documented [ppu_15]
    device_name: !assumed ZW-M890P
    compute_major: !seen 8
    compute_minor: !seen 9
    multiprocessors: !seen 39
