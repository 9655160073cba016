# What every generation of NVIDIA's runtime has, and its mirrors are not known to.
--- !documented
format: 1
extends: [common/runtime_clusters.yaml, common/runtime_entry_points.yaml]
name: cudart
api: cuda
profile: cuda
archive: libcudart_static.a

# Parts of NVIDIA's header that programs include by themselves.
header:
  wrappers:
    builtin_types.h: [GPURTC_BUILTIN_TYPES_H]
    channel_descriptor.h: [__CHANNEL_DESCRIPTOR_H__]
    device_functions.h: [__DEVICE_FUNCTIONS_H__]
    device_launch_parameters.h: [__DEVICE_LAUNCH_PARAMETERS_H__]
    driver_functions.h: [__DRIVER_FUNCTIONS_H__]
    driver_types.h: [GPURTC_DRIVER_TYPES_H]
    library_types.h: [__LIBRARY_TYPES_H__]
    texture_types.h: [__TEXTURE_TYPES_H__]
    vector_functions.h: [__VECTOR_FUNCTIONS_H__]

conversions: {driver_file: '"libcuda.so.1"'}

functions:
  # What the host code of NVIDIA's nvcc calls. A kernel's handle is its host address.
  __cudaGetKernel(const void** kernel, const void* address): !seen ReportAddress
  __cudaLaunchKernel: !seen
    takes: const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size, cudaStream_t stream
    calls: LaunchGrid(kernel, &grid.x, &block.x, shared_size, stream, arguments, 0)
  # Managed variables were bound as they were registered.
  __cudaInitModule(void** unit): !seen {calls: "ReportValue(&result, 1)", returns: int}
