#ifndef GPURTC_BACKENDS_CPU_ENGINE_MODULE_COMPILER_H_
#define GPURTC_BACKENDS_CPU_ENGINE_MODULE_COMPILER_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/engine/machine_code.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "ir/image.h"

namespace gpurtc::cpu {

struct VectorCode {
  std::unique_ptr<KernelCode> code;
  // As in MachineCode.
  ExclusivePointers assumed_exclusive = 0;
  std::vector<TrustedPointer> trusted;
};

// Holds an image's IR and variables, and compiles its kernels for either
// engine. Not thread-safe, and to be called under RunGuarded. Code lives as
// long as this object.
class ModuleCompiler {
 public:
  static absl::StatusOr<std::unique_ptr<ModuleCompiler>> Create(
      const Image& image, WarpModel warps, EngineChoice engine,
      const check::Request* checks);

  virtual ~ModuleCompiler() = default;

  virtual absl::StatusOr<void*> AddressOf(
      const VariableInfo& variable) const = 0;

  // Why none of its kernels may use the vector engine, or null.
  virtual const char* WhyFibersAreNeeded() const = 0;

  virtual absl::StatusOr<std::unique_ptr<KernelCode>> CompileForFibers(
      const KernelInfo& kernel) = 0;

  // Fails with kNotSupported if the kernel needs the reference engine.
  virtual absl::StatusOr<VectorCode> CompileForVectors(
      const KernelInfo& kernel, const Variant& variant,
      bool trusts_arguments) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_MODULE_COMPILER_H_
