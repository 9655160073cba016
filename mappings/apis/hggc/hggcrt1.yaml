# The runtime API v3 of SAIL SDK 2.1.1. Its signatures and the numbers that were checked are
# CUDA 13's; the rest, and the layouts, are assumed to be. Its error names with Nvlink and Ptx
# are probably renamed as the driver's are, but their spelling is not known.
format: 1
extends: !assumed [common/runtime_cuda13.yaml, hggc/older_properties.yaml, hggc/runtime_extras.yaml]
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
# The real wrapper is a library of its own, which opens the runtime and forwards to it.
files: !seen [libhggcrt.13.0.so, libhggcrt1.so, libhggc_wrapper.so]

header:
  wrappers: !seen {hggc_library_types.h: [__HGGC_LIBRARY_TYPES_H__]}

enums: !documented
  hggcLibraryPropertyType: {guard: ~}
