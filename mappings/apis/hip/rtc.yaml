# hipRTC. Each SDK's file extends this one.
format: 1
extends: !documented [common/rtc.yaml]
rename: !documented
  nvrtcGetCUBIN: hiprtcGetCode
  nvrtcGetLTOIR: hiprtcGetBitcode
  nvrtc: hiprtc
  NVRTC: HIPRTC
name: hiprtc
api: hip
profile: dcu
quirks: !seen {log_lacks_terminator: true, destroy_keeps_handle: true, absent_ir_is_error: true}

header: !documented {name: hip/hiprtc.h, preamble: hip/platform_check.h}

result: !documented
  tag: hiprtcResult
  codes:
    PROGRAM_CREATION_FAILURE: !seen [2, file_not_found]
    INVALID_INPUT: !seen [3, invalid_value, invalid_handle]
    LINKING: [100, link, invalid_image, invalid_ptx, no_binary_for_device]

enums: !documented
  hiprtcJIT_option:
    mirrors: gpurtcJitOption
    prefix: HIPRTC_JIT_
    values:
      {MAX_REGISTERS: 0, THREADS_PER_BLOCK: 1, WALL_TIME: 2, INFO_LOG_BUFFER: 3,
       INFO_LOG_BUFFER_SIZE_BYTES: 4, ERROR_LOG_BUFFER: 5, ERROR_LOG_BUFFER_SIZE_BYTES: 6,
       OPTIMIZATION_LEVEL: 7, TARGET_FROM_HIPCONTEXT: 8, TARGET: 9, FALLBACK_STRATEGY: 10,
       GENERATE_DEBUG_INFO: 11, LOG_VERBOSE: 12, GENERATE_LINE_INFO: 13, CACHE_MODE: 14,
       IR_TO_ISA_OPT_EXT: 10000, IR_TO_ISA_OPT_COUNT_EXT: 10001}
  hiprtcJITInputType:
    prefix: HIPRTC_JIT_INPUT_
    values:
      {CUBIN: 0, PTX: 1, FATBINARY: 2, OBJECT: 3, LIBRARY: 4, NVVM: 5, LLVM_BITCODE: 100,
       LLVM_BUNDLED_BITCODE: 101, LLVM_ARCHIVES_OF_BUNDLED_BITCODE: 102}

types: !documented
  hiprtcLinkState: struct ihiprtcLinkState*

conversions: !seen
  link_input(kind): >
    kind >= HIPRTC_JIT_INPUT_LLVM_BITCODE && kind <= HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE ?
    GPURTC_INPUT_ANY : GPURTC_INPUT_UNKNOWN

functions: !seen
  hiprtcGetErrorString: {otherwise: "NULL"}
  hiprtcVersion: ReportPair(major, minor, 9, 0)
  hiprtcDestroyProgram:
    calls: DestroyProgram
    errors: {invalid_program: HIPRTC_ERROR_INVALID_INPUT}
  hiprtcAddNameExpression:
    calls: AddNameExpression
    errors: {invalid_program: HIPRTC_ERROR_INVALID_INPUT}
  hiprtcGetNumSupportedArchs: ~
  hiprtcGetSupportedArchs: ~
  hiprtcLinkCreate:
    takes: >
      unsigned option_count, hiprtcJIT_option* options, void** values, hiprtcLinkState* link
    calls: LinkCreate
  hiprtcLinkAddData:
    takes: >
      hiprtcLinkState link, hiprtcJITInputType kind, void* data, size_t size, const char* name,
      unsigned option_count, hiprtcJIT_option* options, void** values
    calls: LinkAddData(link, link_input(kind), data, size)
  hiprtcLinkAddFile:
    takes: >
      hiprtcLinkState link, hiprtcJITInputType kind, const char* path, unsigned option_count,
      hiprtcJIT_option* options, void** values
    calls: LinkAddFile(link, link_input(kind), path)
  hiprtcLinkComplete(hiprtcLinkState link, void** image, size_t* size): LinkComplete
  hiprtcLinkDestroy(hiprtcLinkState link): LinkDestroy
