# NVRTC 13.0.
format: 1
extends: !documented [common/rtc.yaml, common/rtc_extras.yaml]
name: nvrtc
api: cuda
profile: cuda
files: !seen [libnvrtc.so.13, libnvrtc.so]
archive: !documented libnvrtc_static.a
symbol_versions: !seen {libnvrtc.so.13: []}
quirks: !seen {checks_program_first: true}

result: !documented
  covers: [compiler, compiler_extras]
  codes:
    TIME_FILE_WRITE_FAILED: [12, time_file_write_failed]
    NO_PCH_CREATE_ATTEMPTED: 13
    PCH_CREATE_HEAP_EXHAUSTED: 14
    PCH_CREATE: 15
    CANCELLED: [16, cancelled]
    TIME_TRACE_FILE_WRITE_FAILED: [17, time_trace_file_write_failed]

types: !documented
  __nvrtcFlowCallback: int (*)(void*, void*)

functions: !documented
  nvrtcGetPTXSize(nvrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_PTX, size)
  nvrtcGetPTX(nvrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_PTX, data)
  nvrtcGetOptiXIRSize(nvrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_NONE, size)
  nvrtcGetOptiXIR(nvrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_NONE, data)
  nvrtcSetFlowCallback(nvrtcProgram program, __nvrtcFlowCallback callback, void* data):
    SetCancelCallback

public_symbols: !seen {internal: [__nvrtcCPEx]}
