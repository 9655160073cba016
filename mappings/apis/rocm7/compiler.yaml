# hipRTC of ROCm 7.1.
--- !seen
format: 1
extends: hip/compiler.yaml

architectures:
  gfx950: {number: 950, warp_size: 64, macros: [__GFX9__], profile: rocm}

version_macros: [HIP_VERSION_MAJOR=7, HIP_VERSION_MINOR=1, HIP_VERSION_PATCH=25424, HIP_VERSION=70125424]
prelude: hip7
headers: !documented
  hip/hip_fp4.h: hip_fp4.h
