#include "mappings/dialect_files.h"

#include <system_error>

#include "support/data_directory.h"

namespace gpurtc {

std::map<std::string, std::filesystem::path> DialectFiles() {
  std::map<std::string, std::filesystem::path> files;
  std::error_code error;
  for (const auto& folder : std::filesystem::directory_iterator(
           DataDirectory() / "mappings/apis", error)) {
    const std::filesystem::path file = folder.path() / "compiler.yaml";
    if (std::filesystem::exists(file, error))
      files[folder.path().filename()] = file;
  }
  return files;
}

}  // namespace gpurtc
