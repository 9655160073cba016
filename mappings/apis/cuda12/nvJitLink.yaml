# nvJitLink 12.9.
--- !seen
format: 1
extends: [cuda/nvJitLink.yaml]
files: [libnvJitLink.so.12, libnvJitLink.so]
symbol_versions: {libnvJitLink.so.13: ~, libnvJitLink.so.12: [__nvJitLinkAPI]}

# The codes above 9 came with CUDA 13. Their names stand for older ones here.
result:
  codes:
    NULL_INPUT: 3
    INCOMPATIBLE_OPTIONS: 3
    INCORRECT_INPUT_TYPE: 3
    MISSING_FATBIN: 3
    ARCH_MISMATCH: 6
    OUTDATED_LIBRARY: 6
    UNRECOGNIZED_ARCH: ~
    UNSUPPORTED_ARCH: ~
    LTO_NOT_ENABLED: ~
    INVALID_INPUT:
      [3, file_not_found, invalid_value, invalid_handle, incompatible_options, wrong_input_kind,
       link_time_ir_not_enabled]
    INTERNAL: [6, internal, link, out_of_memory, not_supported, invalid_profile, no_binary_for_device]

aliases:
  patterns:
    [__$_12_0, __$_12_1, __$_12_2, __$_12_3, __$_12_4, __$_12_5, __$_12_6, __$_12_7, __$_12_8, __$_12_9]

functions:
  nvJitLinkCreate:
    errors: {no_binary_for_device: NVJITLINK_ERROR_UNRECOGNIZED_OPTION}
  nvJitLinkVersion: ReportPair(major, minor, 12, 9)
