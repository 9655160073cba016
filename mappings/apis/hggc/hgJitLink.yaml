# hgJitLink of SAIL SDK 2.1.1.
--- !documented
format: 1
extends: [common/jit_link.yaml]
rename: {nvJitLinkGetLinkedCubin: hgJitLinkGetLinkedHgbin, nvJit: hgJit, NVJIT: HGJIT, ^CUBIN$: HGBIN, ^PTX$: TIX}
name: hgJitLink
api: hggc
profile: ppu
files: [libhgJitLink.so]

result:
  tag: hgJitLinkResult
  codes:
    TIX_COMPILE: [4, invalid_ptx, unsupported_ptx_version]
    HGVM_COMPILE: 5
    NULL_INPUT: [9, invalid_value, invalid_handle]
    INCOMPATIBLE_OPTIONS: [10, incompatible_options, !assumed link_time_ir_not_enabled]
    INCORRECT_INPUT_TYPE: [11, wrong_input_kind]
    ARCH_MISMATCH: [12, no_binary_for_device]
    OUTDATED_LIBRARY: 13
    MISSING_FATBIN: 14

# Each starts with one dash or two.
link_options:
  architecture: ["-?(-)arch=*"]
  link_time: ["-?(-)@(lto|dlto|link-time-opt)"]
  no_effect:
    - "-?(-)@(ftz|prec-div|prec-sqrt|fma|kernels-used|variables-used)=*"
    - "-?(-)@(O[0-3]|g|v|verbose|time|optimize-unused-variables)"

functions:
  hgJitLinkVersion(const char** version): !assumed ReportText(version, "2.1")

public_symbols: {assembly: [hgJitLinkGetLinkedTIX, hgJitLinkGetLinkedTIXSize]}
