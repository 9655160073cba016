// What NVRTC has and CUDA's other compilers, Clang among them, do not.

// See rtc/frontend/rules/attributes.h.
#undef __host__
#undef __device__
#undef __shared__
#define __host__ __attribute__((gpurtc_host))
#define __device__ __attribute__((gpurtc_device))
#define __shared__ __attribute__((gpurtc_shared))

#undef __ATOMIC_RELAXED
#undef __ATOMIC_CONSUME
#undef __ATOMIC_ACQUIRE
#undef __ATOMIC_RELEASE
#undef __ATOMIC_ACQ_REL
#undef __ATOMIC_SEQ_CST
#undef __COUNTER__

// Later C++, which Clang offers in every standard.
#undef __cpp_deleted_function
#undef __cpp_named_character_escapes
#undef __cpp_pack_indexing
#undef __cpp_placeholder_variables
#undef __cpp_static_call_operator
#undef __cpp_trivial_relocatability
#undef __cpp_variadic_friend

#undef __has_builtin
#define __has_builtin(name) __GPURTC_IS_SET(__GPURTC_HAS_##name)

#ifdef __GPURTC_MOVE_FORWARD
#define __NV_BUILTIN_MOVE_FORWARD 1
#endif
#ifdef __GPURTC_INITIALIZER_LIST
#define __NV_BUILTIN_INITIALIZER_LIST 1
#endif

#ifndef NDEBUG
#undef assert
#define assert(condition) \
  ((condition)            \
       ? (void)0          \
       : __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

#define __noinline__ __noinline__
#define __CUDACC_VER__ "Use __CUDACC_VER_MAJOR__ and __CUDACC_VER_MINOR__."
#define __THROW
#define CUDART_CB
#define CUDARTAPI
#define __cudart_builtin__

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

#ifndef __CUDACC_RTC_MINIMAL__
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid, cudaUUID_t;
typedef struct cudaArray* cudaArray_t;

enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap
};
enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat
};
enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};
struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
// clang-format off
typedef enum cudaDataType_t {
  CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_C_32F, CUDA_C_64F,
  CUDA_C_16F, CUDA_C_8I, CUDA_R_8U, CUDA_C_8U, CUDA_R_32I, CUDA_C_32I,
  CUDA_R_32U, CUDA_C_32U, CUDA_R_16BF, CUDA_C_16BF, CUDA_R_4I, CUDA_C_4I,
  CUDA_R_4U, CUDA_C_4U, CUDA_R_16I, CUDA_C_16I, CUDA_R_16U, CUDA_C_16U,
  CUDA_R_64I, CUDA_C_64I, CUDA_R_64U, CUDA_C_64U, CUDA_R_8F_E4M3,
  CUDA_R_8F_E5M2, CUDA_R_8F_UE8M0, CUDA_R_6F_E2M3, CUDA_R_6F_E3M2,
  CUDA_R_4F_E2M1
} cudaDataType;
// clang-format on
typedef enum libraryPropertyType_t {
  MAJOR_VERSION,
  MINOR_VERSION,
  PATCH_LEVEL
} libraryPropertyType;
#endif

#define NV_IF_TARGET(question, ...) \
  __GPURTC_IF_TARGET(question, __VA_ARGS__, , )
#define NV_IF_ELSE_TARGET(question, yes, no) \
  __GPURTC_IF_TARGET(question, yes, no, )
#define NV_DISPATCH_TARGET(...) \
  __GPURTC_FIRST_OF_16(__VA_ARGS__, , , , , , , , , )
#define _NV_TARGET_DISPATCH NV_DISPATCH_TARGET
#if __CUDA_ARCH__ >= 520
#define __GPURTC_HOLDS_NV_PROVIDES_SM_52 1
#endif
#if __CUDA_ARCH__ >= 530
#define __GPURTC_HOLDS_NV_PROVIDES_SM_53 1
#endif
#if __CUDA_ARCH__ >= 600
#define __GPURTC_HOLDS_NV_PROVIDES_SM_60 1
#endif
#if __CUDA_ARCH__ >= 610
#define __GPURTC_HOLDS_NV_PROVIDES_SM_61 1
#endif
#if __CUDA_ARCH__ >= 620
#define __GPURTC_HOLDS_NV_PROVIDES_SM_62 1
#endif
#if __CUDA_ARCH__ >= 700
#define __GPURTC_HOLDS_NV_PROVIDES_SM_70 1
#endif
#if __CUDA_ARCH__ >= 720
#define __GPURTC_HOLDS_NV_PROVIDES_SM_72 1
#endif
#if __CUDA_ARCH__ >= 750
#define __GPURTC_HOLDS_NV_PROVIDES_SM_75 1
#endif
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
#ifdef __CUDA_ARCH_FEAT_SM101_ALL
#define __GPURTC_HOLDS_NV_HAS_FEATURE_SM_101a 1
#endif
#define NV_HAS_FEATURE_SM_90a NV_HAS_FEATURE_SM_90a
