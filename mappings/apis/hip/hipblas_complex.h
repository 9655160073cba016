// hipBLAS 2's own complex types, unless a program asks for HIP's.

#ifdef ROCM_MATHLIBS_API_USE_HIP_COMPLEX
#include <hip/hip_complex.h>
typedef hipFloatComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
#else
#ifdef __cplusplus
#define GPURTC_COMPLEX(name, T)                              \
  struct name {                                              \
    name() = default;                                        \
    name(T real, T imaginary = 0) : x(real), y(imaginary) {} \
    T real() const { return x; }                             \
    T imag() const { return y; }                             \
    void real(T value) { x = value; }                        \
    void imag(T value) { y = value; }                        \
                                                             \
   private:                                                  \
    T x, y;                                                  \
  }
#else
#define GPURTC_COMPLEX(name, T) \
  typedef struct name {         \
    T x, y;                     \
  } name
#endif
GPURTC_COMPLEX(hipblasComplex, float);
GPURTC_COMPLEX(hipblasDoubleComplex, double);
#undef GPURTC_COMPLEX
#endif
