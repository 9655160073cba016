# NVRTC 12.9.
--- !seen
format: 1
extends: cuda/compiler.yaml

architectures:
  sm_50: {number: 50, deprecated: true}
  sm_52: {number: 52, deprecated: true}
  sm_53: {number: 53, deprecated: true}
  sm_60: {number: 60, deprecated: true}
  sm_61: {number: 61, deprecated: true}
  sm_62: {number: 62, deprecated: true}
  sm_70: {number: 70, deprecated: true}
  sm_72: {number: 72, deprecated: true}
  sm_88: ~
  sm_101: {number: 101, suffixes: af}
  sm_110: ~
default_architecture: compute_52

# Any number but 88 and 110, which would otherwise be found among the devices of the profile.
options:
  --gpu-architecture -arch: {takes: "(sm|compute)_([5-79][0-9]|8[0-79]|1[02-9][0-9])[a-z]?"}

prelude_tail: cuda12_tail.h

version_macros:
  [__CUDACC_VER_MAJOR__=12, __CUDACC_VER_MINOR__=9, __CUDACC_VER_BUILD__=86, __CUDA_API_VER_MAJOR__=12,
   __CUDA_API_VER_MINOR__=9, CUDART_VERSION=12090]
