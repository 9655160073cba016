# hipcc of Hygon's DTK 26.04, which is assumed to follow ROCm 6.3's.
--- !seen
format: 1
extends: hip/command.yaml

commands:
  aicc: !assumed [.hip, .cu, .cpp, .cc, .cxx]
  dcc: !assumed [.hip]

version: |
  HIP version: 6.3.26093
  clang version 22.0.0, as gpurtc drives it
banner: |
  Found HIP installation: $SDK, version 6.3.26093
  Device code: -target-cpu $NAME (simulated)

profile: dcu
default_set: [gfx906, gfx926, gfx928]
macros: [__HIP__, __HIPCC__, __HIP_PLATFORM_AMD__, __HIP_PLATFORM_HCC__]
