#include "mappings/vendors.h"

#include "mappings/yaml.h"
#include "support/data_directory.h"
#include "support/error.h"

namespace gpurtc {

absl::StatusOr<std::vector<VendorEntry>> ListVendors() {
  ASSIGN_OR_RETURN(const YamlNode file,
                   YamlNode::Load(DataDirectory() / "mappings/vendors.yaml"));
  ASSIGN_OR_RETURN(const YamlNode format, file.Get("format"));
  RETURN_IF_ERROR(format.OneOf({"1"}).status());
  ASSIGN_OR_RETURN(const YamlNode apis, file.Get("apis"));
  ASSIGN_OR_RETURN(const auto rows, apis.Entries());
  if (rows.empty()) return apis.Error("there must be at least one");
  std::vector<VendorEntry> vendors;
  for (const auto& [api, row] : rows) {
    RETURN_IF_ERROR(
        row.CheckKeys({"profile", "source_suffix", "sdk_variables"}));
    VendorEntry& vendor = vendors.emplace_back();
    vendor.api = api;
    ASSIGN_OR_RETURN(vendor.profile, row.Get<std::string>("profile"));
    ASSIGN_OR_RETURN(vendor.source_suffix,
                     row.Get<std::string>("source_suffix"));
    RETURN_IF_ERROR(row.GetIfPresent("sdk_variables", vendor.sdk_variables));
  }
  return vendors;
}

absl::StatusOr<std::string> ApiOfSource(const std::filesystem::path& source) {
  ASSIGN_OR_RETURN(const std::vector<VendorEntry> vendors, ListVendors());
  for (const VendorEntry& vendor : vendors) {
    if (source.extension() == vendor.source_suffix) return vendor.api;
  }
  return vendors.front().api;
}

}  // namespace gpurtc
