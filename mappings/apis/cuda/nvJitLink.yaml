# nvJitLink 13.0.
--- !documented
format: 1
extends: [common/jit_link.yaml]
name: nvJitLink
api: cuda
profile: cuda
files: !seen [libnvJitLink.so.13, libnvJitLink.so]
archive: libnvJitLink_static.a
symbol_versions: !seen {libnvJitLink.so.13: [__nvJitLinkAPI]}

result:
  codes:
    PTX_COMPILE: [4, invalid_ptx, unsupported_ptx_version]
    NVVM_COMPILE: 5
    FINALIZE: 9
    NULL_INPUT: [10, invalid_value, invalid_handle]
    INCOMPATIBLE_OPTIONS: [11, incompatible_options]
    INCORRECT_INPUT_TYPE: [12, wrong_input_kind]
    ARCH_MISMATCH: [13, no_binary_for_device]
    OUTDATED_LIBRARY: 14
    MISSING_FATBIN: 15
    UNRECOGNIZED_ARCH: 16
    UNSUPPORTED_ARCH: 17
    LTO_NOT_ENABLED: [18, link_time_ir_not_enabled]

link_options:
  architecture: ["-arch=sm_[0-9]*", "-arch=compute_[0-9]*"]
  link_time: [-lto, -dlto]
  ptx: [-ptx]
  # Arithmetic is fixed when a unit is compiled, and the rest tune an assembler.
  no_effect:
    [-ftz=*, -prec-div=*, -prec-sqrt=*, -fma=*, -O0, -O3, -g, -lineinfo, -time, -verbose, -no-cache,
     -kernels-used=*, -variables-used=*, -optimize-unused-variables, -device-stack-protector,
     -maxrregcount=*, -Xptxas=*, -split-compile=*, -split-compile-extended=*, -jump-table-density=*]

# NVIDIA's header calls the symbols that name its release.
aliases: {patterns: [__$_13_0], except: [nvJitLinkVersion]}

functions:
  nvJitLinkCreate:
    errors: !seen {no_binary_for_device: NVJITLINK_ERROR_UNSUPPORTED_ARCH}
  nvJitLinkGetLinkedPtxSize(nvJitLinkHandle link, size_t* size): JitLinkGetOutput(link, GPURTC_LINKED_PTX, size, NULL)
  nvJitLinkGetLinkedPtx(nvJitLinkHandle link, char* data): JitLinkGetOutput(link, GPURTC_LINKED_PTX, NULL, data)
  nvJitLinkVersion(unsigned* major, unsigned* minor): ReportPair(major, minor, 13, 0)
