# What every runtime compiler has, in NVRTC's spelling.
format: 1

header: !documented
  name: nvrtc.h
  guards: [__NVRTC_H__]
  includes: [stdlib.h]

result: !documented
  type: nvrtcResult
  covers: [compiler]
  success: NVRTC_SUCCESS
  prefix: NVRTC_ERROR_
  codes:
    OUT_OF_MEMORY: [1, out_of_memory]
    PROGRAM_CREATION_FAILURE: 2
    INVALID_INPUT: [3, invalid_value]
    INVALID_PROGRAM: [4, invalid_program]
    INVALID_OPTION: [5, invalid_option, invalid_profile]
    COMPILATION: [6, compilation]
    BUILTIN_OPERATION_FAILURE: 7
    NO_NAME_EXPRESSIONS_AFTER_COMPILATION: [8, name_expression_after_compilation]
    NO_LOWERED_NAMES_BEFORE_COMPILATION: [9, lowered_name_before_compilation]
    NAME_EXPRESSION_NOT_VALID: [10, invalid_name_expression]
    INTERNAL_ERROR: [11, internal, not_supported]

types: !documented
  nvrtcProgram: struct _nvrtcProgram*

functions: !documented
  nvrtcGetErrorString(nvrtcResult code):
    calls: ErrorName(code, &result)
    otherwise: '"NVRTC_ERROR unknown"'
  nvrtcVersion(int* major, int* minor): ReportPair(major, minor, 13, 0)
  nvrtcGetNumSupportedArchs(int* count): GetArchitectureCount
  nvrtcGetSupportedArchs(int* numbers): GetArchitectures
  nvrtcCreateProgram:
    takes: >
      nvrtcProgram* program, const char* source, const char* name, int header_count,
      const char* const* headers, const char* const* header_names
    calls: CreateProgram(program, source, name, header_count, headers, header_names, NULL, NULL)
  nvrtcDestroyProgram(nvrtcProgram* program): DestroyProgram
  nvrtcCompileProgram(nvrtcProgram program, int option_count, const char* const* options):
    CompileProgram
  nvrtcAddNameExpression(nvrtcProgram program, const char* expression): AddNameExpression
  nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name):
    GetLoweredName
  nvrtcGetProgramLogSize(nvrtcProgram program, size_t* size): GetLogSize
  nvrtcGetProgramLog(nvrtcProgram program, char* log): CopyLog
  nvrtcGetCUBINSize(nvrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_BINARY, size)
  nvrtcGetCUBIN(nvrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_BINARY, data)
  nvrtcGetLTOIRSize(nvrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_LINK_TIME_IR, size)
  nvrtcGetLTOIR(nvrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_LINK_TIME_IR, data)
