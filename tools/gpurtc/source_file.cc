#include "tools/gpurtc/source_file.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "support/error.h"

namespace gpurtc {
namespace {

absl::Status CannotRead(const std::string& path) {
  return MakeError(ErrorKind::kFileNotFound, "Cannot read %s: %s.", path,
                   std::strerror(errno));
}

}  // namespace

absl::StatusOr<std::string> ReadSource(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return CannotRead(path);
  const absl::Cleanup close = [file] { std::fclose(file); };
  std::string text;
  for (int byte = std::getc(file); byte != EOF; byte = std::getc(file)) {
    // The API takes a C string, so it would not see the rest.
    if (byte == 0) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%s has a zero byte. Source must be UTF-8 text.", path);
    }
    text.push_back(static_cast<char>(byte));
  }
  if (std::ferror(file) != 0) return CannotRead(path);
  return text;
}

const char* DialectBySuffix(const std::string& path) {
  const std::filesystem::path suffix = std::filesystem::path(path).extension();
  if (suffix == ".hip") return "hip";
  if (suffix == ".mu") return "musa";
  if (suffix == ".hg") return "hggc";
  return "cuda";
}

}  // namespace gpurtc
