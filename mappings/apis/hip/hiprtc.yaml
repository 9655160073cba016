# hipRTC of ROCm 6.3, which Hygon's DTK is assumed to follow.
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
files: !seen [libhiprtc.so.6, libhiprtc.so.5, libhiprtc.so]
quirks: !seen {log_lacks_terminator: true, destroy_keeps_handle: true, absent_ir_is_error: true}

header: !documented {name: hip/hiprtc.h}

result: !documented
  tag: hiprtcResult
  codes: {LINKING: 100}

functions: !seen
  hiprtcGetErrorString: {otherwise: "NULL"}
  hiprtcVersion: ReportPair(major, minor, 9, 0)
  hiprtcDestroyProgram:
    calls: DestroyProgram
    errors: {invalid_program: HIPRTC_ERROR_INVALID_INPUT}
  hiprtcGetNumSupportedArchs: ~
  hiprtcGetSupportedArchs: ~

public_symbols: !documented
  [hiprtcLinkCreate, hiprtcLinkAddFile, hiprtcLinkAddData, hiprtcLinkComplete, hiprtcLinkDestroy]
