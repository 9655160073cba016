// Single elements of any type.
#ifndef GPURTC_LIBRARIES_BLAS_SCALARS_H_
#define GPURTC_LIBRARIES_BLAS_SCALARS_H_

#include <bit>
#include <complex>
#include <cstdint>

#include "backends/operand.h"
#include "libraries/blas/float8.h"
#include "libraries/blas/problem.h"

namespace gpurtc::blas {

// A float's upper half.
struct Bfloat16 {
  // Rounds to the nearest, and to even on a tie.
  static Bfloat16 Nearest(float value) {
    const auto wide = std::bit_cast<uint32_t>(value);
    const uint32_t rounded = (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
    return {static_cast<uint16_t>(value != value ? 0x7fff : rounded)};
  }
  explicit operator float() const {
    return std::bit_cast<float>(uint32_t{bits} << 16);
  }

  uint16_t bits;
};

constexpr bool IsComplex(ElementType type) {
  return type == ElementType::kComplexFloat ||
         type == ElementType::kComplexDouble;
}

constexpr ElementType RealPartOf(ElementType type) {
  return type == ElementType::kComplexFloat    ? ElementType::kFloat
         : type == ElementType::kComplexDouble ? ElementType::kDouble
                                               : type;
}

// Calls `visit` with `address` as a pointer to that type.
template <typename Visitor>
decltype(auto) WithElements(ElementType type, void* address, Visitor visit) {
  switch (type) {
    case ElementType::kInt8:
      return visit(static_cast<int8_t*>(address));
    case ElementType::kInt32:
      return visit(static_cast<int32_t*>(address));
    case ElementType::kInt64:
    case ElementType::kAddress:
      return visit(static_cast<int64_t*>(address));
    case ElementType::kHalf:
      return visit(static_cast<_Float16*>(address));
    case ElementType::kBfloat16:
      return visit(static_cast<Bfloat16*>(address));
    case ElementType::kFloat:
      return visit(static_cast<float*>(address));
    case ElementType::kDouble:
      return visit(static_cast<double*>(address));
    case ElementType::kComplexFloat:
      return visit(static_cast<std::complex<float>*>(address));
    case ElementType::kComplexDouble:
      return visit(static_cast<std::complex<double>*>(address));
    case ElementType::kE4M3:
      return visit(static_cast<E4M3*>(address));
    case ElementType::kE5M2:
      return visit(static_cast<E5M2*>(address));
    case ElementType::kE4M3Fnuz:
      return visit(static_cast<E4M3Fnuz*>(address));
    case ElementType::kE5M2Fnuz:
      return visit(static_cast<E5M2Fnuz*>(address));
  }
  __builtin_unreachable();
}

template <typename T>
inline constexpr bool kIsComplex = false;
template <typename T>
inline constexpr bool kIsComplex<std::complex<T>> = true;

// A type that the compiler lacks, and that converts through float.
template <typename T>
concept NarrowFloat = requires { T::Nearest(0.0f); };

// A complex number loses its imaginary part as it becomes real, and an integer
// wraps.
template <typename To, typename From>
To Convert(From value) {
  if constexpr (std::is_same_v<To, From> ||
                (kIsComplex<To> && kIsComplex<From>)) {
    return To(value);
  } else if constexpr (kIsComplex<From>) {
    return Convert<To>(value.real());
  } else if constexpr (kIsComplex<To>) {
    return To(Convert<typename To::value_type>(value));
  } else if constexpr (NarrowFloat<From>) {
    return Convert<To>(static_cast<float>(value));
  } else if constexpr (NarrowFloat<To>) {
    return To::Nearest(static_cast<float>(value));
  } else if constexpr (std::is_integral_v<To>) {
    return static_cast<To>(static_cast<int64_t>(value));
  } else {
    return static_cast<To>(value);
  }
}

template <typename T>
T Load(const Array& array, int64_t index = 0) {
  return WithElements(array.type, array.address, [&](auto* elements) {
    return Convert<T>(elements[index]);
  });
}

template <typename T>
void Store(const Array& array, T value, int64_t index = 0) {
  WithElements(array.type, array.address, [&]<typename To>(To* elements) {
    elements[index] = Convert<To>(value);
  });
}

inline bool IsZero(const Array& scalar) {
  return Load<std::complex<double>>(scalar) == 0.0;
}

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_SCALARS_H_
