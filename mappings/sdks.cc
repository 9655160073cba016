#include "mappings/sdks.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <system_error>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mappings/yaml.h"
#include "support/data_directory.h"

namespace gpurtc {

namespace fs = std::filesystem;

namespace {

absl::StatusOr<std::vector<Sdk>> ReadSdks() {
  ASSIGN_OR_RETURN(const YamlNode file,
                   YamlNode::Load(ApisFolder() / "sdks.yaml"));
  ASSIGN_OR_RETURN(const YamlNode table, file.Get("sdks"));
  ASSIGN_OR_RETURN(const auto rows, table.Entries());
  std::vector<Sdk> sdks;
  for (const auto& [name, row] : rows) {
    Sdk sdk;
    sdk.name = name;
    ASSIGN_OR_RETURN(sdk.api, row.Get<std::string>("api"));
    ASSIGN_OR_RETURN(sdk.title, row.Get<std::string>("title"));
    ASSIGN_OR_RETURN(const auto folder, row.Get<std::string>("folder"));
    sdk.folder = ApisFolder() / folder;
    sdk.is_default = std::ranges::count(sdks, sdk.api, &Sdk::api) == 0;
    sdks.push_back(std::move(sdk));
  }
  return sdks;
}

}  // namespace

fs::path ApisFolder() { return DataDirectory() / "mappings/apis"; }

absl::StatusOr<std::vector<Sdk>> ListSdks() {
  static const auto* const sdks = new auto(ReadSdks());
  return *sdks;
}

absl::StatusOr<Sdk> FindSdk(std::string_view name) {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  std::vector<std::string> names;
  for (const Sdk& sdk : sdks) {
    if (sdk.name == name) return sdk;
    names.push_back(sdk.name);
  }
  return MakeError(ErrorKind::kInvalidProfile,
                   "There is no SDK '%s'. The choices are %s.",
                   std::string(name), absl::StrJoin(names, ", "));
}

absl::StatusOr<std::vector<Sdk>> ChooseSdks(
    const std::vector<std::string>& names) {
  std::map<std::string, Sdk> chosen;  // By API.
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const Sdk sdk, FindSdk(name));
    const Sdk& first = chosen.emplace(sdk.api, sdk).first->second;
    if (first.name != name) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%s and %s are both SDKs of %s. Choose one.", first.name,
                       name, sdk.api);
    }
  }
  const char* const variable = std::getenv(kSdkVariable);
  for (const absl::string_view name : absl::StrSplit(
           variable != nullptr ? variable : "", ',', absl::SkipEmpty())) {
    const absl::StatusOr<Sdk> sdk = FindSdk(std::string(name));
    if (!sdk.ok()) {
      return MakeError(ErrorKind::kInvalidProfile, "GPURTC_SDK: %s",
                       sdk.status().message());
    }
    chosen.emplace(sdk->api, *sdk);
  }
  std::vector<Sdk> sdks;
  sdks.reserve(chosen.size());
  for (const auto& [api, sdk] : chosen) sdks.push_back(sdk);
  return sdks;
}

std::string InstalledFolderName(const Sdk& sdk) { return "sdk-" + sdk.name; }

absl::StatusOr<std::vector<std::string>> ListApis() {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  std::vector<std::string> apis;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(ApisFolder(), error)) {
    const std::string name = entry.path().filename();
    const bool is_generation = std::ranges::any_of(sdks, [&](const Sdk& sdk) {
      return sdk.folder == entry.path() && sdk.api != name;
    });
    if (!is_generation && fs::exists(entry.path() / "compiler.yaml", error))
      apis.push_back(name);
  }
  std::ranges::sort(apis);
  return apis;
}

}  // namespace gpurtc
