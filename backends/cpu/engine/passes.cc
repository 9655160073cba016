#include "backends/cpu/engine/passes.h"

#include "llvm/IR/Verifier.h"
#include "llvm/Support/raw_ostream.h"
#include "support/error.h"

namespace gpurtc::cpu {

absl::Status Verify(const llvm::Module& module) {
  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  if (!llvm::verifyModule(module, &stream)) return absl::OkStatus();
  return MakeError(ErrorKind::kInternal, "Malformed IR: %s", complaint);
}

}  // namespace gpurtc::cpu
