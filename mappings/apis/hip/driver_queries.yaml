# HIP's twins of the CUDA driver's calls that read back descriptors.
--- !documented
format: 1
extends: [common/driver_queries.yaml]
rename:
  ^cu(\w+?)(_v2)?$: hip\1
  ^CUarray$: hipArray_t
  ^CUtexObject$: hipTextureObject_t
  ^CU(DA)?_: HIP_
