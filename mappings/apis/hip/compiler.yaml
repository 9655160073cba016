# hipRTC of ROCm 6.3.
# docs/internals/schemas.md explains the keys.
format: 1
extends: [hip/features.yaml, hip/instruction_features.yaml]

architectures: !seen
  gfx803: {number: 803, warp_size: 64, macros: [__GFX8__], profile: rocm}
  gfx900: {number: 900, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx902: {number: 902, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx904: {number: 904, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx906: {number: 906, warp_size: 64, macros: [__GFX9__]}
  gfx908: {number: 908, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx909: {number: 909, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx90a: {number: 910, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx90c: {number: 912, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx926: {number: 926, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx928: {number: 928, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx92a: {number: 930, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx936: {number: 936, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx938: {number: 938, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx940: {number: 940, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx941: {number: 941, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx942: {number: 942, warp_size: 64, macros: [__GFX9__], profile: rocm}
  gfx946: {number: 946, warp_size: 64, macros: [__GFX9__], profile: dcu}
  gfx1010: {number: 1010, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1011: {number: 1011, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1012: {number: 1012, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1013: {number: 1013, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1030: {number: 1030, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1031: {number: 1031, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1032: {number: 1032, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1033: {number: 1033, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1034: {number: 1034, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1035: {number: 1035, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1036: {number: 1036, warp_size: 32, macros: [__GFX10__], profile: rocm}
  gfx1100: {number: 1100, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1101: {number: 1101, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1102: {number: 1102, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1103: {number: 1103, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1150: {number: 1150, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1151: {number: 1151, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1152: {number: 1152, warp_size: 32, macros: [__GFX11__], profile: rocm}
  gfx1200: {number: 1200, warp_size: 32, macros: [__GFX12__], profile: rocm}
  gfx1201: {number: 1201, warp_size: 32, macros: [__GFX12__], profile: rocm}
foreign_architecture: !assumed {name: gfx906, major: 9, minor: 0}
default_standard: !seen 14

value_forms: !seen [equals]
options: !seen
  --offload-arch --gpu-architecture --cuda-gpu-arch: {sets: architecture, takes: "[^:]+(:(xnack|sramecc)[+-])*"}
  -std: {sets: standard, takes: '(c|gnu)\+\+(11|14|17|20|23)'}
  --std: {sets: standard, takes: '(c|gnu)\+\+(11|14|17|20|23)', forms: [equals, next]}
  -std=c++0x -std=gnu++0x: {sets: standard, to: 11}
  -std=c++1y -std=gnu++1y: {sets: standard, to: 14}
  -std=c++1z -std=gnu++1z: {sets: standard, to: 17}
  -std=c++2a -std=gnu++2a: {sets: standard, to: 20}
  -std=c++2b -std=gnu++2b: {sets: standard, to: 23}
  -Wp,-D: {sets: define, takes: '[^,]+', forms: [joined]}
  -D: {sets: define, takes: "[^=].*", forms: [joined, next]}
  --define-macro: {sets: define, takes: .+, forms: [equals, next]}
  -U: {sets: undefine, takes: .+, forms: [joined, next]}
  --undefine-macro: {sets: undefine, takes: .+, forms: [equals, next]}
  -I -isystem -iquote -idirafter: {sets: include_path, takes: .+, forms: [joined, next]}
  --include-directory: {sets: include_path, takes: .+, forms: [equals, next]}
  --include: {sets: pre_include, takes: .+, forms: [equals, next]}
  -include: {sets: pre_include, takes: .+, forms: [joined, next]}
  -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero: flush_denormals
  -fno-gpu-flush-denormals-to-zero -fno-cuda-flush-denormals-to-zero: {sets: flush_denormals, to: false}
  -ffp-contract=fast -ffp-contract=on -ffp-contract=fast-honor-pragmas: contract
  -ffp-contract=off -ffp-model=strict: {sets: contract, to: false}
  -fhip-fp32-correctly-rounded-divide-sqrt -fno-reciprocal-math: precise_division
  -fno-hip-fp32-correctly-rounded-divide-sqrt -freciprocal-math: {sets: precise_division, to: false}
  -ffast-math -Ofast -ffp-model=fast: {sets: fast_math, implies: [-freciprocal-math], macros: [__FAST_MATH__]}
  -fgpu-approx-transcendentals: fast_math
  -fno-fast-math: {sets: fast_math, to: false}
  -fgpu-rdc: relocatable
  -fno-gpu-rdc: {sets: relocatable, to: false}
  --gpu-max-threads-per-block: {sets: launch_bound, takes: "[0-9]{1,9}"}
  -mwavefrontsize64: {sets: warp_size, to: 64}
  -mno-wavefrontsize64: {sets: warp_size, to: 0}
  -mcumode: {sets: no_effect, macros: [__AMDGCN_CUMODE__=1]}
  -munsafe-fp-atomics: {sets: no_effect, macros: [__AMDGCN_UNSAFE_FP_ATOMICS__]}
  -g -g2 -g3 -ggdb -gdwarf -gdwarf-4 -gdwarf-5: debug_info
  -g1 -gline-tables-only -gline-directives-only: line_info
  -g0: {sets: debug_info, to: false}
  -w: {sets: warnings, to: false}
  -Qunused-arguments: {sets: warning_flag, to: no-unused-command-line-argument}
  -W: {sets: warning_flag, takes: "[^,]*", forms: [joined]}
  -fwrapv -fshort-enums -pedantic -pedantic-errors -fno-caret-diagnostics -fno-show-column: clang_flag
  -funsigned-char -fno-signed-char: {sets: clang_flag, to: -fno-signed-char, macros: [__CHAR_UNSIGNED__]}
  ? -fconstexpr-depth= -fconstexpr-steps= -ftemplate-depth= -fbracket-depth= -ftemplate-backtrace-limit=
    -fmacro-backtrace-limit= -ferror-limit=
  : {sets: clang_flag, takes: "[0-9]{1,9}", forms: [joined]}
  --hiprtc-no-builtin-header -fms-extensions -fchar8_t -fno-operator-names: unsupported
  -mllvm -Xarch_device -o -isysroot: {sets: no_effect, takes: .+, forms: [equals, next]}
  -x: {sets: no_effect, takes: hip, forms: [joined, next]}
  -O: {sets: no_effect, takes: "[0-9]*|[sgz]", forms: [joined]}
  ? -R -march= -mcode-object-version= -mprintf-kind= -fvisibility= -fdenormal-fp-math= -fgpu-default-stream=
    -fsanitize= --sysroot= --hip-path= --hip-version= --rocm-path= --hip-device-lib-path=
  : {sets: no_effect, takes: .+, forms: [joined]}
  "": no_effect
  # The linker's, and NVRTC's, which Clang's driver happens to read as the linker's. So is -lineinfo.
  -default-device -dc -dw -dlto -use_fast_math -shared -rdynamic -pie -s: unused_argument
  -L -Xarch_host: {sets: unused_argument, takes: .+, forms: [joined, next]}
  -l -Wl, -Xlinker: {sets: unused_linker_input, takes: .+, forms: [joined, next]}
  ? -mno-unsafe-fp-atomics -mno-cumode -mtgsplit
    -mamdgpu-ieee -mno-amdgpu-ieee -m64 -fPIC -fpic -fPIE -flto -foffload-lto -fopenmp -fomit-frame-pointer
    -fno-stack-protector -funroll-loops -fno-unroll-loops -fvectorize -fno-vectorize -fslp-vectorize -fno-slp-vectorize
    -finline-functions -fno-inline-functions -fno-inline -fno-builtin -fstrict-aliasing -fno-strict-aliasing -fsigned-char
    -fexceptions -fno-exceptions -frtti -fno-rtti -fno-threadsafe-statics -fpermissive -fmath-errno -fno-math-errno
    -ffinite-math-only -fno-finite-math-only -fassociative-math -fno-associative-math -fsigned-zeros -fno-signed-zeros
    -ftrapping-math -fno-trapping-math -funsafe-math-optimizations -fno-unsafe-math-optimizations -fapprox-func
    -fhonor-nans -fno-honor-nans -fhonor-infinities -fno-honor-infinities -ffp-model=precise -fgpu-defer-diag
    -fgpu-allow-device-init -fhip-new-launch-api -fhip-kernel-arg-name -foffload-uniform-block -fno-offload-uniform-block
    -fcolor-diagnostics -fno-color-diagnostics -ftime-report -save-temps --save-temps -hip-pch -v -c -pipe -pthread
    -static --cuda-device-only --offload-device-only -nogpuinc -nostdinc -nostdinc++ -nostdlib
  : no_effect
option_variable: !seen HIPRTC_COMPILE_OPTIONS_APPEND

macros: !seen
  [__HIP__, __HIPCC__, __HIPCC_RTC__, __HIP_DEVICE_COMPILE__, __HIP_PLATFORM_AMD__, !assumed __HIP_PLATFORM_HCC__,
   __AMDGCN__, __AMDGPU__, __$NAME__, __AMD__, '__amdgcn_processor__="$NAME"', '__amdgcn_target_id__="$NAME$SWITCHES"',
   __linux__, __unix__, __x86_64__]
version_macros: !seen [HIP_VERSION_MAJOR=6, HIP_VERSION_MINOR=3, HIP_VERSION_PATCH=42134]
relocatable_macros: !seen [__CLANG_RDC__]
warp_size_macros: !seen [__AMDGCN_WAVEFRONT_SIZE, __AMDGCN_WAVEFRONT_SIZE__]

prelude: hip
prelude_tail: hip_tail.h
headers: !assumed
  hip/hip_runtime.h: predeclared.h
  hip/hip_fp16.h: hip_fp16.h
  hip/hip_bf16.h: hip_bf16.h
  hip/hip_bfloat16.h: hip_bfloat16.h
  hip/hip_fp8.h: fp8.h
  hip/hip_math_constants.h: hip_constants.h
  hip/hip_complex.h: hip_complex.h
  hip/hip_cooperative_groups.h: hip_groups.h
  du_mma.h: !seen du_mma.h  # Only DTK has it. It refuses AMD's architectures itself.
  hiprand/hiprand_kernel.h: random/hiprand.h
  rocrand/rocrand_kernel.h: random/rocrand.h
  rocrand/rocrand_uniform.h: random/rocrand.h
  rocrand/rocrand_normal.h: random/rocrand.h
  rocrand/rocrand_philox4x32_10.h: random/rocrand.h
  rocrand/rocrand_xorwow.h: random/rocrand.h
assembly: !documented {language: gcn}

log_style: !seen clang
default_program_name: !assumed CompileSource
warnings: !seen [no-invalid-source-encoding, no-error=parentheses]

language: !seen [ignores_host_code, bounds_only_kernels, allows_unicode_identifiers, has_short_pointers]
includes: !seen [headers_are_files]
program: !seen
  [refuses_empty_text, last_duplicate_header_wins, ignores_name_order, ampersand_is_optional, lowers_static_names,
   skips_other_names, bad_option_fails_compilation, refuses_second_architecture, relocatable_is_ir]
