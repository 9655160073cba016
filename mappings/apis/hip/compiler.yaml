# hipRTC of ROCm 6.3, which Hygon's DTK is assumed to match. docs/compiler.md
# explains the keys.
format: 1

architectures: !seen
  gfx906: {number: 906, warp_size: 64, macros: [__GFX9__]}
  gfx908: {number: 908, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx90a: {number: 910, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx926: {number: 926, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx928: {number: 928, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx936: {number: 936, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx938: {number: 938, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx942: {number: 942, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx1030: {number: 1030, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1100: {number: 1100, warp_size: 32, macros: [__GFX11__], profile: rocm}
foreign_architecture: !assumed {name: gfx906, major: 9, minor: 0}
default_standard: !seen 14

value_forms: !seen [equals]
options: !seen
  --offload-arch --gpu-architecture: {sets: architecture, takes: "[^:]+(:(xnack|sramecc)[+-])*"}
  -std: {sets: standard, takes: '(c|gnu)\+\+(11|14|17|20|23)'}
  --std: {sets: standard, takes: '(c|gnu)\+\+(11|14|17|20|23)', forms: [equals, next]}
  -D: {sets: define, takes: "[^=].*", forms: [joined, next]}
  --define-macro: {sets: define, takes: .+, forms: [equals, next]}
  -U: {sets: undefine, takes: .+, forms: [joined, next]}
  --undefine-macro: {sets: undefine, takes: .+, forms: [equals, next]}
  -I -isystem -iquote -idirafter: {sets: include_path, takes: .+, forms: [joined, next]}
  -include: {sets: pre_include, takes: .+, forms: [joined, next]}
  -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero: flush_denormals
  -fno-gpu-flush-denormals-to-zero -fno-cuda-flush-denormals-to-zero: {sets: flush_denormals, to: false}
  -ffp-contract=fast -ffp-contract=on -ffp-contract=fast-honor-pragmas: contract
  -ffp-contract=off: {sets: contract, to: false}
  -fhip-fp32-correctly-rounded-divide-sqrt: precise_division
  -fno-hip-fp32-correctly-rounded-divide-sqrt -freciprocal-math: {sets: precise_division, to: false}
  -ffast-math -Ofast: {sets: fast_math, implies: [-freciprocal-math], macros: [__FAST_MATH__]}
  -fgpu-approx-transcendentals: fast_math
  -fno-fast-math: {sets: fast_math, to: false}
  -fgpu-rdc: relocatable
  -fno-gpu-rdc: {sets: relocatable, to: false}
  --gpu-max-threads-per-block: {sets: launch_bound, takes: "[1-9][0-9]{0,3}"}
  -g -g1 -g2 -g3 -ggdb -gline-tables-only: line_info
  -g0: {sets: line_info, to: false}
  -w: {sets: warnings, to: false}
  -W: {sets: warning_flag, takes: "[^,]+", forms: [joined]}
  -mllvm: {sets: no_effect, takes: .+, forms: [equals, next]}
  -R -ferror-limit= -ftemplate-backtrace-limit=: {sets: no_effect, takes: .+, forms: [joined]}
  "": no_effect
  ? -O -O0 -O1 -O2 -O3 -Os -Oz -fPIC -fpic -default-device -lineinfo -munsafe-fp-atomics -mno-unsafe-fp-atomics
    -mwavefrontsize64 -mcumode -mno-cumode -mamdgpu-ieee -mno-amdgpu-ieee -funroll-loops -fno-unroll-loops
    -fstrict-aliasing -fno-strict-aliasing -fno-exceptions -fno-rtti -fno-math-errno -ffinite-math-only
    -fassociative-math -fno-signed-zeros -fno-trapping-math -funsafe-math-optimizations -nogpuinc -nostdinc
  : no_effect

macros: !seen
  [__HIP__, __HIPCC__, __HIPCC_RTC__, __HIP_DEVICE_COMPILE__, __HIP_PLATFORM_AMD__, !assumed __HIP_PLATFORM_HCC__,
   __AMDGCN__, __AMDGPU__, __$NAME__, HIP_VERSION_MAJOR=6, HIP_VERSION_MINOR=3, HIP_VERSION_PATCH=42134,
   HIP_VERSION=60342134]
relocatable_macros: !seen [__CLANG_RDC__]
warp_size_macros: !seen [__AMDGCN_WAVEFRONT_SIZE, __AMDGCN_WAVEFRONT_SIZE__]

prelude: hip
prelude_tail: hip_tail.h
headers: !assumed
  hip/hip_runtime.h: predeclared.h
  hip/hip_fp16.h: predeclared.h
  hip/hip_bf16.h: predeclared.h
  hip/hip_complex.h: predeclared.h
  hip/hip_cooperative_groups.h: cooperative_groups.h

log_style: !seen clang
default_program_name: !assumed CompileSource
warnings: !seen [no-invalid-source-encoding]

language: !seen [ignores_host_code, allows_unicode_identifiers]
includes: !seen [headers_are_files]
program: !seen
  [refuses_empty_text, last_duplicate_header_wins, ignores_name_order, ampersand_is_optional, lowers_static_names,
   skips_other_names, bad_option_fails_compilation, refuses_second_architecture, relocatable_is_ir]
