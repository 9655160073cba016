# hipRTC of Hygon's DTK 26.04, which is assumed to follow ROCm's. Its soname is assumed to have the
# runtime's number. One program suggests that it is the runtime's file, which it is not here.
--- !assumed
format: 1
extends: [hip/rtc.yaml]
files: [libhiprtc.so.5, libhiprtc.so]
