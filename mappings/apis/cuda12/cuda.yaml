# The driver of CUDA 12.9. A program that is built with it also runs on the newer one.
--- !seen
format: 1
extends: [common/driver.yaml, cuda/driver_extras.yaml, cuda12/driver_declarations.yaml]

# What CUDA 13 brought or dropped.
header:
  wrappers: {cudaTypedefs.h: {function_types: plain}}
result:
  codes: {CALL_REQUIRES_NEWER_DRIVER: ~}
enums:
  CUjit_target:
    values:
      {"50": 50, "52": 52, "53": 53, "60": 60, "61": 61, "62": 62, "70": 70, "72": 72, "101": 101, "110": ~}
  CUmemAllocationType: {values: {MANAGED: ~}}
  CUmemLocationType: {values: {NONE: ~}}
  CUdevice_attribute:
    values:
      {HOST_MEMORY_POOLS_SUPPORTED: ~, HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED: ~, HOST_ALLOC_DMA_BUF_SUPPORTED: ~,
       ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED: ~}
functions:
  {cuCtxGetDevice_v2: ~, cuCtxSynchronize_v2: ~, cuMemGetDefaultMemPool: ~, cuMemGetMemPool: ~, cuMemSetMemPool: ~}
