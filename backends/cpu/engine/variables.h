#ifndef GPURTC_BACKENDS_CPU_ENGINE_VARIABLES_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VARIABLES_H_

#include <span>

#include "absl/status/status.h"
#include "backends/cpu/engine/jit.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "support/fenced_memory.h"

namespace gpurtc::cpu {

// The one copy of a module's variables, which all its kernels import.
class Variables {
 public:
  // Adds each variable's address to `symbols`. At least `gap` bytes follow
  // each.
  absl::Status Allocate(llvm::Module& module, SymbolTable& symbols,
                        uint64_t gap);

  // Writes the initial values, which may name anything in `symbols`.
  static absl::Status Initialize(const llvm::Module& module,
                                 const SymbolTable& symbols);

  // Turns definitions into imports. Constants keep their values for folding.
  static void Import(llvm::Module& module);

  std::span<const std::byte> constant_memory() const {
    return {constants_.begin(), constants_.size()};
  }

 private:
  FencedMemory constants_;
  FencedMemory others_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VARIABLES_H_
