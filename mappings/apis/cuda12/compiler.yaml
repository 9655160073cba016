# NVRTC 12.9.
--- !seen
format: 1
extends: cuda/compiler.yaml

version_macros:
  [__CUDACC_VER_MAJOR__=12, __CUDACC_VER_MINOR__=9, __CUDACC_VER_BUILD__=86, __CUDA_API_VER_MAJOR__=12,
   __CUDA_API_VER_MINOR__=9, CUDART_VERSION=12090]
