# The runtime of CUDA 13.0.
--- !documented
format: 1
extends: [common/runtime_cuda13.yaml, cuda/runtime_extras.yaml]
files: !seen [libcudart.so.13, libcudart.so]
symbol_versions: !seen
  libcudart.so.13:
    [__cudaGetKernel, __cudaGetProcAddress, __cudaInitModule, __cudaLaunchKernel, __cudaLaunchKernel_ptsz,
     __cudaRegisterHostVar, __cudaRegisterUnifiedTable]

result:
  codes: !seen
    InvalidValue: [1, invalid_value, launch_bound_exceeded, invalid_launch, too_many_threads]
    InvalidConfiguration: 9
