# hipRTC of Hygon's DTK 26.10, which is assumed to follow ROCm 7's.
--- !seen
format: 1
extends: rocm7/compiler.yaml

version_macros: [HIP_VERSION_MAJOR=7, HIP_VERSION_MINOR=2, HIP_VERSION_PATCH=26365, HIP_VERSION=70226365]
headers: !assumed {hip/hip_bf16.h: dtk_bf16.h, hip/hip_fp8.h: dtk_fp8.h}
