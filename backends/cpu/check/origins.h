// Builds the code that computes the origins of values (see hooks.h).
//
// Bytes are followed exactly where code only moves them: casts, shifts, masks
// and elements. Arithmetic gives its result the greater of its operands'
// origins as integers, which keeps each byte a valid origin.
#ifndef GPURTC_BACKENDS_CPU_CHECK_ORIGINS_H_
#define GPURTC_BACKENDS_CPU_CHECK_ORIGINS_H_

#include <cstdint>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu::check {

// An integer with the origins of the bytes from `offset`.
struct OriginPart {
  uint64_t offset;
  llvm::Value* bytes;
};

// Those of a value have a part for each scalar in it.
using Origins = llvm::SmallVector<OriginPart, 4>;

class OriginBuilder {
 public:
  // It emits code wherever `builder` then stands.
  OriginBuilder(llvm::IRBuilder<>& builder, const llvm::DataLayout& layout)
      : builder_(builder), layout_(layout) {}

  // A value that has not been given any has zeros.
  Origins Of(llvm::Value& value) const;
  void Set(llvm::Value& value, Origins origins);

  // Zeros, for a value of `type`.
  Origins None(llvm::Type& type) const;
  // Zeros, for `size` bytes in parts of up to 8.
  Origins Words(uint64_t size) const;

  // Of a result that depends on nothing but the instruction's operands.
  Origins Compute(llvm::Instruction& instruction);
  // The parts of `shape`, taken from the bytes of `from` that start at
  // `offset`.
  Origins Slice(const Origins& from, uint64_t offset, Origins shape);
  // Makes all of `origins` depend on all of `other`.
  Origins Mix(Origins origins, const Origins& other);
  // As many bytes as `type` has, which are 0 only if all of `origins` are.
  llvm::Value* Fold(const Origins& origins, llvm::Type& type);

 private:
  llvm::Value* Either(llvm::Value* a, llvm::Value* b);
  llvm::Value* Resize(llvm::Value* bytes, llvm::Type& type);
  llvm::Value* ElementOf(llvm::Value* value, size_t index);
  Origins Select(llvm::SelectInst& choice);
  Origins MoveElements(llvm::Instruction& instruction);
  llvm::Value* Binary(llvm::BinaryOperator& operation, llvm::Value* left,
                      llvm::Value* right);
  Origins Arithmetic(llvm::Instruction& instruction);

  llvm::IRBuilder<>& builder_;
  const llvm::DataLayout& layout_;
  llvm::DenseMap<llvm::Value*, Origins> known_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_ORIGINS_H_
