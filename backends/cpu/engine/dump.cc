#include "backends/cpu/engine/dump.h"

#include <atomic>
#include <cstdlib>

#include "absl/functional/function_ref.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

constexpr char kVariable[] = "GPURTC_DUMP";

void WriteFile(const llvm::Module& module, const std::string& suffix,
               absl::FunctionRef<void(llvm::raw_ostream&)> write) {
  constexpr size_t kLongestName = 100;
  static std::atomic<int> files = 0;
  if (!DumpIsOn()) return;
  const std::string path =
      absl::StrFormat("%s/%03d-%s.%s", std::getenv(kVariable), files++,
                      module.getName().take_front(kLongestName).str(), suffix);
  std::error_code error;
  llvm::raw_fd_ostream file(path, error);
  if (!error) {
    write(file);
    file.close();
    error = file.error();
    file.clear_error();
  }
  if (error)
    Log(LogLevel::kWarn, "GPURTC_DUMP: cannot write %s: %s.", path,
        error.message());
}

}  // namespace

bool DumpIsOn() {
  const char* folder = std::getenv(kVariable);
  return folder != nullptr && *folder != '\0';
}

void Dump(const llvm::Module& module, std::string_view stage) {
  WriteFile(module, std::string(stage) + ".ll",
            [&](llvm::raw_ostream& file) { module.print(file, nullptr); });
}

void DumpObject(const llvm::Module& module, std::string_view object) {
  WriteFile(module, "o", [&](llvm::raw_ostream& file) { file << object; });
}

}  // namespace gpurtc::cpu
