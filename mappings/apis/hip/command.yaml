# hipcc of ROCm 6.3.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1
extends: common/clang_options.yaml
commands:
  hipcc: [.hip, .cu, .cpp, .cc, .cxx]
  clang++: [.hip]
languages: [hip]
profile: rocm

# Build systems search these two for the vendor's words.
version: !seen |
  HIP version: 6.3.42134
  clang version 22.0.0, as gpurtc drives it
banner: !seen |
  Found HIP installation: $SDK, version 6.3.42134
  Device code: -target-cpu $NAME (simulated)

prefix: hip
runtime_header: hip/hip_runtime.h
includes_runtime_header: false
default_runtime: shared
runtimes: {shared: [-lamdhip64, -lpthread]}
per_thread_macro: HIP_API_PER_THREAD_DEFAULT_STREAM
per_thread_suffix: _spt

macros: !seen [__HIP__, __HIPCC__, __HIP_PLATFORM_AMD__]
# Clang reads the SDK's hip_version.h before any source.
version_macros: !seen [HIP_VERSION_MAJOR=6, HIP_VERSION_MINOR=3]
device_macros: !seen
  [__HIP_DEVICE_COMPILE__, __AMDGCN__, __AMDGPU__, __$NAME__, '__amdgcn_processor__="$NAME"',
   '__amdgcn_target_id__="$NAME$SWITCHES"']

# These became errors after the vendor's Clang 18.
clang_arguments:
  [-Wno-missing-template-arg-list-after-template-kw, -Wno-strict-primary-template-shadow,
   -Wno-invalid-specialization, -Wno-extraneous-template-head]

header_libraries:
  rocPRIM: {headers: [rocprim/*], advice: "Install it with `apt install librocprim-dev`, or name a copy with -I."}
  hipCUB: {headers: [hipcub/*], advice: Name a copy of it and of rocPRIM with -I.}
  rocThrust: {headers: [thrust/*], advice: Name a copy of it and of rocPRIM with -I.}

value_forms: [equals, next]
options:
  --amdgpu-target: {sets: more_architectures, takes: .*, split: commas}
  --rocm-path --hip-path --hip-device-lib-path --rocm-device-lib-path -mcode-object-version:
    {sets: no_effect, takes: .*}
  ? --hip-link -munsafe-fp-atomics -mno-unsafe-fp-atomics -mcumode -mno-cumode --offload-compress
    -fhip-new-launch-api -fgpu-sanitize -fno-gpu-sanitize
  : no_effect
  -mwavefrontsize64: {sets: warp_size, to: 64}
  -mno-wavefrontsize64: {sets: warp_size, to: 0}
  -fgpu-default-stream: {sets: default_stream, takes: legacy|per-thread}
