# The runtime of CUDA 12.9.
--- !seen
format: 1
extends: [common/runtime_cuda12.yaml, cuda/runtime_extras.yaml, cuda12/runtime_declarations.yaml]
files: [libcudart.so.12, libcudart.so]
symbol_versions:
  libcudart.so.12:
    [__cudaGetKernel, __cudaInitModule, __cudaLaunchKernel, __cudaLaunchKernel_ptsz, __cudaRegisterHostVar,
     __cudaRegisterUnifiedTable]
public_symbols: {since_13: ~}
