// The APIs in mappings/apis/, and the generations of their SDKs.
#ifndef GPURTC_MAPPINGS_SDKS_H_
#define GPURTC_MAPPINGS_SDKS_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

// Names the chosen SDKs, with commas between.
inline constexpr char kSdkVariable[] = "GPURTC_SDK";

struct Sdk {
  std::string name;              // "cuda-12"
  std::string api;               // "cuda"
  std::string title;             // "CUDA Toolkit 12.9"
  std::filesystem::path folder;  // Holds its compiler.yaml and command.yaml.
  bool is_default = false;       // For its API.
};

// In the order of sdks.yaml, which is read once. Thread-safe.
absl::StatusOr<std::vector<Sdk>> ListSdks();

// The error for an unknown name lists the choices.
absl::StatusOr<Sdk> FindSdk(std::string_view name);

// At most one for each API: those of `names`, and then those that GPURTC_SDK
// lists.
absl::StatusOr<std::vector<Sdk>> ChooseSdks(
    const std::vector<std::string>& names);

// The name of the installed folder that has the SDK's bin/, include/ and lib/.
std::string InstalledFolderName(const Sdk& sdk);

// The folders that have a compiler.yaml and are no other API's generation.
absl::StatusOr<std::vector<std::string>> ListApis();

std::filesystem::path ApisFolder();

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_SDKS_H_
