# hipRTC of Hygon's DTK 26.10.
--- !assumed
format: 1
extends: [dtk/hiprtc.yaml]
