#include "libraries/fft/shape.h"

namespace gpurtc::fft {

Layout Layout::Dense(const PerAxis& counts, bool is_complex) {
  const int64_t plane = counts[0] * counts[1];
  return {counts, {1, counts[0], plane, plane * counts[2]}, is_complex};
}

Layout Shape::Dense(Side side) const {
  const bool is_real = kind == (side == Side::kInput ? Kind::kRealToComplex
                                                     : Kind::kComplexToReal);
  PerAxis counts = lengths;
  if (kind != Kind::kComplex && !is_real) counts[0] = counts[0] / 2 + 1;
  return Layout::Dense(counts, !is_real);
}

Layout Shape::LayoutOf(Side side, bool in_place) const {
  Layout layout = Dense(side);
  if (strides) {
    layout.strides = (*strides)[static_cast<size_t>(side)];
  } else if (in_place && !layout.is_complex) {
    // Each real row is padded to the size of a complex one.
    PerAxis padded = lengths;
    padded[0] = 2 * (lengths[0] / 2 + 1);
    layout.strides = Layout::Dense(padded, false).strides;
  }
  return layout;
}

ElementType Shape::NumberType() const {
  switch (precision) {
    case Precision::kHalf:
      return ElementType::kHalf;
    case Precision::kBfloat16:
      return ElementType::kBfloat16;
    case Precision::kSingle:
      return ElementType::kFloat;
    case Precision::kDouble:
      return ElementType::kDouble;
  }
  __builtin_unreachable();
}

Operand Shape::OperandOf(Side side, const Layout& layout,
                         const void* address) const {
  const bool is_input = side == Side::kInput;
  Operand operand = {.name = is_input ? "idata" : "odata",
                     .address = address,
                     .access = is_input ? Operand::kRead : Operand::kWrite,
                     .type = NumberType(),
                     .length = layout.numbers_per_element()};
  if (layout.is_complex && SizeOf(operand.type) > 2) {
    operand.type = precision == Precision::kSingle
                       ? ElementType::kComplexFloat
                       : ElementType::kComplexDouble;
    operand.length = 1;
  }
  const int64_t unit = operand.length;
  size_t used = 0;
  for (size_t axis = 0; axis < layout.counts.size(); ++axis) {
    const Operand::Axis next = {layout.counts[axis],
                                layout.strides[axis] * unit};
    if (next.count == 1) continue;
    if (used == 0 && next.stride == operand.length) {
      operand.length *= next.count;
    } else {
      operand.axes[used++] = next;
    }
  }
  return operand;
}

}  // namespace gpurtc::fft
