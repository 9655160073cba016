// Turns IR into machine code for this CPU, and loads it.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_JIT_H_
#define GPURTC_BACKENDS_CPU_ENGINE_JIT_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/loaded_object.h"

namespace gpurtc::cpu {

// Not thread-safe. Code lives as long as the Jit that loaded it.
class Jit {
 public:
  // For this CPU, or the older instruction set that GPURTC_CPU names.
  static absl::StatusOr<std::unique_ptr<Jit>> Create();
  // `cpu` and `features` are LLVM's. The code may not run here.
  static absl::StatusOr<std::unique_ptr<Jit>> CreateFor(
      const std::string& cpu, const std::string& features);

  virtual ~Jit() = default;

  virtual llvm::TargetMachine& machine() = 0;

  // Sets the module's triple and data layout to this CPU's.
  virtual void Adopt(llvm::Module& module) = 0;

  // The CPU and features that code is generated for.
  virtual std::string Describe() const = 0;

  // Returns an object file.
  virtual absl::StatusOr<std::string> Compile(llvm::Module& module) = 0;

  // Returns the object's exported symbols. See LoadedObject::Load.
  virtual absl::StatusOr<SymbolTable> Load(const std::string& object,
                                           const SymbolTable& imports) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_JIT_H_
