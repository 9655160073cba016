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
