#include "tools/compiler/targets.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "mappings/architecture_name.h"
#include "mappings/profiles.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using Words = std::vector<std::string>;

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
  if (const auto found =
          FindArchitectureName(dialect, name.substr(0, name.find(':')))) {
    return DeviceTarget{found->architecture, found->suffix, found->is_virtual};
  }
  Words known;
  known.reserve(dialect.architectures.size());
  for (const TargetArchitecture& each : dialect.architectures)
    known.push_back(each.name);
  return MakeError(ErrorKind::kInvalidOption,
                   "Unsupported gpu architecture '%s'; the choices are %s.",
                   name, absl::StrJoin(known, ", "));
}

// Machine code for another architecture stands in as portable code.
absl::Status Add(const Dialect& dialect, const std::string& name,
                 const Words& codes, std::vector<DeviceTarget>& targets) {
  ASSIGN_OR_RETURN(DeviceTarget target, Find(dialect, name));
  target.is_portable =
      codes.empty() && !target.architecture->virtual_name.empty();
  for (const std::string& code : codes) {
    ASSIGN_OR_RETURN(const DeviceTarget kept,
                     code.starts_with("lto_") ? target : Find(dialect, code));
    target.is_portable |=
        kept.is_portable || kept.architecture != target.architecture;
  }
  for (DeviceTarget& other : targets) {
    if (other.architecture == target.architecture &&
        other.suffix == target.suffix) {
      other.is_portable |= target.is_portable;
      return absl::OkStatus();
    }
  }
  targets.push_back(std::move(target));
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
  for (const std::string& pair : request.generated_codes) {
    const Words words =
        absl::StrSplit(pair, absl::ByAnyChar("=,[]\""), absl::SkipEmpty());
    if (words.size() < 4 || words[0] != "arch" || words[2] != "code") {
      return MakeError(ErrorKind::kInvalidOption,
                       "'%s' is not of the form arch=NAME,code=NAME.", pair);
    }
    RETURN_IF_ERROR(Add(*command.dialect, words[1],
                        {words.begin() + 3, words.end()}, targets));
  }
  Words requested = request.architectures;
  if (requested.empty() && targets.empty()) {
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
  return targets;
}

}  // namespace gpurtc
