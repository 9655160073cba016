#include "mappings/profile_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string_view>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/defects.h"
#include "mappings/sdks.h"

namespace gpurtc {
namespace {

using Names = std::vector<std::string>;
using Dimensions = std::array<uint32_t, 3>;

constexpr int kFormat = 1;
// The vendors' APIs report most limits as an int.
constexpr uint64_t kIntMax = INT32_MAX;

struct Field {
  const char* key;
  std::variant<std::string DeviceProfile::*, uint32_t DeviceProfile::*,
               uint64_t DeviceProfile::*, Dimensions DeviceProfile::*,
               Names DeviceProfile::*, LaneScheduling DeviceProfile::*>
      member;
  bool required = true;
  uint64_t least = 1;
  uint64_t most = kIntMax;
  const char* same_as = nullptr;  // An earlier field that is its default.
  const char* backend = nullptr;  // The only backend that applies it.
  bool shows_default = false;     // It is listed even if no file sets it.
};

#define FIELD(name) .key = #name, .member = &DeviceProfile::name
constexpr Field kFields[] = {
    {FIELD(device_name)},
    {FIELD(aliases), .required = false},
    {FIELD(arch_features), .required = false},
    {FIELD(compute_major), .least = 0, .most = 999},
    {FIELD(compute_minor), .least = 0, .most = 9},
    {FIELD(warp_size), .least = 32, .most = 1024},
    {FIELD(lanes), .same_as = "warp_size"},
    {FIELD(lane_scheduling), .required = false, .shows_default = true},
    {FIELD(max_threads_per_block), .most = 1024},
    {FIELD(default_launch_bound), .required = false, .least = 0,
     .backend = "dcu"},
    {FIELD(max_block_dim), .most = 1024},
    {FIELD(max_grid_dim)},
    {FIELD(max_runtime_grid_dim), .required = false},
    {FIELD(max_threads_per_axis), .required = false, .least = 0,
     .most = UINT32_MAX},
    {FIELD(multiprocessors)},
    {FIELD(max_threads_per_multiprocessor)},
    {FIELD(max_blocks_per_multiprocessor), .required = false,
     .shows_default = true},
    {FIELD(registers_per_block)},
    {FIELD(registers_per_thread)},
    {FIELD(total_memory), .most = uint64_t{1} << 42},
    {FIELD(shared_memory_per_block), .least = 0, .most = 1 << 20},
    {FIELD(shared_memory_per_block_optin), .least = 0, .most = 1 << 20,
     .same_as = "shared_memory_per_block"},
    {FIELD(shared_memory_per_multiprocessor), .least = 0,
     .same_as = "shared_memory_per_block_optin"},
    {FIELD(hidden_shared_memory), .required = false, .least = 0,
     .backend = "musa"},
    {FIELD(constant_memory), .least = 0},
    {FIELD(max_parameter_size)},
    {FIELD(max_local_memory_per_thread), .most = 512 << 10},
    {FIELD(max_stack_per_warp), .required = false, .least = 0},
    {FIELD(cache_size), .required = false},
    {FIELD(max_texture_width), .required = false, .most = 65536},
    {FIELD(missing), .required = false},
};
#undef FIELD

// A key's last value in the chain of files.
struct Setting {
  YamlNode node;
  size_t order;  // Later settings are blamed for a conflict.
};
using Settings = std::map<std::string, Setting>;

absl::Status ReadField(const YamlNode& node, const Field& /*field*/,
                       std::string& out) {
  ASSIGN_OR_RETURN(out, node.As<std::string>());
  return absl::OkStatus();
}

absl::Status ReadField(const YamlNode& node, const Field& /*field*/,
                       Names& out) {
  ASSIGN_OR_RETURN(out, node.As<Names>());
  return absl::OkStatus();
}

template <std::unsigned_integral Number>
absl::Status ReadField(const YamlNode& node, const Field& field, Number& out) {
  const absl::StatusOr<uint64_t> value = node.As<uint64_t>();
  if (value.ok() && field.least <= *value && *value <= field.most) {
    out = static_cast<Number>(*value);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const std::string text, node.As<std::string>());
  return node.Error(absl::StrFormat(
      "%s must be a whole number from %d to %d (KiB, MiB or GiB may follow "
      "it), not '%s'.",
      field.key, field.least, field.most, text));
}

absl::Status ReadField(const YamlNode& node, const Field& field,
                       Dimensions& out) {
  const auto items = node.As<std::vector<YamlNode>>();
  if (!items.ok() || items->size() != out.size()) {
    return node.Error(absl::StrCat(field.key, " must be a list: [x, y, z]."));
  }
  for (size_t axis = 0; axis < out.size(); ++axis) {
    RETURN_IF_ERROR(ReadField((*items)[axis], field, out[axis]));
  }
  return absl::OkStatus();
}

// In the order of LaneScheduling.
Names SchedulingNames() { return {"independent", "lock_step"}; }

absl::Status ReadField(const YamlNode& node, const Field& /*field*/,
                       LaneScheduling& out) {
  ASSIGN_OR_RETURN(const size_t index, node.OneOf(SchedulingNames()));
  out = static_cast<LaneScheduling>(index);
  return absl::OkStatus();
}

std::string Show(const std::string& text) { return text; }
std::string Show(uint32_t number) { return absl::StrCat(number); }
std::string Show(const Names& names) { return absl::StrJoin(names, ", "); }
std::string Show(const Dimensions& size) { return absl::StrJoin(size, ", "); }
std::string Show(LaneScheduling scheduling) {
  return SchedulingNames()[static_cast<size_t>(scheduling)];
}
std::string Show(uint64_t bytes) {
  constexpr const char* kUnits[] = {"B", "KiB", "MiB", "GiB"};
  const int unit = bytes == 0 ? 0 : std::min(std::countr_zero(bytes) / 10, 3);
  return absl::StrCat(bytes >> (10 * unit), " ", kUnits[unit]);
}

// Whether `section` gives a key another value than it has so far.
template <typename Value>
bool Changes(const YamlNode& section, const char* key,
             const Settings& settings) {
  const YamlNode* const node = section.Find(key);
  const auto old = settings.find(key);
  return node != nullptr && old != settings.end() &&
         node->As<Value>() != old->second.node.As<Value>();
}

absl::Status Apply(const YamlNode* section, size_t order, Settings& settings) {
  if (section == nullptr) return absl::OkStatus();
  Names keys = {"defects"};
  for (const Field& field : kFields) keys.emplace_back(field.key);
  RETURN_IF_ERROR(section->CheckKeys(keys));
  ASSIGN_OR_RETURN(const auto entries, section->Entries());
  // A section that changes the grid's limit means it for every launch.
  if (Changes<Names>(*section, "max_grid_dim", settings))
    settings.erase("max_runtime_grid_dim");
  // Likewise, the limit on local memory is then the compiler's too.
  if (Changes<uint64_t>(*section, "max_local_memory_per_thread", settings))
    settings.erase("max_stack_per_warp");
  for (const auto& [key, node] : entries) {
    settings.insert_or_assign(key, Setting{node, order});
  }
  const YamlNode* const defects = section->Find("defects");
  if (defects == nullptr) return absl::OkStatus();
  RETURN_IF_ERROR(defects->CheckKeys(DefectNames()));
  ASSIGN_OR_RETURN(const auto rows, defects->Entries());
  for (const auto& [name, row] : rows)
    settings.insert_or_assign(kDefectPrefix + name, Setting{row, order});
  return absl::OkStatus();
}

// A row is {effect, source}, or false to drop one that a profile inherits.
absl::Status ReadDefects(const Settings& settings,
                         std::vector<ProfileValue>& values) {
  for (const auto& [key, setting] : settings) {
    const YamlNode& row = setting.node;
    if (!key.starts_with(kDefectPrefix) || !row.As<bool>().value_or(true))
      continue;
    RETURN_IF_ERROR(row.CheckKeys({"effect", "source"}));
    ASSIGN_OR_RETURN(const auto effect, row.Get<std::string>("effect"));
    ASSIGN_OR_RETURN(const auto source, row.Get<std::string>("source"));
    values.push_back({key, absl::StrCat(effect, " (", source, ")."),
                      row.evidence(), row.Location()});
  }
  return absl::OkStatus();
}

// All that a file sets wins over all that the file it extends sets.
absl::StatusOr<Settings> SettingsOf(const std::string& arch,
                                    const std::vector<YamlNode>& files) {
  Settings settings;
  size_t order = 0;
  for (const YamlNode& file : files) {
    RETURN_IF_ERROR(Apply(file.Find("device"), order++, settings));
    if (const YamlNode* architectures = file.Find("architectures")) {
      RETURN_IF_ERROR(Apply(architectures->Find(arch), order++, settings));
    }
  }
  for (const Field& field : kFields) {
    if (field.same_as != nullptr && settings.contains(field.same_as)) {
      settings.emplace(field.key, settings.at(field.same_as));
    }
  }
  return settings;
}

absl::Status CheckConsistent(const DeviceProfile& device,
                             const Settings& settings) {
  if (device.lanes != 32 && device.lanes != 64) {
    return settings.at("lanes").node.Error(absl::StrFormat(
        "lanes, which defaults to warp_size, is %d; the choices are 32, 64.",
        device.lanes));
  }
  if (!std::has_single_bit(device.warp_size)) {
    return settings.at("warp_size")
        .node.Error("warp_size must be a power of two.");
  }
  constexpr std::pair<const char*, const char*> kAtMost[] = {
      {"lanes", "warp_size"},
      {"warp_size", "max_threads_per_block"},
      {"max_threads_per_block", "max_threads_per_multiprocessor"},
      {"registers_per_thread", "registers_per_block"},
      {"hidden_shared_memory", "shared_memory_per_block"},
      {"shared_memory_per_block", "shared_memory_per_block_optin"},
      {"shared_memory_per_block_optin", "shared_memory_per_multiprocessor"},
  };
  for (const auto& [small_key, large_key] : kAtMost) {
    if (!settings.contains(small_key)) continue;
    const Setting& small = settings.at(small_key);
    const Setting& large = settings.at(large_key);
    ASSIGN_OR_RETURN(const uint64_t small_value, small.node.As<uint64_t>());
    ASSIGN_OR_RETURN(const uint64_t large_value, large.node.As<uint64_t>());
    if (small_value <= large_value) continue;
    return (small.order >= large.order ? small : large)
        .node.Error(absl::StrFormat("%s (%d) must not exceed %s (%d) on %s.",
                                    small_key, small_value, large_key,
                                    large_value, device.arch));
  }
  if (settings.contains("missing")) {
    ASSIGN_OR_RETURN(const auto names,
                     settings.at("missing").node.As<std::vector<YamlNode>>());
    for (const YamlNode& name : names) {
      RETURN_IF_ERROR(
          name.OneOf({"separate_compilation", "pageable_memory_access",
                      "misaligned_access", "constant_writes", "local_atomics",
                      "host_access_to_device_memory", "textures",
                      "volume_filtering", "hipblaslt"})
              .status());
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Architecture> ReadArchitecture(
    const DeviceProfile& identity, const YamlNode::Entry& declaration,
    const std::vector<YamlNode>& files) {
  Architecture result = {.profile = identity, .values = {}};
  DeviceProfile& device = result.profile;
  device.arch = declaration.first;
  ASSIGN_OR_RETURN(const Settings settings, SettingsOf(device.arch, files));
  for (const Field& field : kFields) {
    const auto found = settings.find(field.key);
    if (found == settings.end()) {
      if (field.shows_default) {
        const auto show = [&](auto member) { return Show(device.*member); };
        result.values.push_back({field.key, std::visit(show, field.member),
                                 Evidence::kAssumed, "default"});
      }
      if (!field.required) continue;
      const std::string others = Show(identity.architectures);
      return declaration.second.Error(absl::StrCat(
          "the new architecture '", device.arch, "' needs a value for ",
          field.key, others.empty() ? "" : "; the others are ", others, "."));
    }
    const YamlNode& node = found->second.node;
    if (field.backend != nullptr && device.backend != field.backend &&
        node.As<uint64_t>().value_or(1) != 0) {
      return node.Error(absl::StrFormat("%s needs 'backend: %s', not %s.",
                                        field.key, field.backend,
                                        device.backend));
    }
    const auto read = [&](auto member) {
      RETURN_IF_ERROR(ReadField(node, field, device.*member));
      result.values.push_back(
          {field.key, Show(device.*member), node.evidence(), node.Location()});
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(std::visit(read, field.member));
    // Only a default: lane_scheduling is read after lanes.
    if (field.key == std::string_view("lanes") && device.lanes == 64) {
      device.lane_scheduling = LaneScheduling::kLockStep;
    }
  }
  if (!settings.contains("max_runtime_grid_dim"))
    device.max_runtime_grid_dim = device.max_grid_dim;
  RETURN_IF_ERROR(CheckConsistent(device, settings));
  RETURN_IF_ERROR(ReadDefects(settings, result.values));
  return result;
}

absl::Status ReadChoice(const std::vector<YamlNode>& files, const char* key,
                        const Names& choices, std::string& out) {
  RETURN_IF_ERROR(files.front().Get(key).status());
  for (const YamlNode& file : files) {
    if (const YamlNode* node = file.Find(key)) {
      ASSIGN_OR_RETURN(const size_t index, node->OneOf(choices));
      out = choices[index];
    }
  }
  return absl::OkStatus();
}

// Each architecture, where it is first named.
absl::StatusOr<std::vector<YamlNode::Entry>> Declarations(
    const std::vector<YamlNode>& files) {
  std::vector<YamlNode::Entry> declarations;
  for (const YamlNode& file : files) {
    const YamlNode* section = file.Find("architectures");
    if (section == nullptr) continue;
    ASSIGN_OR_RETURN(const auto entries, section->Entries());
    for (const auto& [name, node] : entries) {
      if (name.empty() || name != absl::AsciiStrToLower(name) ||
          name.find_first_of(":/ ") != std::string::npos) {
        return node.Error(absl::StrFormat(
            "the architecture '%s' must be one word in lower case.", name));
      }
      if (std::ranges::count(declarations, name, &YamlNode::Entry::first) ==
          0) {
        declarations.emplace_back(name, node);
      }
    }
  }
  if (!declarations.empty()) return declarations;
  return files.back().Error("a profile needs 'extends' or 'architectures'.");
}

// Whether a file extends the base, and none but the base names `arch`.
bool IsOnlyInherited(const std::string& arch,
                     const std::vector<YamlNode>& files) {
  return files.size() > 1 &&
         std::none_of(
             files.begin() + 1, files.end(), [&](const YamlNode& file) {
               const YamlNode* section = file.Find("architectures");
               return section != nullptr && section->Find(arch) != nullptr;
             });
}

}  // namespace

absl::Status CheckProfileFile(const YamlNode& file) {
  int format = kFormat;
  RETURN_IF_ERROR(file.GetIfPresent("format", format));
  if (format != kFormat) {
    return file.Find("format")->Error(absl::StrFormat(
        "this release of gpurtc reads format %d, not %d.", kFormat, format));
  }
  return file.CheckKeys({"format", "extends", "name", "vendor", "backend",
                         "api", "default_architecture", "device",
                         "architectures"});
}

absl::StatusOr<std::vector<Architecture>> ReadArchitectures(
    const std::vector<YamlNode>& files, const std::string& default_name,
    const std::string& default_architecture) {
  ASSIGN_OR_RETURN(const auto declarations, Declarations(files));
  DeviceProfile identity;
  identity.name = default_name;
  RETURN_IF_ERROR(files.back().GetIfPresent("name", identity.name));
  for (const YamlNode& file : files) {
    RETURN_IF_ERROR(file.GetIfPresent("vendor", identity.vendor));
  }
  RETURN_IF_ERROR(ReadChoice(files, "backend",
                             {"cuda", "dcu", "gpu", "musa", "ppu"},
                             identity.backend));
  ASSIGN_OR_RETURN(const Names apis, ListApis());
  RETURN_IF_ERROR(ReadChoice(files, "api", apis, identity.api));

  std::vector<Architecture> architectures;
  for (const YamlNode::Entry& declaration : declarations) {
    absl::StatusOr<Architecture> read =
        ReadArchitecture(identity, declaration, files);
    // A release may add an architecture that an older file's values do not fit.
    if (!read.ok() && !default_architecture.empty() &&
        declaration.first != default_architecture &&
        IsOnlyInherited(declaration.first, files))
      continue;
    ASSIGN_OR_RETURN(architectures.emplace_back(), std::move(read));
    identity.architectures.push_back(declaration.first);
  }
  for (Architecture& architecture : architectures) {
    architecture.profile.architectures = identity.architectures;
  }
  return architectures;
}

}  // namespace gpurtc
