# hipRTC of ROCm 7.1.
--- !seen
format: 1
extends: hip/compiler.yaml

version_macros: [HIP_VERSION_MAJOR=7, HIP_VERSION_MINOR=1, HIP_VERSION_PATCH=25424, HIP_VERSION=70125424]
