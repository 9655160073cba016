# hipcc of Hygon's DTK 26.10, which is assumed to follow ROCm 7's.
--- !seen
format: 1
extends: rocm7/command.yaml

version: |
  HIP version: 7.2.26365
  clang version 22.0.0, as gpurtc drives it
banner: |
  Found HIP installation: $SDK, version 7.2.26365
  Device code: -target-cpu $NAME (simulated)
