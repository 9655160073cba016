#include "support/data_directory.h"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <system_error>

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

// The kernel's name for the file is absolute and free of links. dladdr's is
// whatever the loader was given, which a later chdir makes wrong.
fs::path FileHoldingThisCode() {
  const auto address = reinterpret_cast<uintptr_t>(&FileHoldingThisCode);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    char* dash = nullptr;
    const uintptr_t begin = std::strtoull(line.c_str(), &dash, 16);
    const uintptr_t end = std::strtoull(dash + 1, nullptr, 16);
    const size_t path = line.find('/');
    if (begin <= address && address < end && path != std::string::npos) {
      return line.substr(path);
    }
  }
  return {};
}

fs::path FindDataDirectory() {
  const char* chosen = std::getenv("GPURTC_DATA_DIR");
  if (chosen == nullptr || *chosen == '\0') {
    return InstallPrefix() / "share/gpurtc";
  }
  std::error_code ignored;
  return fs::absolute(chosen, ignored).lexically_normal();
}

}  // namespace

const fs::path& InstallPrefix() {
  static const auto* const prefix =
      new fs::path(FileHoldingThisCode().parent_path().parent_path());
  return *prefix;
}

const fs::path& DataDirectory() {
  static const auto* const directory = new fs::path(FindDataDirectory());
  return *directory;
}

}  // namespace gpurtc
