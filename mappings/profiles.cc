#include "mappings/profiles.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/data_directory.h"
#include "support/fork_safe_mutex.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxChain = 16;

// A parsed NAME, NAME:ARCH, PATH or PATH:ARCH.
struct Spec {
  fs::path file;
  std::optional<std::string> arch;
};

// All the architectures of one file.
struct Family {
  std::vector<Architecture> architectures;
  std::vector<DeviceProfile> pinned;  // The same, with arch_is_pinned set.
  const DeviceProfile* preferred = nullptr;

  absl::StatusOr<size_t> IndexOf(const std::string& arch) const {
    const std::string name = absl::AsciiStrToLower(arch);
    for (size_t i = 0; i < pinned.size(); ++i) {
      if (pinned[i].arch == name ||
          std::ranges::count(pinned[i].aliases, name) != 0) {
        return i;
      }
    }
    return MakeError(ErrorKind::kInvalidProfile,
                     "%s has no architecture '%s'; the choices are %s.",
                     pinned[0].name, arch,
                     absl::StrJoin(pinned[0].architectures, ", "));
  }

  const DeviceProfile* Profile(size_t index, bool is_pinned) const {
    return is_pinned ? &pinned[index] : &architectures[index].profile;
  }
};

fs::path BuiltinDirectory() { return DataDirectory() / "mappings/devices"; }

absl::Status UnknownProfile(const std::string& name) {
  const std::vector<std::string> names = BuiltinProfileNames();
  if (names.empty()) {
    return MakeError(ErrorKind::kInvalidProfile,
                     "No device profiles in %s. Reinstall gpurtc, or correct "
                     "GPURTC_DATA_DIR.",
                     BuiltinDirectory().string());
  }
  return MakeError(
      ErrorKind::kInvalidProfile,
      "Unknown profile '%s'; the choices are %s, or the path of a YAML file.",
      name, absl::StrJoin(names, ", "));
}

// A relative path is taken from `folder`.
absl::StatusOr<Spec> ParseSpec(const std::string& text,
                               const fs::path& folder) {
  std::error_code error;
  std::string name(absl::StripAsciiWhitespace(text));
  Spec spec;
  const size_t colon = name.find(':', name.rfind('/') + 1);
  if (colon != std::string::npos && !fs::exists(folder / name, error)) {
    spec.arch = name.substr(colon + 1);
    name.resize(colon);
  }
  if (name.find_first_of("/.") == std::string::npos) {
    const std::string lower = absl::AsciiStrToLower(name);
    spec.file = BuiltinDirectory() / (lower + ".yaml");
    if (!fs::exists(spec.file, error)) return UnknownProfile(lower);
  } else {
    spec.file = fs::absolute(folder / name, error).lexically_normal();
  }
  return spec;
}

// The files that a profile is made of, base first.
struct Chain {
  struct Choice {
    std::string arch;
    bool is_pinned;
    YamlNode source;
  };
  std::vector<YamlNode> files;
  std::optional<Choice>
      choice;  // The default architecture, from the last file that sets one.
};

absl::Status Locate(const absl::Status& status, const YamlNode& node) {
  return node.Error(std::string(status.message()));
}

absl::StatusOr<Chain> LoadChain(const fs::path& path, size_t depth) {
  ASSIGN_OR_RETURN(const YamlNode file, YamlNode::Load(path));
  RETURN_IF_ERROR(CheckProfileFile(file));
  Chain chain;
  if (const YamlNode* extends = file.Find("extends")) {
    if (depth == kMaxChain) return extends->Error("the file extends itself.");
    ASSIGN_OR_RETURN(const std::string text, extends->As<std::string>());
    const absl::StatusOr<Spec> base = ParseSpec(text, path.parent_path());
    if (!base.ok()) return Locate(base.status(), *extends);
    if (std::error_code error; !fs::exists(base->file, error)) {
      return extends->Error(absl::StrCat("no file ", base->file.string(), "."));
    }
    ASSIGN_OR_RETURN(chain, LoadChain(base->file, depth + 1));
    if (base->arch) chain.choice = {*base->arch, true, *extends};
  }
  if (const YamlNode* node = file.Find("default_architecture")) {
    ASSIGN_OR_RETURN(const std::string arch, node->As<std::string>());
    chain.choice = {arch, false, *node};
  }
  chain.files.push_back(file);
  return chain;
}

absl::StatusOr<std::unique_ptr<Family>> LoadFamily(const fs::path& path) {
  ASSIGN_OR_RETURN(const Chain chain, LoadChain(path, 0));
  auto family = std::make_unique<Family>();
  ASSIGN_OR_RETURN(family->architectures,
                   ReadArchitectures(chain.files, path.stem(),
                                     chain.choice ? chain.choice->arch : ""));
  for (const Architecture& architecture : family->architectures) {
    family->pinned.emplace_back(architecture.profile).arch_is_pinned = true;
  }
  family->preferred = family->Profile(0, false);
  if (chain.choice) {
    const absl::StatusOr<size_t> index = family->IndexOf(chain.choice->arch);
    if (!index.ok()) return Locate(index.status(), chain.choice->source);
    family->preferred = family->Profile(*index, chain.choice->is_pinned);
  }
  return family;
}

class Catalogue {
 public:
  static Catalogue& Get() {
    static auto* const catalogue = new Catalogue;
    return *catalogue;
  }

  // A spec keeps its first meaning, even if the working directory changes.
  absl::StatusOr<const DeviceProfile*> Find(const std::string& text) {
    const std::scoped_lock lock(ForkSafeMutex<DeviceProfile>());
    if (const auto known = specs_.find(text); known != specs_.end()) {
      return known->second;
    }
    ASSIGN_OR_RETURN(const Spec spec, ParseSpec(text, {}));
    if (!files_.contains(spec.file)) {
      ASSIGN_OR_RETURN(auto loaded, LoadFamily(spec.file));
      Remember(spec.file, std::move(loaded));
    }
    const Family& family = *files_.at(spec.file);
    if (!spec.arch) return specs_[text] = family.preferred;
    ASSIGN_OR_RETURN(const size_t index, family.IndexOf(*spec.arch));
    return specs_[text] = family.Profile(index, true);
  }

  const Family* FamilyOf(const DeviceProfile& profile) {
    const std::scoped_lock lock(ForkSafeMutex<DeviceProfile>());
    if (const auto found = owners_.find(&profile); found != owners_.end()) {
      return found->second;
    }
    // `profile` is a copy, so look it up by name.
    for (const auto& [path, family] : files_) {
      if (family->preferred->name == profile.name) return family.get();
    }
    return nullptr;
  }

 private:
  void Remember(const fs::path& path, std::unique_ptr<Family> family) {
    for (size_t i = 0; i < family->pinned.size(); ++i) {
      owners_[family->Profile(i, false)] = family.get();
      owners_[family->Profile(i, true)] = family.get();
    }
    files_[path] = std::move(family);
  }

  std::map<fs::path, std::unique_ptr<Family>> files_;
  std::map<std::string, const DeviceProfile*> specs_;
  std::map<const DeviceProfile*, const Family*> owners_;
};

const char* ChosenProfile() {
  const char* value = std::getenv("GPURTC_PROFILE");
  return value != nullptr && *value != '\0' ? value : nullptr;
}

}  // namespace

absl::StatusOr<const DeviceProfile*> FindProfile(const std::string& spec) {
  return Catalogue::Get().Find(spec);
}

absl::StatusOr<std::string> AbsoluteProfileSpec(const std::string& spec) {
  ASSIGN_OR_RETURN(const Spec parsed, ParseSpec(spec, {}));
  if (parsed.file.parent_path() == BuiltinDirectory()) return spec;
  return parsed.file.string() + (parsed.arch ? ":" + *parsed.arch : "");
}

bool ProfileIsChosen() { return ChosenProfile() != nullptr; }

absl::StatusOr<const DeviceProfile*> CurrentProfile(
    const std::string& fallback) {
  const char* chosen = ChosenProfile();
  if (chosen == nullptr) return FindProfile(fallback);
  absl::StatusOr<const DeviceProfile*> profile = FindProfile(chosen);
  if (profile.ok()) return profile;
  return MakeError(ErrorKind::kInvalidProfile, "GPURTC_PROFILE: %s",
                   profile.status().message());
}

const DeviceProfile* FindArchitecture(const DeviceProfile& device,
                                      const std::string& arch) {
  if (arch == device.arch) return &device;
  const Family* family = Catalogue::Get().FamilyOf(device);
  if (family == nullptr) return nullptr;
  const absl::StatusOr<size_t> index = family->IndexOf(arch);
  return index.ok() ? family->Profile(*index, device.arch_is_pinned) : nullptr;
}

const std::vector<ProfileValue>& ValuesOf(const DeviceProfile& profile) {
  static const auto* const none = new std::vector<ProfileValue>;
  const Family* family = Catalogue::Get().FamilyOf(profile);
  if (family == nullptr) return *none;
  return family->architectures[*family->IndexOf(profile.arch)].values;
}

std::vector<std::string> BuiltinProfileNames() {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::path& file :
       fs::directory_iterator(BuiltinDirectory(), error)) {
    if (file.extension() == ".yaml") names.push_back(file.stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace gpurtc
