// What the readers of inline assembly share, whatever its language.
#ifndef GPURTC_IR_ASM_STATEMENTS_H_
#define GPURTC_IR_ASM_STATEMENTS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

namespace gpurtc {

bool IsAssembly(const llvm::Instruction& instruction);
bool HasAssembly(const llvm::Function& function);
const llvm::InlineAsm& AssemblyOf(const llvm::CallBase& call);

bool IsImmediate(const llvm::InlineAsm::ConstraintInfo& constraint);
llvm::ArrayRef<llvm::Type*> ResultTypes(llvm::Type* const& type);

// "%0"
std::string OperandName(size_t index);
// Undoes LLVM's escapes, so that operands have those names again. An immediate
// is written out, since it may be part of an expression or an opcode.
std::string SourceTextOf(const llvm::CallBase& call);

// If the statement clobbers memory, makes the compiler read memory again.
void KeepMemoryClobber(const llvm::CallBase& call, llvm::IRBuilder<>& builder);

// Inlines the functions that have assembly, since a carry or a register may
// pass from one's to another's, and removes dead code. Returns whether any
// assembly is left.
bool ExposeAssembly(llvm::Module& module);

// Calls `translate` for each statement, after those that come before it, and
// then erases it. `translate` replaces the statement's uses. `builder` starts,
// and must finish, at the end of a block that has no terminator. The error
// quotes the statement.
absl::Status ReplaceAssembly(
    llvm::Function& function, llvm::IRBuilder<>& builder,
    absl::FunctionRef<absl::Status(llvm::CallInst&)> translate);

}  // namespace gpurtc

#endif  // GPURTC_IR_ASM_STATEMENTS_H_
