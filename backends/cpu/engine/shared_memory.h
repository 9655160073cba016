// Where __shared__ variables lie in a block's shared memory.
//
// While code is optimised they stay separate undefined variables, which alias
// analysis can tell apart. One layout serves a whole module, since a function
// behind a pointer is shared by its kernels.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SHARED_MEMORY_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SHARED_MEMORY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

struct SharedVariable {
  std::string name;
  uint64_t offset;
  std::optional<uint64_t> size;  // None for dynamic memory.
};

// Gives each shared variable an offset, with at least `gap` bytes on either
// side. Returns them in order, with dynamic memory last.
std::vector<SharedVariable> LayOutSharedMemory(llvm::Module& module,
                                               uint64_t gap = 0);

// The type that a shared variable had before it was laid out. It is kept only
// for a structure.
llvm::Type* DeclaredTypeOf(const llvm::GlobalVariable& variable);

// Whether `address` certainly points into shared memory.
bool IsSharedAddress(const llvm::Value& address);

// Replaces the shared variables and the argument buffer by addresses from the
// DeviceThreadState that `state` yields at the top of each function.
void BindBlockMemory(
    llvm::Module& module,
    absl::FunctionRef<llvm::Value*(llvm::IRBuilderBase&)> state);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SHARED_MEMORY_H_
