// What NVRTC has and CUDA's other compilers, Clang among them, do not.

// See rtc/frontend/leniency.h.
#undef __host__
#undef __device__
#undef __shared__
#define __host__ __attribute__((gpurtc_host))
#define __device__ __attribute__((gpurtc_device))
#define __shared__ __attribute__((gpurtc_shared))

#undef __COUNTER__
#undef __has_builtin
#define __has_builtin(name) __GPURTC_IS_SET(__GPURTC_HAS_##name)

#ifdef __GPURTC_MOVE_FORWARD
#define __NV_BUILTIN_MOVE_FORWARD 1
#endif
#ifdef __GPURTC_INITIALIZER_LIST
#define __NV_BUILTIN_INITIALIZER_LIST 1
#endif

// A toolkit's headers for what is predeclared must add nothing.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_ATOMIC_FUNCTIONS_H__
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_TYPES_H__
#define __DRIVER_TYPES_H__
#define __HOST_CONFIG_H__
#define __HOST_DEFINES_H__
#define __LIBRARY_TYPES_H__
#define __MATH_FUNCTIONS_H__
#define __SM_30_INTRINSICS_H__
#define __SM_32_INTRINSICS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_35_INTRINSICS_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__
#define __SURFACE_TYPES_H__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__
#define __TEXTURE_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
#define __VECTOR_TYPES_H__
#define __NV_TARGET_H
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END

// CCCL needs these from them.
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaAccessProperty {
  cudaAccessPropertyNormal,
  cudaAccessPropertyStreaming,
  cudaAccessPropertyPersisting
};

#define NV_IF_TARGET(question, ...) \
  __GPURTC_IF_TARGET(question, __VA_ARGS__, , )
#define NV_IF_ELSE_TARGET(question, yes, no) \
  __GPURTC_IF_TARGET(question, yes, no, )
#define NV_DISPATCH_TARGET(...) \
  __GPURTC_FIRST_OF_16(__VA_ARGS__, , , , , , , , , )
#define _NV_TARGET_DISPATCH NV_DISPATCH_TARGET
#if __CUDA_ARCH__ >= 800
#define __GPURTC_HOLDS_NV_PROVIDES_SM_80 1
#endif
#if __CUDA_ARCH__ >= 860
#define __GPURTC_HOLDS_NV_PROVIDES_SM_86 1
#endif
#if __CUDA_ARCH__ >= 870
#define __GPURTC_HOLDS_NV_PROVIDES_SM_87 1
#endif
#if __CUDA_ARCH__ >= 890
#define __GPURTC_HOLDS_NV_PROVIDES_SM_89 1
#endif
#if __CUDA_ARCH__ >= 900
#define __GPURTC_HOLDS_NV_PROVIDES_SM_90 1
#endif
#if __CUDA_ARCH__ >= 1000
#define __GPURTC_HOLDS_NV_PROVIDES_SM_100 1
#endif
#if __CUDA_ARCH__ >= 1010
#define __GPURTC_HOLDS_NV_PROVIDES_SM_101 1
#endif
#if __CUDA_ARCH__ >= 1030
#define __GPURTC_HOLDS_NV_PROVIDES_SM_103 1
#endif
#if __CUDA_ARCH__ >= 1100
#define __GPURTC_HOLDS_NV_PROVIDES_SM_110 1
#endif
#if __CUDA_ARCH__ >= 1200
#define __GPURTC_HOLDS_NV_PROVIDES_SM_120 1
#endif
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define __GPURTC_HOLDS_NV_HAS_FEATURE_SM_90a 1
#endif
#ifdef __CUDA_ARCH_FEAT_SM100_ALL
#define __GPURTC_HOLDS_NV_HAS_FEATURE_SM_100a 1
#endif
#define NV_HAS_FEATURE_SM_90a NV_HAS_FEATURE_SM_90a
