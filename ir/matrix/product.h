// Calls of Operation::kMatrixMultiply, and what all ways of lowering one need.
#ifndef GPURTC_IR_MATRIX_PRODUCT_H_
#define GPURTC_IR_MATRIX_PRODUCT_H_

#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "ir/matrix/form.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::matrix {

// One thread's part of a matrix, as integers of Operand::register_bits().
using Registers = llvm::SmallVector<llvm::Value*, 8>;

struct Inputs {
  // A's registers, then B's and C's.
  static Inputs Split(const Form& form, llvm::ArrayRef<llvm::Value*> all);
  Registers Joined() const;

  Registers a;
  Registers b;
  Registers c;
};

// The form in a call's first arguments. Empty if they do not make one.
std::optional<Form> FormOf(const llvm::CallBase& call);

// The constants that FormOf reads.
llvm::SmallVector<llvm::Value*, 8> FormArguments(llvm::IRBuilderBase& builder,
                                                 const Form& form);

// Calls the operation, and returns D.
Registers EmitProduct(llvm::IRBuilderBase& builder, const Form& form,
                      const Inputs& inputs);

// Replaces each product whose form is `chosen` with what `lower` builds in its
// place. That returns D.
void LowerProducts(llvm::Module& module,
                   absl::FunctionRef<bool(const Form&)> chosen,
                   absl::FunctionRef<Registers(llvm::IRBuilderBase&,
                                               const Form&, const Inputs&)>
                       lower);

// Pairs of a bit's position in one number and its position in another.
using BitMoves = std::vector<std::pair<unsigned, unsigned>>;

// Builds that other number from the i32 `source`. The rest of its bits are 0.
llvm::Value* MoveBits(llvm::IRBuilderBase& builder, llvm::Value* source,
                      const BitMoves& moves);

}  // namespace gpurtc::matrix

#endif  // GPURTC_IR_MATRIX_PRODUCT_H_
