// Small operations on whole LLVM modules.
#ifndef GPURTC_IR_MODULE_TOOLS_H_
#define GPURTC_IR_MODULE_TOOLS_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace llvm {
class CallInst;
class Function;
class GlobalValue;
class LLVMContext;
class Module;
}  // namespace llvm

namespace gpurtc {

// A context whose errors are appended to `errors`; LLVM's default is to exit.
std::unique_ptr<llvm::LLVMContext> MakeContext(std::string& errors);

std::string WriteBitcode(const llvm::Module& module);

// Fails with kInvalidImage if the bitcode is malformed, or uses an operation
// with a wrong type.
absl::StatusOr<std::unique_ptr<llvm::Module>> ReadBitcode(
    std::string_view bitcode, llvm::LLVMContext& context);

bool IsKernel(const llvm::GlobalValue& value);

// The direct calls of `function`, which the caller may then change.
std::vector<llvm::CallInst*> CallsOf(llvm::Function& function);

// `roots` and all that their code and initialisers refer to, in a fixed order.
std::vector<const llvm::GlobalValue*> Reachable(
    std::vector<const llvm::GlobalValue*> roots);

// What is declared, and neither LLVM nor a backend supplies.
std::vector<std::string> UndefinedSymbolsOf(const llvm::Module& module);

// Erases the calls of notes, which only the checker reads.
void DropNotes(llvm::Module& module);

// Erases whatever no externally visible definition reaches.
void DropUnused(llvm::Module& module);

// Copies from a library's bitcode the definitions that `module` lacks, and
// reads no others. They become internal, and are passed to `on_linked`.
absl::Status LinkNeeded(llvm::Module& module, std::string_view library,
                        absl::FunctionRef<void(llvm::Function&)> on_linked);

}  // namespace gpurtc

#endif  // GPURTC_IR_MODULE_TOOLS_H_
