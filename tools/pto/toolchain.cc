#include "tools/pto/toolchain.h"

#include <cstdlib>

#include "llvm/Support/Program.h"
#include "support/error.h"

namespace gpurtc::pto {

namespace fs = std::filesystem;

absl::StatusOr<fs::path> FindClang() {
  const char* chosen = std::getenv("GPURTC_CLANG");
  const std::string name =
      chosen != nullptr && *chosen != '\0' ? chosen : "clang++-22";
  std::error_code error;
  if (const auto found = llvm::sys::findProgramByName(name)) {
    fs::path path = fs::canonical(*found, error);
    if (!error) return path;
  }
  return MakeError(ErrorKind::kFileNotFound,
                   "Cannot find %s. %s, or name it in GPURTC_CLANG.", name,
                   kHowToGetClang);
}

absl::StatusOr<fs::path> FindLibrary(const std::string& root,
                                     const std::string& file) {
  std::error_code error;
  if (root.empty()) {
    for (fs::path folder = fs::canonical(file, error);
         folder.has_relative_path(); folder = folder.parent_path()) {
      if (fs::exists(folder / "include/pto/pto-inst.hpp", error)) {
        return fs::canonical(folder / "include", error);
      }
    }
    return fs::path();
  }
  if (!fs::is_directory(root, error)) {
    return MakeError(ErrorKind::kFileNotFound,
                     "%s is not a folder. --pto-root names your checkout of "
                     "pto-isa.",
                     root);
  }
  const fs::path include = fs::path(root) / "include";
  return fs::canonical(
      fs::is_directory(include, error) ? include : fs::path(root), error);
}

}  // namespace gpurtc::pto
