// The loops between narrow types and those of the arithmetic. A product of
// halves spends a good part of its time here.
#include <cstring>

#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

template <typename From, typename To>
[[gnu::always_inline]] inline void ConvertAs(const void* from, void* to,
                                             int64_t count) {
  for (int64_t i = 0; i < count; ++i)
    static_cast<To*>(to)[i] = Convert<To>(static_cast<const From*>(from)[i]);
}

constexpr int Pair(ElementType from, ElementType to) {
  return static_cast<int>(from) << 8 | static_cast<int>(to);
}

// Returns false for a pair of types that is not common.
__attribute__((target_clones("arch=x86-64-v3", "default"))) bool ConvertQuickly(
    int pair, const void* from, void* to, int64_t count) {
  switch (pair) {
    using enum ElementType;
    case Pair(kHalf, kFloat):
      ConvertAs<_Float16, float>(from, to, count);
      return true;
    case Pair(kFloat, kHalf):
      ConvertAs<float, _Float16>(from, to, count);
      return true;
    case Pair(kBfloat16, kFloat):
      ConvertAs<Bfloat16, float>(from, to, count);
      return true;
    case Pair(kFloat, kBfloat16):
      ConvertAs<float, Bfloat16>(from, to, count);
      return true;
    case Pair(kInt8, kFloat):
      ConvertAs<int8_t, float>(from, to, count);
      return true;
    case Pair(kInt8, kDouble):
      ConvertAs<int8_t, double>(from, to, count);
      return true;
    case Pair(kE4M3, kFloat):
      ConvertAs<E4M3, float>(from, to, count);
      return true;
    case Pair(kE5M2, kFloat):
      ConvertAs<E5M2, float>(from, to, count);
      return true;
    case Pair(kE4M3Fnuz, kFloat):
      ConvertAs<E4M3Fnuz, float>(from, to, count);
      return true;
    case Pair(kE5M2Fnuz, kFloat):
      ConvertAs<E5M2Fnuz, float>(from, to, count);
      return true;
    default:
      return false;
  }
}

}  // namespace

void ConvertRun(ElementType from_type, const void* from, ElementType to_type,
                void* to, int64_t count) {
  if (from_type == to_type) {
    std::memmove(to, from, count * SizeOf(to_type));
    return;
  }
  if (ConvertQuickly(Pair(from_type, to_type), from, to, count)) return;
  const Array source = {.address = const_cast<void*>(from), .type = from_type};
  const Array target = {.address = to, .type = to_type};
  for (int64_t i = 0; i < count; ++i)
    Store(target, Load<std::complex<double>>(source, i), i);
}

}  // namespace gpurtc::blas
