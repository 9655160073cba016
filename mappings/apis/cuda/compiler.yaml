# NVRTC 13.0. docs/internals/schemas.md explains the keys.
format: 1
extends: cuda/features.yaml

architectures: !seen
  sm_75: {number: 75}
  sm_80: {number: 80}
  sm_86: {number: 86}
  sm_87: {number: 87}
  sm_88: {number: 88}
  sm_89: {number: 89}
  sm_90: {number: 90, suffixes: a}
  sm_100: {number: 100, suffixes: af}
  sm_103: {number: 103, suffixes: af}
  sm_110: {number: 110, suffixes: af}
  sm_120: {number: 120, suffixes: af}
  sm_121: {number: 121, suffixes: af}
virtual_prefix: !documented compute_
default_architecture: !documented compute_75
foreign_architecture: !assumed {name: sm_80, major: 8, minor: 0}
default_standard: !documented 17

value_forms: !seen [equals, next]
options: !documented
  --gpu-architecture -arch: {sets: architecture, takes: "[^:]+"}
  --std -std: !seen {sets: standard, takes: 'c\+\+(03|11|14|17|20)', forms: [equals]}
  --define-macro: !seen
    {sets: define, takes: &definition "[[:alpha:]_$][[:alnum:]_$]*(\\([^)\n]*\\))?(=[^\n]*)?", checked_late: true, accumulates: true}
  -D: !seen {sets: define, takes: *definition, forms: &all [equals, next, joined, spaced], checked_late: true, accumulates: true}
  --undefine-macro: !seen {sets: undefine, takes: &name "[[:alnum:]_$]+", checked_late: true, accumulates: true}
  -U: !seen {sets: undefine, takes: *name, forms: *all, checked_late: true, accumulates: true}
  --include-path: {sets: include_path, takes: .*, accumulates: true}
  -I: {sets: include_path, takes: .*, forms: *all, accumulates: true}
  --pre-include -include: {sets: pre_include, takes: .+, checked_late: true, accumulates: true}
  --no-source-include -no-source-include: {sets: search_program_folder, to: false}
  --device-as-default-execution-space -default-device: default_device
  --device-int128 -device-int128: {sets: int128, macros: [__CUDACC_RTC_INT128__]}
  --builtin-move-forward -builtin-move-forward: {sets: builtin_move_forward, takes: true|false}
  --builtin-initializer-list -builtin-initializer-list: {sets: builtin_initializer_list, takes: true|false}
  --restrict -restrict: restrict
  --ftz -ftz: {sets: flush_denormals, takes: true|false}
  --fmad -fmad: {sets: contract, takes: true|false}
  --prec-div -prec-div: {sets: precise_division, takes: true|false}
  --prec-sqrt -prec-sqrt: {sets: precise_sqrt, takes: true|false}
  --use_fast_math -use_fast_math: {sets: fast_math, implies: [--ftz=true, --prec-div=false, --prec-sqrt=false]}
  --relocatable-device-code -rdc: {sets: relocatable, takes: true|false}
  --device-c -dc: relocatable
  --device-w -dw: {sets: relocatable, to: false}
  --dlink-time-opt -dlto: {sets: link_time_ir, implies: [-dc]}
  --device-debug -G: {sets: debug_info, macros: [__CUDACC_DEBUG__]}
  --generate-line-info -lineinfo: line_info
  --no-cache -no-cache: {sets: cache, to: false}
  --disable-warnings -w: {sets: warnings, to: false}
  --diag-suppress -diag-suppress: {sets: suppress_diagnostics, takes: &numbers "0*[1-9][0-9]*(,[0-9]+)*", accumulates: true}
  --diag-warn -diag-warn: {sets: warn_diagnostics, takes: *numbers, accumulates: true}
  --diag-error -diag-error: {sets: error_diagnostics, takes: *numbers, accumulates: true}
  --display-error-number -err-no: diagnostic_numbers
  --no-display-error-number -no-err-no: {sets: diagnostic_numbers, to: false}
  --brief-diagnostics -brief-diag: {sets: brief_diagnostics, takes: true|false}
  --time -time: {sets: time_file, takes: .+, forms: [equals]}
  --fdevice-time-trace -fdevice-time-trace: {sets: time_trace_file, takes: .+, forms: [equals]}
  --pch -pch: automatic_pch
  --create-pch -create-pch: {sets: create_pch, takes: .+, forms: [equals]}
  --use-pch -use-pch: {sets: use_pch, takes: .+, forms: [equals]}
  --pch-dir -pch-dir: {sets: pch_folder, takes: .+, forms: [equals]}
  --pch-verbose -pch-verbose: {sets: pch_verbose, takes: true|false}
  --pch-messages -pch-messages: {sets: pch_messages, takes: true|false}
  --instantiate-templates-in-pch -instantiate-templates-in-pch: {sets: pch_instantiates_templates, takes: true|false}
  --optix-ir -optix-ir: unsupported
  --extensible-whole-program -ewp: {sets: no_effect, macros: [__CUDACC_EWP__]}
  --minimal -minimal: {sets: no_effect, macros: [__CUDACC_RTC_MINIMAL__]}
  --device-float128 -device-float128: {sets: no_effect, least_architecture: 100, macros: [__CUDACC_RTC_FLOAT128__]}
  --dopt -dopt: {sets: no_effect, takes: "on"}
  --Ofast-compile -Ofc: {sets: no_effect, takes: 0|min|mid|max}
  --maxrregcount -maxrregcount: {sets: no_effect, takes: "-?[0-9]*"}
  --split-compile -split-compile: {sets: no_effect, takes: "[0-9]+"}
  --jump-table-density -jtd: {sets: no_effect, takes: "0*(10[01]|[0-9]?[0-9])"}
  --optimization-info -opt-info: {sets: no_effect, takes: inline, forms: [equals]}
  --ptxas-options -Xptxas:
    sets: no_effect
    checked_late: true
    accumulates: true
    takes: "[0-9]+|-O[0-9]|(-[df][ls]cm|--(def|force)-(load|store)-cache)=(c[agsv]|lu|w[bt])|\
      --?(v|w|g|c|e|m|pic|ewp|Ofc|fmad|Werror|lineinfo|verbose|entry|machine|maxntid|minnctapersm|sanitize|opt-level|\
      Ofast-compile|regUsageLevel|register-usage-level|split-compile|(func-|device-function-)?maxrregcount|\
      compile-only|sp-bounds-check|no-bb-merge|dont-merge-basicblocks|ret-end|return-at-end|opt-fp-atomics|\
      warning-as-error|warn-(spills|lmem-usage|double-usage)|position-independent-code|extensible-whole-program|\
      (warn-on|allow|suppress|disable|generate|preserve|device|optimize|override|make|legacy)-[a-z-]+)(=[a-z0-9_,]+)?"
  --frandom-seed -frandom-seed: {sets: no_effect, takes: .+, forms: [equals]}
  --modify-stack-limit -modify-stack-limit: {sets: no_effect, takes: true|false}
  --device-stack-protector -device-stack-protector: {sets: no_effect, takes: true|false}
  --extra-device-vectorization -extra-device-vectorization --gen-opt-lto -gen-opt-lto: no_effect
  --fdevice-syntax-only -fdevice-syntax-only: no_effect
  # Not in the manual.
  -Xcudafe: !seen {sets: no_effect, takes: "--(diag_[a-z]+=.+|display_error_number)", checked_late: true, accumulates: true}
  -Xnvvm: !seen {sets: no_effect, takes: .+, accumulates: true}
  --cuda-api-version -cuda-api-version: !seen {sets: no_effect, takes: '[0-9]+\.[0-9]+'}
  --discard-value-names -discard-value-names: !seen {sets: no_effect, takes: true|false}
  --version-ident -dQ: !seen {sets: no_effect, takes: true|false}
  --no-lineinfo-inlined-at -no-lineinfo-ia --fassociative-math -fassociative-math --uumn -uumn: !seen no_effect
conflicts: !seen
  - [-dc, -dw]
  - [-dc, -rdc=false]
  - [-dw, -rdc=true]
  - [-dlto, -rdc=false]
  - [-dlto, -dw]
  - [-ewp, -rdc=true]
  - [-ewp, -dc]
  - [-err-no, -no-err-no]
  - [-pch, -create-pch]
  - [-pch, -use-pch]
  - [-create-pch, -use-pch]

macros: !seen
  [__CUDACC__, __CUDACC_RTC__, __CUDA_ARCH__=$NUMBER0, __CUDA_ARCH_LIST__=$NUMBER0,
   __NVCC_DIAG_PRAGMA_SUPPORT__, __cpp_exceptions=199711L, __CUDANVVM__,
   __CUDA_MINIMUM_ARCH__=$NUMBER0, __CUDA_FTZ=$FTZ, __CUDA_PREC_DIV=$PREC_DIV, __CUDA_PREC_SQRT=$PREC_SQRT,
   __USE_FAST_MATH__=$FAST_MATH, __EDG__, __EDG_VERSION__=606]
version_macros: !seen
  [__CUDACC_VER_MAJOR__=13, __CUDACC_VER_MINOR__=0, __CUDACC_VER_BUILD__=88, __CUDA_API_VER_MAJOR__=13,
   __CUDA_API_VER_MINOR__=0, CUDART_VERSION=13000]
relocatable_macros: !documented [__CUDACC_RDC__]
suffix_macros: !documented
  a: [__CUDA_ARCH_SPECIFIC__=$NUMBER0, __CUDA_ARCH_FAMILY_SPECIFIC__=$NUMBER0, __CUDA_ARCH_FEAT_SM$NUMBER_ALL]
  f: [__CUDA_ARCH_FAMILY_SPECIFIC__=$NUMBER0]

prelude: cuda
prelude_tail: cuda_tail.h
headers: !documented
  cuda_fp16.h: fp16.h
  cuda_bf16.h: bf16.h
  cuda_fp8.h: fp8.h
  cuda_fp4.h: fp4_fp6.h
  cuda_fp6.h: fp4_fp6.h
  cuda_pipeline.h: pipeline.h
  cuda_pipeline_primitives.h: pipeline.h
  cuda_awbarrier_primitives.h: pipeline.h
  cuda_device_runtime_api.h: device_runtime.h
  math_constants.h: math_constants.h
  cuComplex.h: complex.h
  curand_kernel.h: random/curand.h
  curand_uniform.h: random/curand.h
  curand_normal.h: random/curand.h
  curand_lognormal.h: random/curand.h
  curand_poisson.h: random/curand.h
  curand_philox4x32_x.h: random/curand.h
  mma.h: mma.h
  cooperative_groups.h: cooperative_groups.h
  cooperative_groups/memcpy_async.h: collectives.h
  cooperative_groups/reduce.h: collectives.h
  cooperative_groups/scan.h: collectives.h
# Clang takes any operand for "X", and rtc/lowering.cc pastes in the text.
assembly: !documented {prefix: "", constraints: {C: X}}

log_style: !seen edg
default_program_name: !documented default_program
warnings: !seen [no-everything]
diagnostic_numbers: !seen
  39: [division-by-zero]
  47: [macro-redefined]
  63: [shift-count-overflow]
  161: [unknown-pragmas]
  177: [unused-variable, unused-label]
  550: [unused-but-set-variable]
  940: [return-type]
  1056: [return-stack-address]
  1105: ["#warnings"]
  1444: [deprecated-declarations]
  20200: ["#pragma-messages"]
diagnostic_tags: !seen
  {divide_by_zero: 39, unrecognized_pragma: 161, declared_but_not_referenced: 177, set_but_not_used: 550,
   implicit_return_from_non_void_function: 940}
diagnostic_pragma: !documented nv_diag
ignored_pragmas: !seen [nv_exec_check_disable, hd_warning_disable, nv_abi]

pch: !seen
  stop_pragmas: [nv_hdrstop]
  forbidding_pragmas: [nv_no_pch]
  disabling_variables: [NVRTC_DISABLE_PCH]
  heap_variable: NVRTC_PCH_HEAP_SIZE
  heap_size: 256 MiB
  flags: [heap_is_a_limit, any_value_disables, folder_holds_automatic]

language: !seen
  [follows_edg, bounds_only_kernels, int128_needs_option, refuses_thread_local, clamps_shifts, exports_static_names,
   defines_extern_variables]
includes: !seen [searches_working_folder, searches_program_folder]
program: !seen [lowers_static_names, trims_options, warns_of_changed_options, merges_architectures]
