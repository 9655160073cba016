// The constant arguments of Operation::kMatrixMultiply, decoded.
// device/prelude/matrix_forms.h explains them.
#ifndef GPURTC_IR_MATRIX_FORM_H_
#define GPURTC_IR_MATRIX_FORM_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "device/prelude/matrix_forms.h"

namespace gpurtc::matrix {

namespace codes = __gpurtc::matrices;
using Element = codes::element;

// An *index* has a thread's number in its low bits, and a value's from here up.
inline constexpr unsigned kFirstValueBit = codes::v0 - codes::t0;

// For each bit of a coordinate, lowest first, its position in an index.
using Bits = std::vector<unsigned>;

// The index with `coordinate` at those positions, and 0 elsewhere.
unsigned Spread(unsigned coordinate, const Bits& bits);
// The coordinate that an index has.
unsigned Collect(unsigned index, const Bits& bits);

unsigned BitsOf(Element element);
bool IsInteger(Element element);

// One of the four matrices.
struct Operand {
  static Operand Decode(Element element, uint64_t layout);
  uint64_t layout() const;

  // The positions that the layout uses, as a mask.
  unsigned used() const;
  unsigned values() const;  // Of one thread.
  unsigned register_bits() const;
  unsigned per_register() const { return register_bits() / BitsOf(element); }
  unsigned registers() const { return values() / per_register(); }

  Element element;
  Bits rows;
  Bits columns;
  Bits batches;
};

struct Form {
  using Code = std::array<uint64_t, 4>;

  // Empty unless it describes a product that can be computed.
  static std::optional<Form> Decode(const Code& code);
  Code Encode() const;
  // Differs between any two forms.
  std::string Name() const;

  // How many share one product.
  unsigned threads() const;

  Operand d;
  Operand a;
  Operand b;
  Operand c;
  bool saturates = false;
};

}  // namespace gpurtc::matrix

#endif  // GPURTC_IR_MATRIX_FORM_H_
