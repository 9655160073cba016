#include "tools/conform/vendor.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gpurtc.h"
#include "mappings/vendors.h"
#include "support/data_directory.h"

namespace gpurtc::conform {
namespace {

namespace fs = std::filesystem;

absl::Status ReadName(const YamlNode& row, const char* key, LibraryName& name) {
  ASSIGN_OR_RETURN(const YamlNode node, row.Get(key));
  ASSIGN_OR_RETURN(name.library, node.Get<std::string>("library"));
  ASSIGN_OR_RETURN(name.prefix, node.Get<std::string>("prefix"));
  return absl::OkStatus();
}

// The API's own description says which field answers each attribute.
absl::Status ReadAttributes(const YamlNode& where, Vendor& vendor) {
  ASSIGN_OR_RETURN(const auto file, where.Get<std::string>("file"));
  ASSIGN_OR_RETURN(const auto name, where.Get<std::string>("enum"));
  ASSIGN_OR_RETURN(YamlNode node, LoadData("../apis/" + file));
  for (const std::string_view key : {"enums", name.c_str(), "values"}) {
    ASSIGN_OR_RETURN(node, node.Get(key));
  }
  ASSIGN_OR_RETURN(const auto values, node.Entries());
  for (const auto& [constant, value] : values) {
    const auto pair = value.As<std::vector<YamlNode>>();
    if (!pair.ok() || pair->size() != 2) continue;
    ASSIGN_OR_RETURN(const int number, pair->front().As<int>());
    ASSIGN_OR_RETURN(const auto field, pair->back().As<std::string>());
    vendor.attributes.emplace(field, number);
  }
  return absl::OkStatus();
}

absl::Status ReadVendor(const YamlNode& row, Vendor& vendor) {
  RETURN_IF_ERROR(
      row.CheckKeys({"compiler", "driver", "spellings", "attributes",
                     "architecture_prefix", "device_side_command"}));
  ASSIGN_OR_RETURN(vendor.architecture_prefix,
                   row.Get<std::string>("architecture_prefix"));
  ASSIGN_OR_RETURN(vendor.device_side_command,
                   row.Get<std::vector<std::string>>("device_side_command"));
  RETURN_IF_ERROR(ReadName(row, "compiler", vendor.compiler));
  RETURN_IF_ERROR(ReadName(row, "driver", vendor.driver));
  if (const YamlNode* spellings = row.Find("spellings")) {
    ASSIGN_OR_RETURN(const auto entries, spellings->Entries());
    for (const auto& [function, spelling] : entries) {
      ASSIGN_OR_RETURN(vendor.spellings[function], spelling.As<std::string>());
    }
  }
  ASSIGN_OR_RETURN(const YamlNode attributes, row.Get("attributes"));
  return ReadAttributes(attributes, vendor);
}

// Of libNAME.so and its versions, the first that is more than a broken link.
std::string FindLibrary(const std::vector<std::string>& folders,
                        const std::string& name) {
  const std::string stem = absl::StrCat("lib", name, ".so");
  for (const std::string& folder : folders) {
    for (const char* below : {"", "lib", "lib64", "targets/x86_64-linux/lib"}) {
      std::error_code error;
      std::set<std::string> found;
      for (const fs::path& file : fs::directory_iterator(
               fs::absolute(fs::path(folder) / below, error), error)) {
        if ((file.filename().string() + ".").starts_with(stem + ".") &&
            fs::is_regular_file(file, error))
          found.insert(file.lexically_normal());
      }
      if (!found.empty()) return *found.begin();
    }
  }
  return "";
}

}  // namespace

std::string Vendor::Spell(const std::string& function) const {
  if (const auto found = spellings.find(function); found != spellings.end())
    return found->second;
  absl::string_view rest = function;
  if (absl::ConsumePrefix(&rest, kCudaCompilerPrefix))
    return absl::StrCat(compiler.prefix, rest);
  return absl::StrCat(driver.prefix,
                      absl::StripPrefix(rest, kCudaDriverPrefix));
}

Libraries Vendor::FindIn(const std::vector<std::string>& folders) const {
  return {FindLibrary(folders, compiler.library),
          FindLibrary(folders, driver.library)};
}

fs::path Vendor::OurFolder() const {
  return InstallPrefix() / (sdk ? InstalledFolderName(*sdk) : "sdk");
}

absl::StatusOr<Libraries> Vendor::Ours() const {
  const std::string folder = OurFolder();
  Libraries ours = FindIn({folder});
  if (!ours.compiler.empty() && !ours.driver.empty()) return ours;
  return MakeError(ErrorKind::kFileNotFound,
                   "%s lacks the libraries of %s. Reinstall gpurtc.", folder,
                   api);
}

absl::Status Vendor::MatchSdkOf(const Libraries& real) {
  std::error_code error;
  // As "libnvrtc.so.12.9.86", where the soname is a prefix.
  const std::string file =
      fs::canonical(real.compiler.empty() ? real.driver : real.compiler, error)
          .filename()
          .string() +
      ".";
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  for (const Sdk& each : sdks) {
    for (const fs::path& ours : fs::directory_iterator(
             InstallPrefix() / InstalledFolderName(each) / "lib", error)) {
      if (each.api == api &&
          file.starts_with(fs::canonical(ours, error).filename().string() +
                           ".")) {
        if (!each.is_default) sdk = each;
        return absl::OkStatus();
      }
    }
  }
  return absl::OkStatus();
}

std::string Vendor::DescribeStatus(const std::string& function,
                                   int code) const {
  if (code == 0) return "ok";
  const LibraryName& name =
      function.starts_with(compiler.prefix) ? compiler : driver;
  gpurtcError error = GPURTC_ERROR_UNKNOWN;
  gpurtcErrorFromVendor(name.library.c_str(), code, &error);
  const std::string meaning = absl::StrReplaceAll(
      gpurtcGetErrorName(error), {{"GPURTC_ERROR_", ""}, {"_", " "}});
  return absl::StrCat(absl::AsciiStrToLower(meaning), " (", code, ")");
}

absl::StatusOr<YamlNode> LoadData(const std::string& name) {
  ASSIGN_OR_RETURN(YamlNode file,
                   YamlNode::Load(DataDirectory() / "mappings/conform" / name));
  ASSIGN_OR_RETURN(const YamlNode format, file.Get("format"));
  RETURN_IF_ERROR(format.OneOf({"1"}).status());
  return file;
}

absl::StatusOr<std::vector<Vendor>> LoadVendors() {
  ASSIGN_OR_RETURN(const YamlNode file, LoadData("libraries.yaml"));
  ASSIGN_OR_RETURN(const YamlNode apis, file.Get("apis"));
  ASSIGN_OR_RETURN(const std::vector<VendorEntry> entries, ListVendors());
  ASSIGN_OR_RETURN(const std::vector<Sdk> chosen, ChooseSdks({}));
  std::vector<Vendor> vendors;
  for (const VendorEntry& entry : entries) {
    Vendor& vendor = vendors.emplace_back();
    vendor.api = entry.api;
    vendor.profile = entry.profile;
    for (const Sdk& sdk : chosen) {
      if (sdk.api == entry.api) vendor.sdk = sdk;
    }
    ASSIGN_OR_RETURN(const YamlNode row, apis.Get(entry.api));
    RETURN_IF_ERROR(ReadVendor(row, vendor));
  }
  return vendors;
}

absl::StatusOr<const Vendor*> FindVendor(const std::vector<Vendor>& vendors,
                                         const std::string& name) {
  const std::string lower = absl::AsciiStrToLower(name);
  std::string choices;
  for (const Vendor& vendor : vendors) {
    if (lower == vendor.api || lower == vendor.compiler.library ||
        lower == vendor.profile)
      return &vendor;
    absl::StrAppend(&choices, choices.empty() ? "" : ", ", vendor.api, " (",
                    vendor.compiler.library, ")");
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "Unknown API '%s'; the choices are %s.", name, choices);
}

absl::StatusOr<Vendor> ChooseVendor(const std::vector<Vendor>& vendors,
                                    const std::string& name) {
  const absl::StatusOr<Sdk> sdk = FindSdk(name);
  const auto found = FindVendor(vendors, sdk.ok() ? sdk->api : name);
  if (!found.ok()) {
    return MakeError(ErrorKind::kInvalidValue, "%s %s",
                     found.status().message(), sdk.status().message());
  }
  Vendor vendor = **found;
  if (sdk.ok()) vendor.sdk = *sdk;
  return vendor;
}

}  // namespace gpurtc::conform
