# The run-time compiler of a made-up vendor.
--- !assumed
format: 1
extends: [common/rtc.yaml]
rename: {nvrtcGetCUBIN: acmertcGetCode, nvrtc: acmertc, NVRTC: ACMERTC}
name: acmertc
api: acme
profile: acme
files: [libacmertc.so]

result:
  codes: {COMPILATION: [77, compilation]}
