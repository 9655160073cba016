# hipRTC of ROCm 7.1.
--- !documented
format: 1
extends: [hip/rtc.yaml]
files: [libhiprtc.so.7, libhiprtc.so]
