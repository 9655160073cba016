#include "tools/conform/capture.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mappings/profiles.h"
#include "tools/gpurtc/child.h"
#include "tools/report/report.h"

namespace gpurtc::conform {
namespace {

using Values = std::map<std::string, std::string>;

// Asks those of the device's scenarios that do, or do not, need a compiler.
// Returns the first refusal.
absl::StatusOr<std::string> AskDevice(const Subject& subject, bool compiling,
                                      Values& values) {
  ASSIGN_OR_RETURN(std::vector<Scenario> scenarios,
                   LoadScenarios({"identity.yaml", "driver.yaml"}));
  std::erase_if(scenarios, [&](const Scenario& each) {
    return (each.group != "identity" && each.group != "device") ||
           each.Uses(kCudaCompilerPrefix) != compiling ||
           !subject.CanAnswer(each);
  });
  ASSIGN_OR_RETURN(const std::vector<Answer> answers, subject.Ask(scenarios));
  std::string refusal;
  for (size_t i = 0; i < answers.size(); ++i) {
    if (answers[i].kind == Answer::Kind::kAccepted) {
      values[scenarios[i].name] = answers[i].text;
    } else if (refusal.empty()) {
      refusal = answers[i].text;
    }
  }
  return refusal;
}

// The vendor's own profile comes first.
std::vector<const DeviceProfile*> BuiltinDevices(const DeviceProfile& usual) {
  std::vector<const DeviceProfile*> devices;
  std::vector<std::string> names = BuiltinProfileNames();
  names.insert(names.begin(), usual.name);
  for (const std::string& name : names) {
    const DeviceProfile* profile = FindProfile(name).value_or(&usual);
    if (profile->api != usual.api) continue;
    for (const std::string& architecture : profile->architectures)
      devices.push_back(FindArchitecture(*profile, architecture));
  }
  return devices;
}

absl::Status Identify(const Vendor& vendor, SeenDevice& seen) {
  Values& values = seen.values;
  const std::string capability =
      values["compute_major"] + values["compute_minor"];
  const std::string told = values["architecture"];
  const bool is_named = told.starts_with(vendor.architecture_prefix);
  seen.architecture = is_named ? told.substr(0, told.find(':'))
                               : vendor.architecture_prefix + capability;
  if (is_named) values["arch_features"] = told.substr(seen.architecture.size());
  ASSIGN_OR_RETURN(seen.nearest, FindProfile(vendor.profile));
  for (const DeviceProfile* device : BuiltinDevices(*seen.nearest)) {
    if (is_named ? device->arch == seen.architecture
                 : absl::StrCat(device->compute_major, device->compute_minor) ==
                       capability) {
      seen.architecture = device->arch;
      seen.nearest = device;
      break;
    }
  }
  return absl::OkStatus();
}

uint64_t NumberOf(const std::string& text) {
  uint64_t number = 0;
  return absl::SimpleAtoi(text, &number) ? number : 0;
}

// From a driver's answers to the fields of a profile.
Values FieldsOf(Values values) {
  for (const std::string field : {"max_block_dim", "max_grid_dim"}) {
    std::vector<std::string> sizes;
    for (const char* axis : {"_x", "_y", "_z"}) {
      if (values.contains(field + axis)) sizes.push_back(values[field + axis]);
    }
    if (sizes.size() == 3)
      values[field] = "[" + absl::StrJoin(sizes, ", ") + "]";
  }
  // A driver with no opt-in step, or no such attribute, reports nothing.
  const char* smaller = "shared_memory_per_block";
  for (const char* field :
       {"shared_memory_per_block_optin", "shared_memory_per_multiprocessor"}) {
    if (!values.contains(smaller)) break;
    if (NumberOf(values[field]) < NumberOf(values[smaller]))
      values[field] = values[smaller];
    smaller = field;
  }
  for (const char* field : {"device_name", "arch_features"}) {
    if (values.contains(field))
      values[field] =
          '"' + absl::Utf8SafeCHexEscape(Printable(values[field])) + '"';
  }
  return values;
}

std::string ProfileText(const SeenDevice& seen) {
  const DeviceProfile& base = *seen.nearest;
  std::string text = absl::StrFormat(
      "# Written by gpurtc profiles --capture. What is marked as seen came "
      "from\n"
      "# the driver, and the rest from the profile that this extends.\n"
      "format: 1\nextends: %s\ndefault_architecture: %s\n\n"
      "architectures:\n  %s:\n",
      base.name, seen.architecture, seen.architecture);
  const Values fields = FieldsOf(seen.values);
  const auto add = [&](const std::string& key, const char* evidence,
                       const std::string& value) {
    absl::StrAppendFormat(&text, "    %s: !%s %s\n", key, evidence, value);
  };
  for (const ProfileValue& value : ValuesOf(base)) {
    if (fields.contains(value.key)) {
      add(value.key, "seen", fields.at(value.key));
    } else if (value.key == "lanes" && fields.contains("warp_size")) {
      add(value.key, "assumed", fields.at("warp_size") == "64" ? "64" : "32");
    } else if (value.key == "max_runtime_grid_dim") {
      // A file that sets max_grid_dim does not inherit it.
      add(value.key, "assumed", "[" + value.text + "]");
    }
  }
  return text;
}

absl::Status CheckLoads(const std::string& text) {
  ASSIGN_OR_RETURN(const auto folder, TemporaryFolder::Create());
  const std::string path = folder->path() + "/captured.yaml";
  RETURN_IF_ERROR(WriteOutput(path, text));
  absl::Status loaded = FindProfile(path).status();
  if (loaded.ok()) return loaded;
  return MakeError(ErrorKind::kInvalidProfile,
                   "The driver's answers do not make a profile: %s\n%s",
                   loaded.message(), text);
}

}  // namespace

absl::StatusOr<SeenDevice> SeeDevice(Subject subject) {
  subject.isolated = false;
  SeenDevice seen;
  ASSIGN_OR_RETURN(const std::string refusal,
                   AskDevice(subject, /*compiling=*/false, seen.values));
  if (!seen.values.contains("compute_major")) {
    return MakeError(ErrorKind::kNoDevice, "%s has no device to ask: %s.",
                     subject.libraries.driver, refusal);
  }
  RETURN_IF_ERROR(Identify(*subject.vendor, seen));
  subject.architecture = seen.architecture;
  RETURN_IF_ERROR(AskDevice(subject, /*compiling=*/true, seen.values).status());
  return seen;
}

absl::Status CaptureProfile(const CaptureRequest& request) {
  ASSIGN_OR_RETURN(const auto folders, SplitFolders(request.folders));
  ASSIGN_OR_RETURN(std::vector<Vendor> vendors, LoadVendors());
  if (!request.api.empty()) {
    ASSIGN_OR_RETURN(const Vendor* wanted, FindVendor(vendors, request.api));
    vendors = {*wanted};
  } else if (const auto current = CurrentProfile("cuda"); current.ok()) {
    // A folder with several drivers is likely to be gpurtc's own.
    std::ranges::rotate(
        vendors, std::ranges::find(vendors, (*current)->api, &Vendor::api));
  }
  std::vector<std::string> sought;
  absl::Status failure;
  for (const Vendor& vendor : vendors) {
    sought.push_back("lib" + vendor.driver.library + ".so");
    const Subject subject = {&vendor, vendor.FindIn(folders)};
    if (subject.libraries.driver.empty()) continue;
    const absl::StatusOr<SeenDevice> seen = SeeDevice(subject);
    failure.Update(seen.status());
    if (!seen.ok()) continue;
    const std::string text = ProfileText(*seen);
    RETURN_IF_ERROR(CheckLoads(text));
    ShowProgress("");
    return WriteOutput(request.output, text);
  }
  ShowProgress("");
  RETURN_IF_ERROR(failure);
  return MakeError(ErrorKind::kFileNotFound, "%s holds none of %s.",
                   absl::StrJoin(folders, ":"), absl::StrJoin(sought, ", "));
}

absl::StatusOr<std::vector<std::string>> SplitFolders(
    const std::vector<std::string>& lists) {
  std::vector<std::string> folders;
  for (const std::string& list : lists) {
    for (const absl::string_view folder : absl::StrSplit(list, ':')) {
      if (std::error_code error;
          !std::filesystem::is_directory(folders.emplace_back(folder), error))
        return MakeError(ErrorKind::kFileNotFound, "'%s' is not a folder.",
                         folder);
    }
  }
  return folders;
}

}  // namespace gpurtc::conform
