// hipBLAS's own types for 16-bit numbers, unless a program asks for HIP's.

#include <stdint.h>

#if defined(__cplusplus) && defined(HIPBLAS_USE_HIP_HALF)
#include <hip/hip_fp16.h>
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif

#if defined(HIPBLAS_USE_HIP_BFLOAT16)
#include <hip/hip_bfloat16.h>
typedef hip_bfloat16 hipblasBfloat16;
#else
typedef struct hipblasBfloat16 {
  uint16_t data;
#if defined(__cplusplus) && defined(HIPBLAS_BFLOAT16_CLASS)
  hipblasBfloat16() = default;
  explicit hipblasBfloat16(float value) {
    uint32_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    data = uint16_t(value != value ? bits >> 16 | 0x40
                                   : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
  operator float() const {
    const uint32_t bits = uint32_t(data) << 16;
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
  }
  explicit operator bool() const { return float(*this) != 0; }
  hipblasBfloat16& operator+=(const hipblasBfloat16& other) {
    return *this = hipblasBfloat16(float(*this) + float(other));
  }
  static float bfloat16_to_float(hipblasBfloat16 value) { return value; }
  static hipblasBfloat16 float_to_bfloat16(float value) {
    return hipblasBfloat16(value);
  }
#endif
} hipblasBfloat16;
#endif

#ifdef __clang__
#define HIPBLAS_CLANG_STATIC static
#else
#define HIPBLAS_CLANG_STATIC
#endif
