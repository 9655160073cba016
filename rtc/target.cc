#include "rtc/target.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mappings/profiles.h"
#include "support/error.h"

namespace gpurtc {
namespace {

bool Contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

std::optional<Target> FindInDialect(const Dialect& dialect,
                                    const std::string& name) {
  for (const TargetArchitecture& architecture : dialect.architectures) {
    for (const bool is_virtual : {false, true}) {
      const std::string& base =
          is_virtual ? architecture.virtual_name : architecture.name;
      if (base.empty() || !name.starts_with(base)) continue;
      const std::string suffix = name.substr(base.size());
      if (suffix.empty() ||
          (suffix.size() == 1 && dialect.suffix_macros.contains(suffix[0]))) {
        return Target{architecture, suffix, is_virtual};
      }
    }
  }
  return std::nullopt;
}

// An architecture that only a user's profile describes.
std::optional<Target> FindInProfile(const Dialect& dialect,
                                    const DeviceProfile& device,
                                    const std::string& name) {
  const DeviceProfile* variant =
      device.api == dialect.api ? FindArchitecture(device, name) : nullptr;
  if (variant == nullptr || variant->arch != name) return std::nullopt;
  Target target = *FindInDialect(dialect, dialect.foreign_architecture.name);
  target.architecture.name = name;
  target.architecture.number =
      static_cast<int>(variant->compute_major * 10 + variant->compute_minor);
  if (target.architecture.warp_size != 0)
    target.architecture.warp_size = variant->lanes;
  for (const Feature& feature : dialect.features) {
    if (Contains(feature.architectures, name))
      std::ranges::copy(feature.macros,
                        std::back_inserter(target.architecture.macros));
  }
  return target;
}

absl::StatusOr<Target> FindTarget(const Dialect& dialect,
                                  const DeviceProfile& device,
                                  const std::string& name) {
  std::optional<Target> target = FindInDialect(dialect, name);
  if (!target) target = FindInProfile(dialect, device, name);
  if (!target) {
    return MakeError(
        ErrorKind::kInvalidOption,
        "unknown architecture '%s'; the choices are %s", name,
        absl::StrJoin(dialect.architectures, ", ",
                      [](std::string* out, const TargetArchitecture& each) {
                        *out += each.name;
                      }));
  }
  return *std::move(target);
}

// The suffix "a" is more specific than "f".
void Merge(const Target& other, Target& target) {
  target.is_virtual = target.is_virtual && other.is_virtual;
  if (target.suffix.empty() || other.suffix == "a")
    target.suffix = other.suffix;
}

std::string RequestedName(const Dialect& dialect, const Settings& settings,
                          const DeviceProfile& device) {
  if (!settings.architecture.empty())
    return settings.architecture.substr(0, settings.architecture.find(':'));
  if (!dialect.default_architecture.empty())
    return dialect.default_architecture;
  return device.api == dialect.api ? device.arch
                                   : dialect.foreign_architecture.name;
}

// The device whose limits apply to an architecture that `device`'s profile
// lacks: its own vendor's, or else one of the same major version.
const DeviceProfile* StandInFor(const TargetArchitecture& architecture,
                                const DeviceProfile& device,
                                bool device_was_chosen) {
  if (architecture.profile.empty()) return &device;
  const DeviceProfile& vendor =
      device_was_chosen ? device
                        : *FindProfile(architecture.profile).value_or(&device);
  if (const DeviceProfile* own = FindArchitecture(vendor, architecture.name))
    return own;
  const uint32_t major = architecture.number / 100;  // As in gfx1101.
  if (vendor.compute_major == major) return &vendor;
  for (const std::string& name : vendor.architectures) {
    const DeviceProfile* const kin = FindArchitecture(vendor, name);
    if (kin != nullptr && kin->compute_major == major) return kin;
  }
  return &vendor;
}

// A profile may describe an architecture that came after the dialect's SDK.
bool HasKnownFeatures(const Dialect& dialect, const std::string& name) {
  return FindInDialect(dialect, name) ||
         std::ranges::any_of(dialect.features, [&](const Feature& feature) {
           return Contains(feature.architectures, name);
         });
}

// Code for another vendor's device may follow either warp size: the
// architecture's, or the device's, which the macros give.
void FindMissingFeatures(const Dialect& dialect, Target& target) {
  for (const Feature& feature : dialect.features) {
    const bool has_warp_size =
        feature.warp_size == 0 || feature.warp_size == target.warp_size ||
        feature.warp_size == target.architecture.warp_size;
    if (!has_warp_size || !feature.IsOn(target.Name()))
      target.missing_features.push_back(&feature);
  }
}

// Reads what follows the name in "gfx906:xnack-".
absl::Status SetSwitches(const Dialect& dialect, const std::string& spelling,
                         Target& target) {
  std::vector<std::string> words = absl::StrSplit(spelling, ':');
  words.erase(words.begin());
  std::ranges::sort(words);
  std::set<std::string> seen;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find_last_of("+-"));
    const auto feature =
        std::ranges::find(dialect.features, name, &Feature::name);
    if (feature == dialect.features.end() || feature->switch_macro.empty() ||
        word.size() != name.size() + 1 || !seen.insert(name).second ||
        std::ranges::count(target.missing_features, &*feature) != 0) {
      return MakeError(ErrorKind::kInvalidOption,
                       "invalid target ID '%s': %s cannot take '%s'", spelling,
                       target.Name(), word);
    }
    target.switches += ":" + word;
    target.architecture.macros.push_back(feature->switch_macro +
                                         (word.ends_with('+') ? "=1" : "=0"));
  }
  return absl::OkStatus();
}

absl::Status CheckSettings(const Settings& settings, const Target& target) {
  const DeviceProfile& device = *target.device;
  if (target.architecture.suffixes.find(target.suffix) == std::string::npos) {
    return MakeError(ErrorKind::kCompilation,
                     "the architecture %s has no '%s' variant",
                     target.architecture.name, target.suffix);
  }
  for (const auto& [option, least] : settings.least_architectures) {
    if (target.architecture.number < least) {
      return MakeError(ErrorKind::kInvalidOption,
                       "the option %s needs a later architecture than %s",
                       option, target.Name());
    }
  }
  if (settings.relocatable &&
      Contains(device.missing, "separate_compilation")) {
    return MakeError(ErrorKind::kInvalidOption,
                     "the profile %s has no separate compilation, so it "
                     "refuses relocatable device code",
                     device.name);
  }
  return absl::OkStatus();
}

}  // namespace

const Feature* Target::MissingFeatureFor(std::string_view name) const {
  for (const Feature* feature : missing_features) {
    if (feature->HasBuiltin(name) || feature->HasFunction(name)) return feature;
  }
  return nullptr;
}

absl::StatusOr<Target> ChooseTarget(const Dialect& dialect,
                                    const Settings& settings,
                                    const DeviceProfile& device,
                                    bool device_was_chosen) {
  const std::string name = RequestedName(dialect, settings, device);
  absl::StatusOr<Target> target = FindTarget(dialect, device, name);
  RETURN_IF_ERROR(target.status());
  for (const std::string& each : settings.merged_architectures) {
    ASSIGN_OR_RETURN(const Target other, FindTarget(dialect, device, each));
    Merge(other, *target);
  }
  target->is_assembled = !target->is_virtual;
  if (settings.warp_size != 0)
    target->architecture.warp_size = settings.warp_size;
  target->device = &device;
  target->warp_size = device.lanes;

  if (device.api == dialect.api) {
    const TargetArchitecture& architecture = target->architecture;
    if (const DeviceProfile* variant =
            FindArchitecture(device, architecture.name)) {
      target->device = variant;
    } else if (device_was_chosen && !architecture.profile.empty() &&
               architecture.profile != device.name) {
      return MakeError(
          ErrorKind::kInvalidOption,
          "the architecture %s belongs to the profile %s; %s has %s", name,
          architecture.profile, device.name,
          absl::StrJoin(device.architectures, ", "));
    } else {
      target->device = StandInFor(architecture, device, device_was_chosen);
    }
    target->warp_size = architecture.warp_size != 0 ? architecture.warp_size
                                                    : target->device->lanes;
  }
  if (HasKnownFeatures(dialect, name)) FindMissingFeatures(dialect, *target);
  RETURN_IF_ERROR(SetSwitches(dialect, settings.architecture, *target));
  RETURN_IF_ERROR(CheckSettings(settings, *target));
  return *std::move(target);
}

}  // namespace gpurtc
