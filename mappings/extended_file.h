// Reads a file of mappings/apis/ over those that its `extends` key names.
#ifndef GPURTC_MAPPINGS_EXTENDED_FILE_H_
#define GPURTC_MAPPINGS_EXTENDED_FILE_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "mappings/yaml.h"

namespace gpurtc {

struct ExtendedFile {
  YamlNode root;     // Merged as YamlNode::Over does.
  std::string text;  // Of all the files that were read.
};

// `extends` is a path under mappings/apis/, or a list in which later ones win.
absl::StatusOr<ExtendedFile> LoadExtendedFile(
    const std::filesystem::path& path);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_EXTENDED_FILE_H_
