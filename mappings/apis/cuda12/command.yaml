# nvcc 12.9.
--- !seen
format: 1
extends: cuda/command.yaml

version: |
  nvcc: NVIDIA (R) Cuda compiler driver, as gpurtc imitates it
  Cuda compilation tools, release 12.9, V12.9.86
version_macros:
  [__CUDACC_VER_MAJOR__=12, __CUDACC_VER_MINOR__=9, __CUDACC_VER_BUILD__=86, __CUDA_API_VER_MAJOR__=12,
   __CUDA_API_VER_MINOR__=9]

default_architecture: !documented sm_52
architecture_names: !documented
  all:
    [sm_50, sm_52, sm_53, sm_60, sm_61, sm_62, sm_70, sm_72, sm_75, sm_80, sm_86, sm_87, sm_89, sm_90, sm_100, sm_101,
     sm_103, sm_120, sm_121]
  all-major: [sm_50, sm_60, sm_70, sm_80, sm_90, sm_100, sm_120]
