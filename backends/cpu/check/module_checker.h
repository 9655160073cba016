// What a module keeps while its kernels are checked.
#ifndef GPURTC_BACKENDS_CPU_CHECK_MODULE_CHECKER_H_
#define GPURTC_BACKENDS_CPU_CHECK_MODULE_CHECKER_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/check/hooks.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/sites.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/engine/jit.h"
#include "backends/cpu/engine/machine_code.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/vector/packet_plan.h"

namespace gpurtc::cpu::check {

class ModuleChecker {
 public:
  // Left after each variable, so that its end is not the start of another.
  static constexpr uint64_t kGap = 64;

  // `symbols` has the addresses of the module's variables, and gets the hooks.
  ModuleChecker(Request request, WarpModel warps, const llvm::Module& module,
                std::vector<SharedVariable> shared_variables,
                SymbolTable& symbols);

  // As LowerForFibers.
  absl::StatusOr<uint64_t> Lower(llvm::Module& module,
                                 llvm::TargetMachine& machine,
                                 std::vector<SourcePlace>& places);

  // As cpu::Vectorize.
  absl::StatusOr<MachineCode> Vectorize(llvm::Module& module,
                                        const Variant& variant,
                                        llvm::TargetMachine& machine);

  // `code` was made from what one of those last left. The result may not
  // outlive this.
  std::unique_ptr<KernelCode> Check(const std::string& kernel,
                                    std::unique_ptr<KernelCode> code) const;

 private:
  const Request request_;
  const WarpModel warps_;
  std::vector<SharedVariable> shared_variables_;
  std::vector<std::shared_ptr<void>> variables_;
  Sites sites_;
  ArgumentUses last_uses_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_MODULE_CHECKER_H_
