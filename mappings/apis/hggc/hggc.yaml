# The driver of SAIL SDK 2.1.1, as the header of the runtime API v3 declares it. The numbers
# that were checked are CUDA's, and the rest are assumed to be.
# One edition of the manual passes hgCtxCreate three arguments and another four, and both build.
# The manual may mean HG_JIT_INPUT_ASM where this has HG_JIT_INPUT_PTX.
format: 1
extends: !assumed [common/driver_cuda13.yaml, common/driver_tensor_maps.yaml]
rename: !documented
  _PTX: _ASM
  NVLINK: ICNLINK
  cuda: hggc
  CUDA: HGGC
  CUCONTEXT: HGCONTEXT
  ^cu(?=[A-Z]|uint): hg
  ^CU: HG
name: hggc
api: hggc
profile: ppu
files: !seen [libhggc.so, libhg_wrapper.so]

macros: !documented {HGGC_VERSION: 13020}

result:
  codes: !documented {NOT_IMPLEMENTED: 998}

enums:
  HGdevice_attribute:
    values: !seen {LLC_CACHE_SIZE: [38, cache_size]}
