#include "mappings/porting.h"

#include "mappings/yaml.h"
#include "support/data_directory.h"

namespace gpurtc {

absl::StatusOr<std::optional<Port>> FindPort(const std::string& from,
                                             const std::string& to) {
  if (from == to) return std::nullopt;
  ASSIGN_OR_RETURN(const YamlNode file,
                   YamlNode::Load(DataDirectory() / "mappings/porting.yaml"));
  RETURN_IF_ERROR(
      file.CheckKeys({"format", "from", "vendor_macros", "architecture_macro",
                      "header_macros", "replaced_headers", "ports"}));
  ASSIGN_OR_RETURN(const std::string source, file.Get<std::string>("from"));
  ASSIGN_OR_RETURN(const YamlNode ports, file.Get("ports"));
  const YamlNode* const node = ports.Find(to);
  if (source != from || node == nullptr) return std::nullopt;
  RETURN_IF_ERROR(node->CheckKeys(
      {"language", "renames", "build_macros", "lacks", "spells_otherwise"}));

  Port port;
  RETURN_IF_ERROR(file.GetIfPresent("vendor_macros", port.vendor_macros));
  RETURN_IF_ERROR(
      file.GetIfPresent("architecture_macro", port.architecture_macro));
  RETURN_IF_ERROR(file.GetIfPresent("header_macros", port.header_macros));
  RETURN_IF_ERROR(file.GetIfPresent("replaced_headers", port.replaced_headers));
  ASSIGN_OR_RETURN(port.language, node->Get<std::string>("language"));
  RETURN_IF_ERROR(node->GetIfPresent("build_macros", port.build_macros));
  RETURN_IF_ERROR(node->GetIfPresent("lacks", port.lacks));
  RETURN_IF_ERROR(
      node->GetIfPresent("spells_otherwise", port.spells_otherwise));
  ASSIGN_OR_RETURN(const YamlNode renames, node->Get("renames"));
  ASSIGN_OR_RETURN(const auto entries, renames.Entries());
  for (const auto& [name, renamed] : entries) {
    ASSIGN_OR_RETURN(port.renames[name], renamed.As<std::string>());
  }
  return port;
}

}  // namespace gpurtc
