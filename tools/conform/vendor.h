// How to find and call one API's libraries, ours or a vendor's own.
#ifndef GPURTC_TOOLS_CONFORM_VENDOR_H_
#define GPURTC_TOOLS_CONFORM_VENDOR_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/yaml.h"

namespace gpurtc::conform {

struct LibraryName {
  std::string library;  // As it is linked: "nvrtc".
  std::string prefix;   // Of its functions.
};

// Paths. One that was not found is empty.
struct Libraries {
  std::string compiler;
  std::string driver;
};

struct Vendor {
  // `function` is NVRTC's or the CUDA driver's.
  std::string Spell(const std::string& function) const;
  // Looks in each folder, and in those where toolkits keep their libraries.
  Libraries FindIn(const std::vector<std::string>& folders) const;
  absl::StatusOr<Libraries> Ours() const;
  // "ok", or "invalid option (5)", for what one of its functions returned.
  std::string DescribeStatus(const std::string& function, int code) const;

  std::string api;      // "hip"
  std::string profile;  // "dcu"
  LibraryName compiler;
  LibraryName driver;
  std::map<std::string, std::string> spellings;
  // The number of the device attribute for each of a profile's fields.
  std::map<std::string, int> attributes;
  std::string architecture_prefix;  // "sm_"
  // Builds a single-source file's device code: a program of sdk/bin and
  // options.
  std::vector<std::string> device_side_command;
};

inline constexpr char kCudaCompilerPrefix[] = "nvrtc";
inline constexpr char kCudaDriverPrefix[] = "cu";

// A file of mappings/conform/.
absl::StatusOr<YamlNode> LoadData(const std::string& name);

absl::StatusOr<std::vector<Vendor>> LoadVendors();

// By the name of its API, its compiler or its profile.
absl::StatusOr<const Vendor*> FindVendor(const std::vector<Vendor>& vendors,
                                         const std::string& name);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_VENDOR_H_
