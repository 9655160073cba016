// The list of vendors, from mappings/vendors.yaml.
#ifndef GPURTC_MAPPINGS_VENDORS_H_
#define GPURTC_MAPPINGS_VENDORS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

struct VendorEntry {
  std::string api;            // "hip"
  std::string profile;        // "dcu"
  std::string source_suffix;  // ".hip"
  // The environment variables through which builds find its SDK.
  std::vector<std::string> sdk_variables;
};

// In the file's order, and never empty.
absl::StatusOr<std::vector<VendorEntry>> ListVendors();

// The API whose suffix the file has, or else the first.
absl::StatusOr<std::string> ApiOfSource(const std::filesystem::path& source);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_VENDORS_H_
