#include "tools/smi/request.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace gpurtc::smi {
namespace {

absl::StatusOr<YamlNode> FindOption(const Command& command,
                                    const std::string& name) {
  ASSIGN_OR_RETURN(const auto options, EntriesOf(command.root, "options"));
  for (const auto& [names, option] : options) {
    if (std::ranges::count(Words(absl::StrSplit(names, ' ')), name) == 0)
      continue;
    RETURN_IF_ERROR(option.CheckKeys({"shows", "sets", "takes"}));
    return option;
  }
  return MakeError(ErrorKind::kInvalidOption,
                   "gpurtc's %s has no option '%s'. --help lists those that "
                   "it has.",
                   command.name, name);
}

// Splits the option's words at commas, and checks each item.
absl::StatusOr<Words> ReadValues(const std::string& name,
                                 const std::string& glob, const Words& words) {
  Words values;
  for (const std::string& word : words) {
    for (const auto item : absl::StrSplit(word, ',', absl::SkipWhitespace())) {
      values.emplace_back(absl::StripAsciiWhitespace(item));
      if (Matches(glob, values.back())) continue;
      return MakeError(ErrorKind::kInvalidValue,
                       "gpurtc does not know '%s' as a value of '%s'.",
                       values.back(), name);
    }
  }
  if (values.empty() && !glob.empty()) {
    return MakeError(ErrorKind::kInvalidValue, "The option '%s' needs a value.",
                     name);
  }
  return values;
}

absl::Status Apply(const YamlNode& option, const Words& values,
                   Request& request) {
  if (const YamlNode* const shows = option.Find("shows")) {
    Words reports(1);
    RETURN_IF_ERROR(shows->IsList() ? option.GetIfPresent("shows", reports)
                                    : option.GetIfPresent("shows", reports[0]));
    for (const std::string& report : reports) {
      if (std::ranges::count(request.reports, report) == 0)
        request.reports.push_back(report);
    }
  }
  ASSIGN_OR_RETURN(const std::string setting, TextOf(option, "sets"));
  std::ranges::copy(values, std::back_inserter(request.settings[setting]));
  return absl::OkStatus();
}

absl::StatusOr<bool> IsNamed(const Command& command, int device,
                             const std::string& name) {
  for (const char* pattern :
       {"${index}", "${uuid}", "GPU-${uuid}",
        "${pci_bus:02x}:${pci_slot:02x}.0",
        "${pci_domain:04x}:${pci_bus:02x}:${pci_slot:02x}.0",
        "${pci_domain:08x}:${pci_bus:02x}:${pci_slot:02x}.0"}) {
    ASSIGN_OR_RETURN(const std::string own, command.Expand(pattern, device));
    if (absl::EqualsIgnoreCase(own, name)) return true;
  }
  return false;
}

absl::StatusOr<int> FindDevice(const Command& command, int count,
                               const std::string& name) {
  for (int device = 0; device < count; ++device) {
    ASSIGN_OR_RETURN(const bool is_named, IsNamed(command, device, name));
    if (is_named) return device;
  }
  return MakeError(ErrorKind::kInvalidDevice, "No devices were found for '%s'.",
                   name);
}

}  // namespace

absl::StatusOr<Request> ReadRequest(const Command& command,
                                    std::span<const std::string> arguments) {
  Request request;
  for (size_t next = 0; next < arguments.size();) {
    Words words = absl::StrSplit(arguments[next++], absl::MaxSplits('=', 1));
    const std::string name = words.front();
    words.erase(words.begin());
    ASSIGN_OR_RETURN(const YamlNode option, FindOption(command, name));
    ASSIGN_OR_RETURN(const std::string glob, TextOf(option, "takes"));
    while (!glob.empty() && next < arguments.size() &&
           !arguments[next].starts_with('-'))
      words.push_back(arguments[next++]);
    ASSIGN_OR_RETURN(const Words values, ReadValues(name, glob, words));
    RETURN_IF_ERROR(Apply(option, values, request));
  }
  return request;
}

absl::StatusOr<std::vector<int>> ChooseDevices(const Command& command,
                                               const Request& request) {
  ASSIGN_OR_RETURN(const std::string text,
                   command.Expand("${count}", kNoDevice));
  const int count = std::stoi(text);
  std::vector<int> devices(request.Has("devices") ? 0 : count);
  std::iota(devices.begin(), devices.end(), 0);
  for (const std::string& name : request.ValuesOf("devices")) {
    ASSIGN_OR_RETURN(devices.emplace_back(), FindDevice(command, count, name));
  }
  return devices;
}

absl::StatusOr<std::string> Help(const Command& command) {
  std::string text = absl::StrCat(
      command.name,
      ", as gpurtc imitates it, lists the devices of GPURTC_PROFILE.\n\n"
      "Options:\n");
  ASSIGN_OR_RETURN(const auto options, EntriesOf(command.root, "options"));
  for (const auto& [names, option] : options) {
    absl::StrAppend(&text, "  ", names,
                    option.Find("takes") != nullptr ? " VALUE\n" : "\n");
  }
  return text;
}

}  // namespace gpurtc::smi
