# What every generation of NVIDIA's driver has, and its mirrors are not known to.
format: 1
extends: !documented [common/driver_tensor_maps.yaml]
name: cuda
api: cuda
profile: cuda
files: !seen [libcuda.so.1, libcuda.so]
quirks: !seen {exact_argument_buffer: true}

functions:
  # The runtime cannot do without the table whose id starts so. NVIDIA's NVRTC asks for another, and goes on.
  cuGetExportTable(const void** table, const CUuuid* id): !seen >
    RefuseCaller(__builtin_return_address(0), id && __builtin_memcmp(id, "\x6b\xd5\xfb\x6c", 4) ? NULL :
    "libcudart.so* libcudart-*: is NVIDIA's runtime, which runs only on NVIDIA's driver. Build the program
    with CUDA 12 or 13 or with gpurtc's nvcc, and start it with `gpurtc run`.\n"
    "libcublas* libcufft.so* libcufft-* libcurand*: is NVIDIA's copy, which runs only on NVIDIA's driver. Build the
    program with CUDA 12 or 13, and start it with `gpurtc run`, which gives it gpurtc's copy.\n"
    "libcudnn* libcudss* libcufft* libcufile* libcusolver* libcusparse* libcutensor* libnccl* libnpp* libnvblas*
    libnvinfer* libnvjpeg*: is one of NVIDIA's libraries, which run only on NVIDIA's driver and cannot be relinked.
    Replace its calls with host code, with cuBLAS, cuFFT or cuRAND, or with kernels that are built from source.\n"
    "*: holds NVIDIA's runtime, which runs only on NVIDIA's driver. Link it with `-cudart shared` or build it
    with gpurtc's nvcc; in Python, use the driver API.")
