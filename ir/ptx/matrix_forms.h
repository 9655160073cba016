// Which shapes and types each family of matrix instructions has, and their
// layouts.
#ifndef GPURTC_IR_PTX_MATRIX_FORMS_H_
#define GPURTC_IR_PTX_MATRIX_FORMS_H_

#include <optional>

#include "ir/matrix/form.h"
#include "ir/ptx/opcode.h"

namespace gpurtc::ptx {

// The bases of TIX's opcodes, as its dialect respells them.
inline constexpr std::string_view kFirstTensorCell = "tix tc01";
inline constexpr std::string_view kSecondTensorCell = "tix tc02";

struct MatrixShape {
  // Zero unless the opcode has a shape.
  static MatrixShape Of(const Opcode& opcode);

  unsigned m = 0;
  unsigned n = 0;
  unsigned k = 0;
};

// The form of a sparse product has A with its zeros put back.
bool IsSparse(const Opcode& opcode);

// An H100 lays out a wide product of wmma as the transpose of a tall one. The
// form then has B as its first factor.
bool IsTransposed(const Opcode& opcode);

// Empty if there is no such instruction.
std::optional<matrix::Form> FormOfProduct(const Opcode& opcode);

// The matrix that a wmma.load or wmma.store moves. Empty if there is none.
std::optional<matrix::Operand> FragmentOf(const Opcode& opcode);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_MATRIX_FORMS_H_
