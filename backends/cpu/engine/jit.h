// Turns IR into machine code for this CPU, and loads it.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_JIT_H_
#define GPURTC_BACKENDS_CPU_ENGINE_JIT_H_

#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

using SymbolTable = absl::flat_hash_map<std::string, void*>;

// Not thread-safe. Code lives as long as the Jit that loaded it.
class Jit {
 public:
  static absl::StatusOr<std::unique_ptr<Jit>> Create();

  virtual ~Jit() = default;

  virtual llvm::TargetMachine& machine() = 0;

  // Sets the module's triple and data layout to this CPU's.
  virtual void Adopt(llvm::Module& module) = 0;

  // Returns the module's exported symbols. Its undefined ones come from
  // `imports`, or else from the C library for the calls that LLVM makes itself.
  virtual absl::StatusOr<SymbolTable> CompileAndLoad(
      llvm::Module& module, const SymbolTable& imports) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_JIT_H_
