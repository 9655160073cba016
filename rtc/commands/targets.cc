#include "rtc/commands/targets.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "mappings/architecture_name.h"
#include "mappings/profiles.h"
#include "support/error.h"

namespace gpurtc {
namespace {

absl::StatusOr<std::string> NativeArchitecture(const Command& command) {
  ASSIGN_OR_RETURN(const DeviceProfile* device,
                   CurrentProfile(command.profile));
  return device->api == command.dialect->api
             ? device->arch
             : command.dialect->foreign_architecture.name;
}

// The target is portable if the name is a virtual one.
absl::StatusOr<DeviceTarget> Find(const Dialect& dialect,
                                  const std::string& name) {
  const size_t colon = std::min(name.find(':'), name.size());
  // Link-time code is portable code here.
  const std::string plain =
      absl::StrReplaceAll(name.substr(0, colon), {{"lto_", "compute_"}});
  if (const auto found = FindArchitectureName(dialect, plain)) {
    return DeviceTarget{.architecture = found->architecture,
                        .suffix = found->suffix,
                        .is_portable = found->is_virtual,
                        .has_machine_code = !found->is_virtual,
                        .switches = name.substr(colon)};
  }
  Words known;
  known.reserve(dialect.architectures.size());
  for (const TargetArchitecture& each : dialect.architectures)
    known.push_back(each.name);
  return MakeError(ErrorKind::kInvalidOption,
                   "Unsupported gpu architecture '%s'; the choices are %s.",
                   name, absl::StrJoin(known, ", "));
}

// Machine code comes from a virtual architecture that is no newer.
absl::Status CheckCode(const std::string& name, const DeviceTarget& from,
                       const std::string& code, const DeviceTarget& to) {
  if (!from.is_portable) {
    return MakeError(ErrorKind::kInvalidOption,
                     "The code '%s' must come from a virtual architecture such "
                     "as %s, not '%s'.",
                     code, from.architecture->virtual_name, name);
  }
  const bool same = from.architecture == to.architecture;
  if (same || (!to.is_portable && from.suffix != "a" &&
               from.architecture->number < to.architecture->number))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidOption,
                   "The code '%s' cannot be made from '%s'.", code, name);
}

// Machine code for another architecture stands in as portable code.
absl::Status Add(const Dialect& dialect, const std::string& name,
                 const Words& codes, std::vector<DeviceTarget>& targets) {
  ASSIGN_OR_RETURN(const DeviceTarget source, Find(dialect, name));
  DeviceTarget target = source;
  target.is_portable =
      codes.empty() && !target.architecture->virtual_name.empty();
  for (const std::string& code : codes) {
    ASSIGN_OR_RETURN(const DeviceTarget kept, Find(dialect, code));
    RETURN_IF_ERROR(CheckCode(name, source, code, kept));
    target.is_portable |=
        kept.is_portable || kept.architecture != target.architecture;
    target.has_machine_code |= kept.has_machine_code;
  }
  for (DeviceTarget& other : targets) {
    if (other.architecture == target.architecture &&
        other.suffix == target.suffix) {
      other.is_portable |= target.is_portable;
      other.has_machine_code |= target.has_machine_code;
      // One image serves both settings of a switch. Our devices have xnack off.
      if (target.switches.find("xnack-") != std::string::npos)
        other.switches = target.switches;
      return absl::OkStatus();
    }
  }
  targets.push_back(std::move(target));
  return absl::OkStatus();
}

// "arch=A,code=B" in either order, where B may be a list.
absl::Status AddPair(const Dialect& dialect, const std::string& pair,
                     std::vector<DeviceTarget>& targets) {
  std::map<std::string, Words> values;
  std::string key;
  for (const std::string& word : Words(absl::StrSplit(
           pair, absl::ByAnyChar("=,[]\""), absl::SkipEmpty()))) {
    if (word == "arch" || word == "code") {
      key = word;
    } else {
      values[key].push_back(word);
    }
  }
  if (values.contains("") || values["arch"].size() != 1 ||
      values["code"].empty()) {
    return MakeError(ErrorKind::kInvalidOption,
                     "'%s' is not of the form arch=NAME,code=NAME.", pair);
  }
  return Add(dialect, values["arch"][0], values["code"], targets);
}

// Whether the result holds, or depends on, several architectures' code.
bool TakesSeveral(Phase phase) {
  return phase <= Phase::kFatBinary || phase == Phase::kSyntax ||
         phase == Phase::kDependencies;
}

// Adds the vendor's default set after the device's own architecture.
absl::Status AddDefaultSet(const Command& command,
                           std::vector<DeviceTarget>& targets) {
  ASSIGN_OR_RETURN(const DeviceProfile* device,
                   CurrentProfile(command.profile));
  for (const std::string& name : command.default_set) {
    // HIP has two vendors, and the other's device has no use for these.
    if (device->api == command.dialect->api &&
        FindArchitecture(*device, name) == nullptr)
      continue;
    const size_t count = targets.size();
    RETURN_IF_ERROR(Add(*command.dialect, name, {}, targets));
    if (targets.size() == count) continue;
    targets.back().origin = ProfileIsChosen() ? DeviceTarget::Origin::kOptional
                                              : DeviceTarget::Origin::kDefault;
  }
  return absl::OkStatus();
}

}  // namespace

std::string DeviceTarget::Expand(const std::string& text) const {
  return absl::StrReplaceAll(
      text, {{"$NAME", architecture->name},
             {"$NUMBER", std::to_string(architecture->number)}});
}

absl::StatusOr<std::vector<DeviceTarget>> ChooseTargets(
    const Command& command, const Request& request) {
  std::vector<DeviceTarget> targets;
  for (const std::string& pair : request.generated_codes)
    RETURN_IF_ERROR(AddPair(*command.dialect, pair, targets));
  Words requested = request.architectures;
  const bool names_none = requested.empty() && targets.empty();
  if (names_none) {
    requested = {command.default_architecture.empty()
                     ? "native"
                     : command.default_architecture};
  }
  for (std::string& name : requested) {
    if (name == "native") {
      ASSIGN_OR_RETURN(name, NativeArchitecture(command));
    }
    const auto alias = command.architecture_names.find(name);
    for (const std::string& each : alias != command.architecture_names.end()
                                       ? alias->second
                                       : Words{name}) {
      RETURN_IF_ERROR(Add(*command.dialect, each, request.codes, targets));
    }
  }
  if (names_none && TakesSeveral(request.phase))
    RETURN_IF_ERROR(AddDefaultSet(command, targets));
  return targets;
}

}  // namespace gpurtc
