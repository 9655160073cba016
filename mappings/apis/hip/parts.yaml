# Parts of AMD's runtime header that programs include by themselves, and its small headers for profilers.
--- !documented
format: 1

header:
  wrappers:
    hip/channel_descriptor.h: [HIP_INCLUDE_HIP_CHANNEL_DESCRIPTOR_H]
    hip/device_functions.h: [HIP_INCLUDE_HIP_DEVICE_FUNCTIONS_H]
    hip/driver_types.h: [HIP_INCLUDE_HIP_DRIVER_TYPES_H]
    hip/hip_common.h: [HIP_INCLUDE_HIP_HIP_COMMON_H]
    hip/hip_deprecated.h: [HIP_INCLUDE_HIP_HIP_DEPRECATED_H]
    hip/hip_texture_types.h: [HIP_INCLUDE_HIP_HIP_TEXTURE_TYPES_H]
    hip/hip_vector_types.h: [HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H]
    hip/library_types.h: [HIP_INCLUDE_HIP_LIBRARY_TYPES_H]
    hip/math_functions.h: [HIP_INCLUDE_HIP_MATH_FUNCTIONS_H]
    hip/surface_types.h: [HIP_INCLUDE_HIP_SURFACE_TYPES_H]
    hip/texture_types.h: [HIP_INCLUDE_HIP_TEXTURE_TYPES_H]
    hip/amd_detail/amd_channel_descriptor.h: [GPURTC_HIP_AMD_CHANNEL_DESCRIPTOR_H]
    hip/amd_detail/amd_device_functions.h: [GPURTC_HIP_AMD_DEVICE_FUNCTIONS_H]
    hip/amd_detail/amd_hip_atomic.h: [GPURTC_HIP_AMD_HIP_ATOMIC_H]
    hip/amd_detail/amd_hip_common.h: [GPURTC_HIP_AMD_HIP_COMMON_H]
    hip/amd_detail/amd_hip_runtime.h: [GPURTC_HIP_AMD_HIP_RUNTIME_H]
    hip/amd_detail/amd_hip_unsafe_atomics.h: [GPURTC_HIP_AMD_HIP_UNSAFE_ATOMICS_H]
    hip/amd_detail/amd_hip_vector_types.h: [GPURTC_HIP_AMD_HIP_VECTOR_TYPES_H]
    hip/amd_detail/amd_math_functions.h: [GPURTC_HIP_AMD_MATH_FUNCTIONS_H]
    hip/amd_detail/amd_surface_functions.h: [GPURTC_HIP_AMD_SURFACE_FUNCTIONS_H]
    hip/amd_detail/amd_warp_functions.h: [GPURTC_HIP_AMD_WARP_FUNCTIONS_H]
    hip/amd_detail/amd_warp_sync_functions.h: [GPURTC_HIP_AMD_WARP_SYNC_FUNCTIONS_H]
    hip/amd_detail/device_library_decls.h: [GPURTC_HIP_DEVICE_LIBRARY_DECLS_H]
    hip/amd_detail/hip_ldg.h: [GPURTC_HIP_HIP_LDG_H]
    hip/amd_detail/host_defines.h: [GPURTC_HIP_HOST_DEFINES_H]
    hip/amd_detail/amd_hip_bf16.h: {guards: [GPURTC_AMD_HIP_BF16_H], includes: [hip/hip_bf16.h]}
    hip/amd_detail/amd_hip_bfloat16.h: {guards: [GPURTC_AMD_HIP_BFLOAT16_H], includes: [hip/hip_bfloat16.h]}
    hip/amd_detail/amd_hip_complex.h: {guards: [GPURTC_AMD_HIP_COMPLEX_H], includes: [hip/hip_complex.h]}
    hip/amd_detail/amd_hip_cooperative_groups.h:
      {guards: [GPURTC_AMD_HIP_COOPERATIVE_GROUPS_H], includes: [hip/hip_cooperative_groups.h]}
    hip/amd_detail/amd_hip_fp16.h: {guards: [GPURTC_AMD_HIP_FP16_H], includes: [hip/hip_fp16.h]}
    hip/amd_detail/amd_hip_fp8.h: {guards: [GPURTC_AMD_HIP_FP8_H], includes: [hip/hip_fp8.h]}
    hip/amd_detail/amd_hip_math_constants.h:
      {guards: [GPURTC_AMD_HIP_MATH_CONSTANTS_H], includes: [hip/hip_math_constants.h]}
    hip/hip_profile.h: {guards: [HIP_INCLUDE_HIP_HIP_PROFILE_H], stands_alone: true, appendix: hip/markers.h}
    roctracer/roctx.h: {guards: [ROCTX_H_], stands_alone: true, appendix: hip/annotations.h}
    rocprofiler-sdk-roctx/roctx.h: {guards: [GPURTC_SDK_ROCTX_H], stands_alone: true, includes: [roctracer/roctx.h]}
    roctx.h: {guards: [GPURTC_ROCTX_H], stands_alone: true, includes: [roctracer/roctx.h]}
