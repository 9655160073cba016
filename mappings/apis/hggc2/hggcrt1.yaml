# The runtime API v2 of SAIL SDK 2.1.1. Its signatures are CUDA 12's, and its numbers and layouts
# are assumed to be.
format: 1
extends: !assumed [common/runtime_cuda12.yaml, hggc/runtime_extras.yaml]
rename: !documented
  ^__CUDA_RUNTIME_H__$: ___HGGC_RUNTIME_H___
  ^__DRIVER_TYPES_H__$: __HGGCRT_DRIVER_TYPES_H__
  ^libraryPropertyType: hggcLibraryPropertyType
  ^(MAJOR_VERSION|MINOR_VERSION|PATCH_LEVEL)$: HGGC_\1
  cuda: hggc
  Cuda: Hggc
  CUDA: HGGC
  ^CU: HG
name: hggcrt1
api: hggc
profile: ppu
files: !seen [libhggcrt.12.0.so, libhggcrt1.so, libhggc_wrapper.so]

header:
  wrappers: !seen {hggc_library_types.h: [__HGGC_LIBRARY_TYPES_H__]}

enums: !documented
  hggcLibraryPropertyType: {guard: ~}

macros: !assumed {HGGCRT_VERSION: 12000}
