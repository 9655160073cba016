# The driver of SAIL SDK 2.1.1. The numbers that were checked are CUDA's, and the
# rest are assumed to be.
format: 1
extends: !assumed [common/driver.yaml]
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
files: !seen [libhggc.so]

# Below 13000, hgCtxCreate takes the three arguments that HGRTC's manual passes.
macros: !assumed {HGGC_VERSION: 12000}

result:
  codes: !documented {NOT_IMPLEMENTED: 998}

enums:
  HGdevice_attribute:
    values: !seen {LLC_CACHE_SIZE: [38, cache_size]}
