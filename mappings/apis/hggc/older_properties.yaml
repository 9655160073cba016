# The device properties of the runtime API v2, under the symbol that programs built for it import
# from libhggc_wrapper.so.
--- !assumed
format: 1
extends: [common/runtime_properties12.yaml]
rename: {^cudaDeviceProp$: __cudaOlderDeviceProp}

functions:
  cudaGetDeviceProperties_v2(__cudaOlderDeviceProp* properties, int device): !seen
    calls: DeviceGetProperties(properties, &__cudaOlderDeviceProp_layout, device)
    declared: false
