# The runtime of SAIL SDK 2.1.1. The numbers that were checked are CUDA's; the rest,
# and the layouts, are assumed to be.
format: 1
extends: !assumed [common/runtime_cuda12.yaml, common/runtime_older_fields.yaml]
rename: !documented
  ^__CUDA_RUNTIME_H__$: ___HGGC_RUNTIME_H___
  ^__DRIVER_TYPES_H__$: __HGGCRT_DRIVER_TYPES_H__
  cuda: hggc
  Cuda: Hggc
  CUDA: HGGC
  ^CU: HG
name: hggcrt1
api: hggc
profile: ppu
files: !seen [libhggcrt1.so, libhggcrt.13.0.so]

macros: !assumed {HGGCRT_VERSION: 12000}
