// The arithmetic of a matrix product, on scalars or vectors alike. Sums are
// kept in float, double or i32, and take their terms in the order of K.
#ifndef GPURTC_IR_MATRIX_ARITHMETIC_H_
#define GPURTC_IR_MATRIX_ARITHMETIC_H_

#include "ir/matrix/form.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::matrix {

llvm::Type* SumType(llvm::LLVMContext& context, const Form& form);

// Converts to the sums' type an element in the low bits of an integer.
llvm::Value* Widen(llvm::IRBuilderBase& builder, Element element,
                   llvm::Value* bits);

// What a sum starts as, given its widened element of C.
llvm::Value* StartSum(const Form& form, llvm::Value* addend);

llvm::Value* AddProduct(llvm::IRBuilderBase& builder, const Form& form,
                        llvm::Value* a, llvm::Value* b, llvm::Value* sum);

// The element of D, as an integer of its size.
llvm::Value* FinishSum(llvm::IRBuilderBase& builder, const Form& form,
                       llvm::Value* sum, llvm::Value* addend);

}  // namespace gpurtc::matrix

#endif  // GPURTC_IR_MATRIX_ARITHMETIC_H_
