// rocBLAS's own types for 16-bit and complex numbers, and the two of HIP's that
// it needs.

#include <stdint.h>

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#else
typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
#endif

#ifdef ROCM_USE_FLOAT16
typedef _Float16 rocblas_half;
#else
typedef struct rocblas_half {
  uint16_t data;
} rocblas_half;
#endif

#if defined(__cplusplus) && defined(__HIPCC__)
#include <hip/hip_bfloat16.h>
typedef hip_bfloat16 rocblas_bfloat16;
#else
typedef struct {
  uint16_t data;
} rocblas_bfloat16;
#endif

#if defined(ROCM_MATHLIBS_API_USE_HIP_COMPLEX)
#include <hip/hip_complex.h>
typedef hipFloatComplex rocblas_float_complex;
typedef hipDoubleComplex rocblas_double_complex;
#elif defined(__cplusplus) && defined(__HIPCC__)
#include <hip/hip_runtime.h>

#include <complex>
#include <ostream>

template <typename T>
class rocblas_complex_num {
  using Self = rocblas_complex_num;

 public:
  using value_type = T;

  rocblas_complex_num() = default;
  __host__ __device__ constexpr rocblas_complex_num(T real, T imaginary = 0)
      : x(real), y(imaginary) {}
  __host__ __device__ constexpr rocblas_complex_num(const std::complex<T>& z)
      : x(z.real()), y(z.imag()) {}
  template <typename U>
  __host__ __device__ explicit constexpr rocblas_complex_num(
      const rocblas_complex_num<U>& z)
      : x(z.real()), y(z.imag()) {}
  __host__ __device__ constexpr operator std::complex<T>() const {
    return {x, y};
  }
  __host__ __device__ constexpr explicit operator bool() const {
    return x != 0 || y != 0;
  }

  __host__ __device__ constexpr T real() const { return x; }
  __host__ __device__ constexpr T imag() const { return y; }
  __host__ __device__ void real(T value) { x = value; }
  __host__ __device__ void imag(T value) { y = value; }

  __host__ __device__ constexpr Self operator+() const { return *this; }
  __host__ __device__ constexpr Self operator-() const { return {-x, -y}; }
  __host__ __device__ Self& operator+=(Self z) { return *this = *this + z; }
  __host__ __device__ Self& operator-=(Self z) { return *this = *this - z; }
  __host__ __device__ Self& operator*=(Self z) { return *this = *this * z; }
  __host__ __device__ Self& operator/=(Self z) { return *this = *this / z; }

  __host__ __device__ friend constexpr Self operator+(Self a, Self b) {
    return {a.x + b.x, a.y + b.y};
  }
  __host__ __device__ friend constexpr Self operator-(Self a, Self b) {
    return {a.x - b.x, a.y - b.y};
  }
  __host__ __device__ friend constexpr Self operator*(Self a, Self b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
  }
  // Both are scaled first, so that the divisor's square does not overflow.
  __host__ __device__ friend Self operator/(Self a, Self b) {
    const T scale = asum(b);
    const Self unit(b.x / scale, b.y / scale);
    const T norm = unit.x * unit.x + unit.y * unit.y;
    const Self product = Self(a.x / scale, a.y / scale) * Self(unit.x, -unit.y);
    return {product.x / norm, product.y / norm};
  }
  __host__ __device__ friend constexpr bool operator==(Self a, Self b) {
    return a.x == b.x && a.y == b.y;
  }
  __host__ __device__ friend constexpr bool operator!=(Self a, Self b) {
    return !(a == b);
  }
  __host__ __device__ friend constexpr T asum(Self z) {
    return (z.x < 0 ? -z.x : z.x) + (z.y < 0 ? -z.y : z.y);
  }
  friend std::ostream& operator<<(std::ostream& stream, Self z) {
    return stream << std::complex<T>(z);
  }

 private:
  T x, y;
};

namespace std {
template <typename T>
__host__ __device__ constexpr T real(const rocblas_complex_num<T>& z) {
  return z.real();
}
template <typename T>
__host__ __device__ constexpr T imag(const rocblas_complex_num<T>& z) {
  return z.imag();
}
template <typename T>
__host__ __device__ constexpr rocblas_complex_num<T> conj(
    const rocblas_complex_num<T>& z) {
  return {z.real(), -z.imag()};
}
template <typename T>
__host__ __device__ constexpr T norm(const rocblas_complex_num<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <typename T>
__host__ __device__ T abs(const rocblas_complex_num<T>& z) {
  return ::hypot(z.real(), z.imag());
}
}  // namespace std

typedef rocblas_complex_num<float> rocblas_float_complex;
typedef rocblas_complex_num<double> rocblas_double_complex;
#else
typedef struct {
  float x, y;
} rocblas_float_complex;
typedef struct {
  double x, y;
} rocblas_double_complex;
#endif
