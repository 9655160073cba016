# hipcc of Hygon's DTK 26.10, which is assumed to follow ROCm 7's.
--- !seen
format: 1
extends: rocm7/command.yaml

commands:
  aicc: !assumed [.hip, .cu, .cpp, .cc, .cxx]
  dcc: !assumed [.hip]

version: |
  HIP version: 7.2.26365
  clang version 22.0.0, as gpurtc drives it
banner: |
  Found HIP installation: $SDK, version 7.2.26365
  Device code: -target-cpu $NAME (simulated)
version_macros: [HIP_VERSION_MAJOR=7, HIP_VERSION_MINOR=2]

profile: dcu
# These two are as in DTK 26.04.
default_set: !assumed [gfx906, gfx926, gfx928]
macros: !assumed [__HIP__, __HIPCC__, __HIP_PLATFORM_AMD__, __HIP_PLATFORM_HCC__]
# These became errors after the vendor's Clang 17.
clang_arguments:
  [-Wno-missing-template-arg-list-after-template-kw, -Wno-strict-primary-template-shadow,
   -Wno-invalid-specialization, -Wno-extraneous-template-head]
