# NVRTC 13.0. docs/compiler.md explains the keys.
format: 1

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
  --define-macro -D: !seen {sets: define, takes: "[^\n]*", forms: [equals, next, joined, spaced], checked_late: true}
  --undefine-macro -U: !seen {sets: undefine, takes: .*, forms: [equals, next, joined, spaced], checked_late: true}
  --include-path -I: {sets: include_path, takes: .*, forms: [equals, next, joined, spaced]}
  --pre-include -include: {sets: pre_include, takes: .+}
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
  --use_fast_math -use_fast_math:
    {sets: fast_math, implies: [--ftz=true, --prec-div=false, --prec-sqrt=false], macros: [__USE_FAST_MATH__]}
  --relocatable-device-code -rdc: {sets: relocatable, takes: true|false}
  --device-c -dc: relocatable
  --device-w -dw: {sets: relocatable, to: false}
  --dlink-time-opt -dlto: {sets: link_time_ir, implies: [-dc]}
  --device-debug -G: {sets: line_info, macros: [__CUDACC_DEBUG__]}
  --generate-line-info -lineinfo: line_info
  --no-cache -no-cache: {sets: cache, to: false}
  --disable-warnings -w: {sets: warnings, to: false}
  --diag-suppress -diag-suppress: {sets: suppress_diagnostics, takes: "[0-9a-z_,]+"}
  --diag-warn -diag-warn: {sets: warn_diagnostics, takes: "[0-9a-z_,]+"}
  --diag-error -diag-error: {sets: error_diagnostics, takes: "[0-9a-z_,]+"}
  --display-error-number -err-no: diagnostic_numbers
  --no-display-error-number -no-err-no: {sets: diagnostic_numbers, to: false}
  --brief-diagnostics -brief-diag: {sets: brief_diagnostics, takes: true|false}
  --time -time: {sets: time_file, takes: .+}
  --fdevice-time-trace -fdevice-time-trace: {sets: time_trace_file, takes: .+}
  --optix-ir -optix-ir: unsupported
  --extensible-whole-program -ewp: {sets: no_effect, macros: [__CUDACC_EWP__]}
  --minimal -minimal: {sets: no_effect, macros: [__CUDACC_RTC_MINIMAL__]}
  --device-float128 -device-float128: {sets: no_effect, least_architecture: 100}
  --dopt -dopt: {sets: no_effect, takes: "on"}
  --Ofast-compile -Ofc: {sets: no_effect, takes: 0|min|mid|max}
  --maxrregcount -maxrregcount --split-compile -split-compile: {sets: no_effect, takes: "-?[0-9]+"}
  --jump-table-density -jtd: {sets: no_effect, takes: "10[01]|[0-9]?[0-9]"}
  --optimization-info -opt-info: {sets: no_effect, takes: inline}
  --ptxas-options -Xptxas:
    sets: no_effect
    checked_late: true
    takes: "([ ,]*--?(O[0-4]|v|verbose|w|g|e|dlcm|dscm|flcm|fmad|Werror|lineinfo|maxrregcount|opt-level|register-usage-level|\
      (warn|def|force|allow|suppress|disable|generate|preserve|return)-[a-z-]+)([= ][a-z0-9]+)?)+"
  --frandom-seed -frandom-seed --create-pch -create-pch --use-pch -use-pch --pch-dir -pch-dir: {sets: no_effect, takes: .+}
  ? --modify-stack-limit -modify-stack-limit --device-stack-protector -device-stack-protector --pch-verbose -pch-verbose
    --pch-messages -pch-messages --instantiate-templates-in-pch -instantiate-templates-in-pch
  : {sets: no_effect, takes: true|false}
  ? --extra-device-vectorization -extra-device-vectorization --gen-opt-lto -gen-opt-lto --pch -pch
    --fdevice-syntax-only -fdevice-syntax-only
  : no_effect
conflicts: !seen
  - [-dc, -dw]
  - [-dlto, -rdc=false]
  - [-dlto, -dw]
  - [-ewp, -rdc=true]
  - [-ewp, -dc]

macros: !seen
  [__CUDACC__, __CUDACC_RTC__, __CUDA_ARCH__=$NUMBER0, __CUDA_ARCH_LIST__=$NUMBER0, __CUDACC_VER_MAJOR__=13,
   __CUDACC_VER_MINOR__=0, __CUDACC_VER_BUILD__=88, __CUDA_API_VER_MAJOR__=13, __CUDA_API_VER_MINOR__=0,
   CUDART_VERSION=13000, __NVCC_DIAG_PRAGMA_SUPPORT__, __cpp_exceptions=199711L]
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
  cuda_pipeline.h: pipeline.h
  cuComplex.h: complex.h
  mma.h: mma.h
  cooperative_groups.h: cooperative_groups.h
  cooperative_groups/memcpy_async.h: collectives.h
  cooperative_groups/reduce.h: collectives.h
  cooperative_groups/scan.h: collectives.h
assembly: !documented {prefix: ""}

log_style: !seen edg
default_program_name: !documented default_program
warnings: !seen [no-everything, macro-redefined, division-by-zero, shift-count-overflow, return-stack-address]
diagnostic_numbers: !seen
  177: [unused-variable, unused-label]
  550: [unused-but-set-variable]
  940: [return-type]
  1105: ["#warnings"]
  1444: [deprecated-declarations]

language: !seen [is_lenient_like_edg, int128_needs_option, clamps_shifts, exports_static_names, defines_extern_variables]
includes: !seen [searches_working_folder, searches_program_folder]
program: !seen [lowers_static_names]
