# The runtime of CUDA 13.0.
--- !documented
format: 1
extends: [common/runtime_cuda13.yaml, cuda/runtime_extras.yaml, cuda/runtime13_declarations.yaml]
files: !seen [libcudart.so.13, libcudart.so]
symbol_versions: !seen
  libcudart.so.13:
    [__cudaGetKernel, __cudaGetProcAddress, __cudaInitModule, __cudaLaunchKernel, __cudaLaunchKernel_ptsz,
     __cudaRegisterHostVar, __cudaRegisterUnifiedTable]

result:
  codes: !seen
    InvalidValue: [1, invalid_value, launch_bound_exceeded, invalid_launch, too_many_threads]
    InvalidConfiguration: 9

# What library_types.h has for cuBLAS since 13.0.
enums:
  cudaEmulationStrategy:
    tag: cudaEmulationStrategy_t
    prefix: CUDA_EMULATION_STRATEGY_
    values: {DEFAULT: 0, PERFORMANT: 1, EAGER: 2}
  cudaEmulationMantissaControl:
    tag: cudaEmulationMantissaControl_t
    prefix: CUDA_EMULATION_MANTISSA_CONTROL_
    values: {DYNAMIC: 0, FIXED: 1}
  cudaEmulationSpecialValuesSupport:
    tag: cudaEmulationSpecialValuesSupport_t
    prefix: CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_
    values: {DEFAULT: 0xFFFF, NONE: 0, INFINITY: 1, NAN: 2}

types:
  cudaEmulationStrategy_t: enum cudaEmulationStrategy_t
  cudaEmulationMantissaControl_t: enum cudaEmulationMantissaControl_t
  cudaEmulationSpecialValuesSupport_t: enum cudaEmulationSpecialValuesSupport_t

structs:
  cudaLaunchAttributeValue:
    replacing: {sharedMemCarveout: [unsigned sharedMemCarveout, unsigned nvlinkUtilCentricScheduling]}
