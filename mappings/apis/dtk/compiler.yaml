# hipRTC of Hygon's DTK 26.04, which is assumed to follow ROCm 6.3's.
# One port reports that __shfl_xor_sync with a 64-bit mask faults on gfx938. That is not imitated.
--- !seen
format: 1
extends: hip/compiler.yaml

version_macros: [HIP_VERSION_MAJOR=6, HIP_VERSION_MINOR=3, HIP_VERSION_PATCH=26093]
headers: !assumed {hip/hip_bf16.h: dtk_bf16.h, hip/hip_fp8.h: dtk_fp8.h}
