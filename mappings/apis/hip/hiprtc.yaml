# hipRTC of ROCm 6.3.
--- !seen
format: 1
extends: [hip/rtc.yaml]
files: [libhiprtc.so.6, libhiprtc.so]

# Their arrays became const in ROCm 7.
functions:
  hiprtcCreateProgram:
    takes: >
      hiprtcProgram* program, const char* source, const char* name, int header_count, const char** headers,
      const char** header_names
  hiprtcCompileProgram(hiprtcProgram program, int option_count, const char** options): CompileProgram
