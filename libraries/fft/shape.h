// What a plan transforms, and where its elements lie.
#ifndef GPURTC_LIBRARIES_FFT_SHAPE_H_
#define GPURTC_LIBRARIES_FFT_SHAPE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "backends/operand.h"

namespace gpurtc::fft {

enum class Precision : uint8_t { kHalf, kBfloat16, kSingle, kDouble };
enum class Kind : uint8_t { kComplex, kRealToComplex, kComplexToReal };
enum class Direction : uint8_t { kForward, kInverse };
enum class Side : uint8_t { kInput, kOutput };

// A number for each axis. The first three are the transform's, from the
// innermost outwards, and the last is the batch's.
using PerAxis = std::array<int64_t, 4>;
inline constexpr int kBatchAxis = 3;

// Where a batch's input or output lies. Strides count elements, and are not
// negative.
struct Layout {
  static Layout Dense(const PerAxis& counts, bool is_complex);

  int numbers_per_element() const { return is_complex ? 2 : 1; }
  int64_t elements() const {
    return counts[0] * counts[1] * counts[2] * counts[3];
  }

  PerAxis counts{};
  PerAxis strides{};
  bool is_complex = false;
};

struct Shape {
  // The complex side of a real transform holds only half of the innermost axis.
  Layout Dense(Side side) const;
  Layout LayoutOf(Side side, bool in_place) const;
  ElementType NumberType() const;
  // What the elements take without gaps.
  uint64_t BytesOf(const Layout& layout) const {
    return layout.elements() * layout.numbers_per_element() *
           SizeOf(NumberType());
  }
  Operand OperandOf(Side side, const Layout& layout, const void* address) const;

  Precision precision = Precision::kSingle;
  Kind kind = Kind::kComplex;
  PerAxis lengths = {1, 1, 1, 1};
  // The input's and the output's, in the advanced layout.
  std::optional<std::array<PerAxis, 2>> strides;
  double scale = 1;  // Of each result.
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_SHAPE_H_
