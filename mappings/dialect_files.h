// Finds the vendors' APIs: the folders of mappings/apis/ that have a
// compiler.yaml.
#ifndef GPURTC_MAPPINGS_DIALECT_FILES_H_
#define GPURTC_MAPPINGS_DIALECT_FILES_H_

#include <filesystem>
#include <map>
#include <string>

namespace gpurtc {

// Each API's name, and its compiler.yaml.
std::map<std::string, std::filesystem::path> DialectFiles();

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_DIALECT_FILES_H_
