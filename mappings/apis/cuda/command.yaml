# nvcc 13.0.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1
extends: common/nvcc_options.yaml
commands: {nvcc: [.cu]}
languages: [cu]
profile: cuda
binary_suffix: .cubin

# Build systems search these two for the vendor's words.
version: !seen |
  nvcc: NVIDIA (R) Cuda compiler driver, as gpurtc imitates it
  Cuda compilation tools, release 13.0, V13.0.88
banner: !seen |
  #$ TOP=$SDK
  #$ PATH=$PATH
  #$ INCLUDES="-I$SDK/include"
  #$ LIBRARIES=-L$SDK/lib
  #$ TARGET=-arch compute_$NUMBER

default_architecture: sm_75
architecture_names:
  all: [sm_75, sm_80, sm_86, sm_87, sm_88, sm_89, sm_90, sm_100, sm_103, sm_110, sm_120, sm_121]
  all-major: [sm_75, sm_80, sm_90, sm_100, sm_110, sm_120]

prefix: cuda
runtime_header: cuda_runtime.h
default_runtime: static
runtimes: {static: [-lcudadevrt, -lcudart_static, -lrt, -lpthread, -ldl], shared: [-lcudart, -lpthread], none: []}
per_thread_macro: CUDA_API_PER_THREAD_DEFAULT_STREAM

macros: !seen [__NVCC__, __CUDACC__, __NVCC_DIAG_PRAGMA_SUPPORT__, "__CUDA_ARCH_LIST__=$NUMBER0,..."]
version_macros: !seen
  [__CUDACC_VER_MAJOR__=13, __CUDACC_VER_MINOR__=0, __CUDACC_VER_BUILD__=88, __CUDA_API_VER_MAJOR__=13,
   __CUDA_API_VER_MINOR__=0]
device_macros: [__CUDA_ARCH__=$NUMBER0]

header_libraries: !seen
  CCCL (Thrust, CUB and libcu++):
    headers: [thrust/*, cub/*, cuda/*, nv/*]
    advice: >-
      Install it with `pip install nvidia-cuda-cccl`, with `conda install -c conda-forge cccl`, or with
      `apt install libthrust-dev libcu++-dev`, or name a copy with -I.
    marker: thrust/version.h
    conda_folders: [include/cccl, targets/*/include/cccl, include, targets/*/include]
    python_folders: [nvidia/cu13/include/cccl, cuda/cccl/headers/include, nvidia/cuda_cccl/include]

value_forms: [equals, next]
options:
  --cubin -cubin: {sets: phase, to: binary}
  --ptx -ptx: {sets: phase, to: ptx}
  --list-gpu-arch -arch-ls: {sets: phase, to: virtual_architectures}
  --list-gpu-code -code-ls: {sets: phase, to: real_architectures}
  --gpu-architecture -arch: {sets: architecture, takes: .*}
  --gpu-code -code: {sets: code, takes: .*, split: commas}
  --generate-code -gencode: {sets: generate_code, takes: .*}
  --cudart -cudart: {sets: runtime, takes: static|shared|none}
  ? --extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda --extended_lambda
  : {sets: clang_flag, to: -D__CUDACC_EXTENDED_LAMBDA__}
  --expt-relaxed-constexpr -expt-relaxed-constexpr: {sets: clang_flag, to: -D__CUDACC_RELAXED_CONSTEXPR__}
  ? --ptxas-options -Xptxas --nvlink-options -Xnvlink -Xfatbin -Xcudafe --cudadevrt -cudadevrt --entries -e
    --static-global-template-stub -static-global-template-stub
    --device-entity-has-hidden-visibility -device-entity-has-hidden-visibility
  : {sets: no_effect, takes: .*}
  --cuda -cuda --optix-ir -optix-ir --ltoir -ltoir: unsupported
