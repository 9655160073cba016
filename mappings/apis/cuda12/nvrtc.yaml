# NVRTC 12.9.
--- !seen
format: 1
extends: [cuda/nvrtc.yaml]
files: [libnvrtc.so.12, libnvrtc.so]
symbol_versions: {libnvrtc.so.13: ~, libnvrtc.so.12: []}

result:
  codes:
    TIME_FILE_WRITE_FAILED: [12, time_file_write_failed, time_trace_file_write_failed]
    TIME_TRACE_FILE_WRITE_FAILED: ~

functions:
  nvrtcVersion: ReportPair(major, minor, 12, 9)
  nvrtcGetNVVMSize(nvrtcProgram program, size_t* size):
    GetOutputSize(program, GPURTC_VENDOR_OUTPUT_LINK_TIME_IR, size)
  nvrtcGetNVVM(nvrtcProgram program, char* data):
    CopyOutput(program, GPURTC_VENDOR_OUTPUT_LINK_TIME_IR, data)
