// Turns PTX's integer addresses back into pointers.
//
// A local or constant address is the generic one, and a shared address is its
// low half. Only that half is relied on, since code may keep any of the three
// in 32 bits.
#ifndef GPURTC_IR_PTX_POINTERS_H_
#define GPURTC_IR_PTX_POINTERS_H_

#include "ir/ptx/syntax.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class DominatorTree;
}  // namespace llvm

namespace gpurtc::ptx {

// From a generic address to one in `space`, both as i64.
llvm::Value* AddressIn(llvm::IRBuilder<>& builder, Space space,
                       llvm::Value* generic);

// A generic address in `space` as an i64, or null if there is none. All other
// addresses in the space lie within 32 bits of it.
llvm::Value* AnchorAddress(llvm::IRBuilder<>& builder, Space space);

// As an i64. Only the low half of `address` counts.
llvm::Value* DistanceFrom(llvm::IRBuilder<>& builder, llvm::Value* anchor,
                          llvm::Value* address);

// From an i64 address in `space` to a generic pointer. This may be a
// placeholder, which RecoverPointers replaces.
llvm::Value* PointerTo(llvm::IRBuilder<>& builder, Space space,
                       llvm::Value* address);

// Where an address is one pointer plus numbers, makes it a getelementptr of
// that pointer. Engines can then tell shared memory from global, and keep local
// arrays in registers.
void RecoverPointers(llvm::Function& function,
                     const llvm::DominatorTree& dominators);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_POINTERS_H_
