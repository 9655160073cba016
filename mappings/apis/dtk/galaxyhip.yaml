# HIP of Hygon's DTK 26.04, whose rules and symbol versions are assumed to be ROCm 6.3's.
format: 1
extends: !assumed [hip/runtime.yaml, hip/rocm6_only.yaml, dtk/differences.yaml]
rename: !seen {^hipDeviceProp_tR0600: hipDeviceProp_t_v2}
embeds: !assumed {dtk/hiprtc.yaml: {hip_5.3: [hiprtcGetBitcode, hiprtcGetBitcodeSize]}}

macros: !seen {HIP_VERSION_MAJOR: 6, HIP_VERSION_MINOR: 3, HIP_VERSION_PATCH: 26093}
