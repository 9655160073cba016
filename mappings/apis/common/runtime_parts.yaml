# Parts of NVIDIA's runtime header that programs include by themselves. Its mirrors keep the names that have no prefix.
--- !documented
format: 1

header:
  wrappers:
    builtin_types.h: {guards: [GPURTC_BUILTIN_TYPES_H], stands_alone: true, appendix: &runtime common/current_runtime.h}
    channel_descriptor.h: {guards: [__CHANNEL_DESCRIPTOR_H__], stands_alone: true, appendix: *runtime}
    common_functions.h: {guards: [GPURTC_COMMON_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    device_atomic_functions.h: {guards: [GPURTC_DEVICE_ATOMIC_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    device_functions.h: {guards: [__DEVICE_FUNCTIONS_H__], stands_alone: true, appendix: *runtime}
    device_launch_parameters.h: {guards: [__DEVICE_LAUNCH_PARAMETERS_H__], stands_alone: true, appendix: *runtime}
    device_types.h: {guards: [GPURTC_DEVICE_TYPES_H], stands_alone: true, appendix: *runtime}
    driver_functions.h: {guards: [__DRIVER_FUNCTIONS_H__], stands_alone: true, appendix: *runtime}
    driver_types.h: {guards: [GPURTC_DRIVER_TYPES_H], stands_alone: true, appendix: *runtime}
    host_config.h: {guards: [GPURTC_HOST_CONFIG_H], stands_alone: true, appendix: *runtime}
    host_defines.h: {guards: [GPURTC_HOST_DEFINES_H], stands_alone: true, appendix: *runtime}
    math_functions.h: {guards: [GPURTC_MATH_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    surface_functions.h: {guards: [GPURTC_SURFACE_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    surface_indirect_functions.h:
      {guards: [GPURTC_SURFACE_INDIRECT_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    surface_types.h: {guards: [GPURTC_SURFACE_TYPES_H], stands_alone: true, appendix: *runtime}
    texture_fetch_functions.h: {guards: [GPURTC_TEXTURE_FETCH_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    texture_indirect_functions.h:
      {guards: [GPURTC_TEXTURE_INDIRECT_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    texture_types.h: {guards: [__TEXTURE_TYPES_H__], stands_alone: true, appendix: *runtime}
    vector_functions.h: {guards: [GPURTC_VECTOR_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    crt/common_functions.h: {guards: [GPURTC_CRT_COMMON_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    crt/device_functions.h: {guards: [GPURTC_CRT_DEVICE_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    crt/host_config.h: {guards: [GPURTC_CRT_HOST_CONFIG_H], stands_alone: true, appendix: *runtime}
    crt/host_defines.h: {guards: [GPURTC_CRT_HOST_DEFINES_H], stands_alone: true, appendix: *runtime}
    crt/math_functions.h: {guards: [GPURTC_CRT_MATH_FUNCTIONS_H], stands_alone: true, appendix: *runtime}
    # Thrust 1 includes it and uses none of it. It lacks the calculator's functions.
    cuda_occupancy.h: {guards: [__GPURTC_CUDA_OCCUPANCY_H], stands_alone: true, appendix: common/toolkit_occupancy.h}
