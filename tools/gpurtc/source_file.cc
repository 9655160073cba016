#include "tools/gpurtc/source_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "support/error.h"

namespace gpurtc {
namespace {

absl::Status CannotRead(const std::string& path) {
  return MakeError(ErrorKind::kFileNotFound, "Cannot read %s: %s.", path,
                   std::strerror(errno));
}

}  // namespace

absl::StatusOr<std::string> ReadSource(const std::string& path) {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  if (!file) return CannotRead(path);
  std::istream& input = path == "-" ? std::cin : file;
  std::string text;
  // The API takes a C string, so it would not see what follows a zero byte.
  if (std::getline(input, text, '\0').bad()) return CannotRead(path);
  if (!input.eof()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%s has a zero byte. Source must be UTF-8 text.", path);
  }
  return text;
}

}  // namespace gpurtc
