# What tells one device from another. These are asked, but never compared.
format: 1

identity:
  device_name:
    steps: [cuInit(0), "cuDeviceGetName(&name, 256, 0)", show match name (.+)]
  total_memory:
    steps: [cuInit(0), "cuDeviceTotalMem_v2(&size, 0)", show number size]
  $it:
    for: [cache_size, max_texture_width]
    steps: [cuInit(0), "cuDeviceGetAttribute(&value, @$it, 0)", show number value]
  # Only HIP has it, in a struct whose layout changes from release to release.
  architecture:
    steps: [cuInit(0), "cuDeviceGetProperties(&properties, 0)", "show match properties ^(gfx[0-9a-f]+(:.*)?)$"]
