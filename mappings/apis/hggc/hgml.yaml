# HGML, which is NVML renamed. The names and numbers are those of GPUStack's bindings; the older symbols are assumed.
--- !seen
format: 1
extends: [common/nvml.yaml, common/nvml_symbols.yaml]
rename:
  ^nvml(.*)Cuda: hgml\1Hggc
  ^nvml(.*)NvLink: hgml\1IcnLink
  ^nvml(.*)NVML: hgml\1HGML
  ^NVML_CUDA: HGML_HGGC
  ^NVML_NVLINK: HGML_ICNLINK
  NVLINK: ICNLINK
  nvml: hgml
  NVML: HGML
name: hgml
api: hggc
profile: ppu
files: [libhgml.so]

enums:
  hgmlBrandType_t: {values: {BEETHOVEN: 14}}
  hgmlIntIcnLinkDeviceType_t: {values: {PPU: 0}}

public_symbols:
  own: [hgmlSystemGetIcnLinkBwMode, hgmlSystemSetIcnLinkBwMode]
