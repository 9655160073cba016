# hipcc of ROCm 7.1.
--- !seen
format: 1
extends: hip/command.yaml

version: |
  HIP version: 7.1.25424
  clang version 22.0.0, as gpurtc drives it
banner: |
  Found HIP installation: $SDK, version 7.1.25424
  Device code: -target-cpu $NAME (simulated)
version_macros: [HIP_VERSION_MAJOR=7, HIP_VERSION_MINOR=1]
clang_arguments: [-Wno-invalid-specialization]  # Its Clang is 20.
