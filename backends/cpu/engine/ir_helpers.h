// Small IR queries and edits that both engines use.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_IR_HELPERS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_IR_HELPERS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "ir/analysis/calls.h"
#include "ir/source_lines.h"

namespace gpurtc::cpu {

inline constexpr Operation kThreadIds[] = {
    Operation::kThreadIdX, Operation::kThreadIdY, Operation::kThreadIdZ};

// The DeviceThreadState field that a position operation reads.
size_t StateOffsetOf(Operation operation);

std::vector<llvm::CallInst*> CallsTo(llvm::Module& module, Operation operation);

// Replaces each call by what `replacement` builds just before it.
void ReplaceCalls(
    llvm::Module& module, Operation operation,
    absl::FunctionRef<llvm::Value*(llvm::IRBuilderBase&, llvm::CallInst&)>
        replacement);

// Calls `symbol`, declaring it if need be.
llvm::CallInst* CallSymbol(llvm::IRBuilderBase& builder,
                           std::string_view symbol, llvm::Type* result,
                           const std::vector<llvm::Value*>& arguments = {});

// The same for a call that LLVM may not duplicate, nor move between branches.
llvm::CallInst* CallConvergent(llvm::IRBuilderBase& builder,
                               std::string_view symbol, llvm::Type* result,
                               const std::vector<llvm::Value*>& arguments = {});

// The same for a call whose result is fixed for the life of a thread.
llvm::Value* ReadConstantOfThread(llvm::IRBuilderBase& builder,
                                  std::string_view symbol, llvm::Type* type);

// Calls `operation`, with the types that its table gives.
llvm::CallInst* CallOperation(llvm::IRBuilderBase& builder, Operation operation,
                              const std::vector<llvm::Value*>& arguments = {});

// The same for a position operation, whose calls LLVM may move and merge.
llvm::Value* ReadPosition(llvm::IRBuilderBase& builder, Operation operation);

llvm::Value* LoadStateField(llvm::IRBuilderBase& builder, llvm::Value* state,
                            size_t offset, llvm::Type* type);

// The address that a load, store or atomic accesses, or null.
llvm::Value* AccessedAddress(llvm::Instruction& instruction);
llvm::Type* AccessedType(const llvm::Instruction& instruction);

// Whether another thread may be communicating through this access.
bool IsVolatileOrAtomicAccess(const llvm::Instruction& instruction);

// Whether no thread writes it.
bool IsConstantVariable(const llvm::GlobalVariable& variable);

// Whether it loads from such a variable, or a kernel argument.
bool IsConstantLoad(const llvm::Instruction& instruction);

// The bytes that its local variables of fixed size take.
uint64_t FixedStackSize(const llvm::Function& function);

// The innermost line of the program's own that it comes from, if known.
SourcePlace PlaceOf(const llvm::Instruction& instruction, SourceLines& lines);

// A snapshot, for edits during iteration.
std::vector<llvm::Instruction*> InstructionsOf(llvm::Function& function);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_IR_HELPERS_H_
