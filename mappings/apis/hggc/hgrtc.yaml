# HGRTC 2.1.
format: 1
extends: !documented [common/rtc.yaml, common/rtc_extras.yaml]
rename: !documented {nvrtcGetCUBIN: hgrtcGetHGBIN, nvrtc: hgrtc, NVRTC: HGRTC}
name: hgrtc
api: hggc
profile: ppu
files: !documented [libhgrtc.so]
quirks: !assumed {checks_program_first: true}

result:
  codes:
    NO_PCH_CREATE_ATTEMPTED: !documented 12
    PCH_CREATE: !documented 13
    PCH_CREATE_HEAP_EXHAUSTED: !assumed 14

functions: !documented
  hgrtcGetErrorString: {otherwise: '"HGRTC_ERROR_unknown"'}
  hgrtcVersion: !assumed ReportPair(major, minor, 2, 1)
  hgrtcGetPCHHeapSizeRequired:
    calls: GetRequiredPchHeapSize
    errors: {invalid_program: HGRTC_ERROR_INVALID_INPUT}
  hgrtcGetCodeSize(hgrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_BINARY, size)
  hgrtcGetCode(hgrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_BINARY, data)
  hgrtcGetTIXSize(hgrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_PTX, size)
  hgrtcGetTIX(hgrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_PTX, data)
