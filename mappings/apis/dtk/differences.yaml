# How each of Hygon's DTKs differs from the ROCm that it is built from.
# Notes on DTK say that the plain hipDeviceProp_t is still HIP 5's struct, which lacks
# sharedMemPerBlockOptin. Here it is the newer one.
--- !seen
format: 1
files: [libgalaxyhip.so.5, libgalaxyhip.so, libamdhip64.so]
# To ROCm these names mean HIP 4 and 5, whose numbers and layouts are others.
ambiguous_files: [libamdhip64.so.4, libamdhip64.so.5]

macros:
  hipGetDeviceProperties: hipGetDeviceProperties_v2

# ROCm's R0600 symbols stay, for programs that look them up in libamdhip64.so.
functions:
  hipGetDeviceProperties_v2(hipDeviceProp_tR0600* properties, int device):
    DeviceGetProperties(properties, &hipDeviceProp_tR0600_layout, device)
