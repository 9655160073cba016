// Any text is a YAML error with a place, or a profile that can be read.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "mappings/profile_file.h"
#include "mappings/yaml.h"

namespace gpurtc {
namespace {

absl::Status ReadProfile(const std::string& text) {
  ASSIGN_OR_RETURN(const YamlNode file, YamlNode::Parse(text, "fuzz.yaml"));
  RETURN_IF_ERROR(CheckProfileFile(file));
  return ReadArchitectures({file}, "fuzz").status();
}

}  // namespace
}  // namespace gpurtc

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status status = gpurtc::ReadProfile({data, data + size});
  const bool is_explained =
      gpurtc::KindOf(status) == gpurtc::ErrorKind::kInvalidProfile &&
      status.message().find("fuzz.yaml:") == 0;
  if (!status.ok() && !is_explained) std::abort();
  return 0;
}
