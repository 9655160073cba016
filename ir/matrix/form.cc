#include "ir/matrix/form.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_format.h"

namespace gpurtc::matrix {
namespace {

using enum codes::element;

constexpr unsigned kThreadMask = (1 << kFirstValueBit) - 1;
// The narrowest warp of any device.
constexpr unsigned kLeastLaneBits = 5;

Bits DecodeBits(uint64_t layout, unsigned from, unsigned to) {
  Bits bits;
  for (; from < to && (layout >> from & 15) != 0; from += 4)
    bits.push_back((layout >> from & 15) - codes::t0);
  return bits;
}

uint64_t EncodeBits(const Bits& bits) {
  uint64_t code = 0;
  for (size_t i = 0; i < bits.size(); ++i)
    code |= uint64_t{bits[i] + codes::t0} << 4 * i;
  return code;
}

// Whether no bit is used twice, and each register is full.
bool IsWellFormed(const Operand& operand) {
  const size_t count =
      operand.rows.size() + operand.columns.size() + operand.batches.size();
  return static_cast<size_t>(std::popcount(operand.used())) == count &&
         operand.used() >> kFirstValueBit == operand.values() - 1 &&
         operand.registers() != 0;
}

bool IsBitwise(Element element) {
  return element == and_bits || element == xor_bits;
}

bool CanBeSummed(Element factor, Element sum) {
  if (IsInteger(factor)) return sum == s32 && factor != s32;
  return factor == f64 ? sum == f64 : sum == f32 || sum == f16 || sum == bf16;
}

bool TypesAgree(const Form& form) {
  const Element a = form.a.element, b = form.b.element;
  return CanBeSummed(a, form.c.element) && CanBeSummed(a, form.d.element) &&
         CanBeSummed(b, form.d.element) &&
         (a == b || (!IsBitwise(a) && !IsBitwise(b))) &&
         (!form.saturates || form.d.element == s32);
}

// Whether each warp of a wider group needs only whole registers of `factor`.
bool SplitsByRegisters(const Bits& in_sums, const Bits& in_factor,
                       const Operand& factor) {
  for (size_t i = 0; i < in_sums.size(); ++i) {
    if (in_sums[i] >= kLeastLaneBits && in_sums[i] < kFirstValueBit &&
        in_factor[i] >= kFirstValueBit &&
        1u << (in_factor[i] - kFirstValueBit) < factor.per_register())
      return false;
  }
  return true;
}

bool ShapesAgree(const Form& form) {
  const auto& [d, a, b, c, saturates] = form;
  const unsigned threads = form.threads();
  return threads >= 1 << kLeastLaneBits &&
         (d.used() & kThreadMask) == threads - 1 &&
         ((a.used() | b.used()) & kThreadMask) < threads &&
         a.rows.size() == d.rows.size() && b.rows.size() == d.columns.size() &&
         a.columns.size() == b.columns.size() &&
         a.batches.size() == d.batches.size() &&
         b.batches.size() == d.batches.size() &&
         std::min(d.rows.size(), d.columns.size()) >= 2 &&
         SplitsByRegisters(d.rows, a.rows, a) &&
         SplitsByRegisters(d.columns, b.rows, b) &&
         SplitsByRegisters(d.batches, a.batches, a) &&
         SplitsByRegisters(d.batches, b.batches, b);
}

}  // namespace

unsigned Spread(unsigned coordinate, const Bits& bits) {
  unsigned index = 0;
  for (size_t i = 0; i < bits.size(); ++i)
    index |= (coordinate >> i & 1) << bits[i];
  return index;
}

unsigned Collect(unsigned index, const Bits& bits) {
  unsigned coordinate = 0;
  for (size_t i = 0; i < bits.size(); ++i)
    coordinate |= (index >> bits[i] & 1) << i;
  return coordinate;
}

unsigned BitsOf(Element element) {
  switch (element) {
    case f64:
      return 64;
    case f16:
    case bf16:
      return 16;
    case e4m3:
    case e5m2:
    case e4m3_fnuz:
    case e5m2_fnuz:
    case s8:
    case u8:
      return 8;
    case s4:
    case u4:
      return 4;
    default:
      return 32;
  }
}

bool IsInteger(Element element) {
  return element >= s32 && element <= xor_bits;
}

Operand Operand::Decode(Element element, uint64_t layout) {
  return {
      .element = element,
      .rows = DecodeBits(layout, 0, codes::columns_shift),
      .columns = DecodeBits(layout, codes::columns_shift, codes::batches_shift),
      .batches = DecodeBits(layout, codes::batches_shift, 64)};
}

uint64_t Operand::layout() const {
  return EncodeBits(rows) | EncodeBits(columns) << codes::columns_shift |
         EncodeBits(batches) << codes::batches_shift;
}

unsigned Operand::used() const {
  return Spread(~0u, rows) | Spread(~0u, columns) | Spread(~0u, batches);
}

unsigned Operand::values() const {
  return 1 << std::bit_width(used() >> kFirstValueBit);
}

unsigned Operand::register_bits() const {
  return std::max(BitsOf(element), 32u);
}

std::optional<Form> Form::Decode(const Code& code) {
  std::array<Element, 4> elements;
  for (size_t i = 0; i < elements.size(); ++i) {
    const unsigned number =
        code[0] >> i * codes::element_field & ((1 << codes::element_field) - 1);
    if (number >= element_count) return std::nullopt;
    elements[i] = static_cast<Element>(number);
  }
  Form form = {.d = Operand::Decode(elements[0], code[3]),
               .a = Operand::Decode(elements[1], code[1]),
               .b = Operand::Decode(elements[2], code[2]),
               .c = Operand::Decode(elements[3], code[3]),
               .saturates = code[0] >> codes::saturation_shift != 0};
  if (form.Encode() != code || !IsWellFormed(form.d) || !IsWellFormed(form.a) ||
      !IsWellFormed(form.b) || !IsWellFormed(form.c) || !TypesAgree(form) ||
      !ShapesAgree(form))
    return std::nullopt;
  return form;
}

Form::Code Form::Encode() const {
  using codes::element_field, codes::saturation_shift;
  const unsigned elements = __GPURTC_ELEMENTS(d.element, a.element, b.element,
                                              c.element, unsigned{saturates});
  return {elements, a.layout(), b.layout(), d.layout()};
}

std::string Form::Name() const {
  const Code code = Encode();
  return absl::StrFormat("%x_%x_%x_%x", code[0], code[1], code[2], code[3]);
}

unsigned Form::threads() const {
  return 1 << std::bit_width(d.used() & kThreadMask);
}

}  // namespace gpurtc::matrix
