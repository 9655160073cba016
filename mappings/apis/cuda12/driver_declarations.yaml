# What CUDA 12 adds to cuda/driver_constants.yaml and cuda/driver_unsupported.yaml.
--- !documented
format: 1

enums:
  CUdevice_attribute:
    only_declared: {MAX: 144}
  CUjit_option:
    only_declared: {NUM_OPTIONS: 34}
  CUjit_target:
    values: {101A: 0x10065, 101F: 0x20065}

structs:
  CUcheckpointRestoreArgs:
    fields: ["cuuint64_t reserved[8]"]
  CUdevSmResource:
    fields: [unsigned smCount]

unsupported:
  cuMemcpy3DBatchAsync: size_t, CUDA_MEMCPY3D_BATCH_OP*, size_t*, unsigned long long, CUstream
