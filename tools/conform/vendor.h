// How to find and call one API's libraries, ours or a vendor's own.
#ifndef GPURTC_TOOLS_CONFORM_VENDOR_H_
#define GPURTC_TOOLS_CONFORM_VENDOR_H_

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/sdks.h"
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
  std::filesystem::path OurFolder() const;
  absl::StatusOr<Libraries> Ours() const;
  // Chooses the SDK whose libraries have the sonames of these, if one does.
  absl::Status MatchSdkOf(const Libraries& real);
  // "ok", or "invalid option (5)", for what one of its functions returned.
  std::string DescribeStatus(const std::string& function, int code) const;

  // The SDK's name if one was chosen, or else the API's.
  const std::string& Name() const { return sdk ? sdk->name : api; }

  std::string api;         // "hip"
  std::optional<Sdk> sdk;  // Empty for the API's default.
  std::string profile;     // "dcu"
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

// Each has the SDK that GPURTC_SDK chooses for it, if any.
absl::StatusOr<std::vector<Vendor>> LoadVendors();

// By the name of its API, its compiler or its profile.
absl::StatusOr<const Vendor*> FindVendor(const std::vector<Vendor>& vendors,
                                         const std::string& name);

// The same, or by the name of an SDK, which the result then has.
absl::StatusOr<Vendor> ChooseVendor(const std::vector<Vendor>& vendors,
                                    const std::string& name);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_VENDOR_H_
