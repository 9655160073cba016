# mcc of MUSA SDK 5.2.0.
# docs/internals/schemas.md explains the keys.
--- !seen
format: 1
extends: common/clang_options.yaml
commands: {mcc: [.mu, .cu]}
languages: [musa]
profile: musa

version: !assumed |
  clang version 22.0.0, as gpurtc drives it
  mcc version 5.2.0

default_set: [mp_21, mp_22, mp_31, mp_32]

prefix: musa
runtime_header: musa_runtime.h
# Every public build passes -lmusart, so the real mcc may not link it by itself.
default_runtime: !assumed shared
runtimes: {shared: [-lmusart, -lpthread]}

macros: [__MUSA__, __MUSACC__=, !assumed __MUSACC_VER_MAJOR__=5, !assumed __MUSACC_VER_MINOR__=2]
# Programs compare __MUSA_ARCH_LIST__ with one number. Its value in a build for several architectures is assumed.
device_macros: [__MUSA_ARCH__=$NUMBER0, __MUSA_ARCH_LIST__=$NUMBER0]
host_macros: ["__MUSA_ARCH_LIST__=$NUMBER0,..."]

# The vendor's Clang 14 has none of these diagnostics.
clang_arguments:
  [-Wno-missing-template-arg-list-after-template-kw, -Wno-strict-primary-template-shadow,
   -Wno-invalid-specialization, -Wno-extraneous-template-head, -Wno-nan-infinity-disabled]

header_libraries:
  muAlg: {headers: [cub/*], advice: Name a copy with -I.}
  muThrust: {headers: [thrust/*], advice: Name a copy of it and of muAlg with -I.}

value_forms: [equals, next]
options:
  -fmusa-flush-denormals-to-zero: flush_denormals
  --musa-path: {sets: no_effect, takes: .*}
  -mtgpu -Od3: no_effect
