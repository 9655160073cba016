#include "tools/gpurtc/environment.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "mappings/profiles.h"
#include "mappings/sdks.h"
#include "mappings/vendors.h"
#include "support/data_directory.h"
#include "support/error.h"
#include "tools/redirect/variables.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Puts `entries` first in a colon-separated list, without repeating any. Those
// of SDKs that an earlier call put there are dropped.
void Prepend(const fs::path& prefix, const char* name,
             std::vector<std::string> entries, Environment& environment) {
  const std::vector<std::string> ours = entries;
  const std::string earlier_sdks = prefix / "sdk-";
  const std::string default_headers = prefix / "sdk/include";
  if (const std::string old = Variable(name); !old.empty()) {
    for (const absl::string_view entry : absl::StrSplit(old, ':')) {
      if (std::ranges::count(ours, entry) == 0 && entry != default_headers &&
          !absl::StartsWith(entry, earlier_sdks))
        entries.emplace_back(entry);
    }
  }
  environment[name] = absl::StrJoin(entries, ":");
}

// The loader splits its lists at colons, and LD_PRELOAD at spaces too, so a
// prefix that has either is reached through a link in the user's cache.
absl::StatusOr<fs::path> LoadablePrefix(bool preload) {
  const char* separators = preload ? " :;" : ":;";
  const auto is_loadable = [&](const fs::path& path) {
    return path.is_absolute() &&
           path.native().find_first_of(separators) == std::string::npos;
  };
  const fs::path& prefix = InstallPrefix();
  if (is_loadable(prefix)) return prefix;
  const std::string name =
      absl::StrCat("gpurtc-prefix-", absl::Hex(fs::hash_value(prefix)));
  for (const fs::path& folder : {fs::path(Variable("XDG_CACHE_HOME")),
                                 fs::path(Variable("HOME")) / ".cache",
                                 fs::path(Variable("XDG_RUNTIME_DIR"))}) {
    if (!is_loadable(folder)) continue;
    std::error_code error;
    fs::create_directories(folder, error);
    fs::create_directory_symlink(prefix, folder / name, error);
    if (fs::equivalent(prefix, folder / name, error)) return folder / name;
  }
  return MakeError(ErrorKind::kNotSupported,
                   "The loader cannot use a path with a space or colon, and no "
                   "cache folder can hold a link to '%s'. Move it.",
                   prefix.string());
}

// The file that a shell would start, with its links followed. Empty if none.
fs::path FindProgram(const std::string& name) {
  std::error_code error;
  if (name.find('/') != std::string::npos) return fs::canonical(name, error);
  for (const absl::string_view folder : absl::StrSplit(Variable("PATH"), ':')) {
    const fs::path file = fs::path(std::string(folder)) / name;
    if (fs::is_regular_file(file, error)) return fs::canonical(file, error);
  }
  return {};
}

// The conda environment that the program, or a script's Python, belongs to.
fs::path CondaEnvironment(const std::string& program) {
  std::error_code error;
  for (const fs::path& folder :
       {FindProgram(program).parent_path().parent_path(),
        FindProgram("python3").parent_path().parent_path(),
        fs::path(Variable("CONDA_PREFIX"))}) {
    if (folder.is_absolute() && fs::exists(folder / "conda-meta", error))
      return folder;
  }
  return {};
}

// Whether a library has a later version than the one that we would load.
bool IsNewerThanOurs(const fs::path& library) {
  void* const ours = dlopen(library.filename().c_str(), RTLD_LAZY);
  const link_map* map = nullptr;
  if (ours == nullptr || dlinfo(ours, RTLD_DI_LINKMAP, &map) != 0) return false;
  std::error_code error;
  return strverscmp(fs::canonical(library, error).filename().c_str(),
                    fs::canonical(map->l_name, error).filename().c_str()) > 0;
}

// A process has one copy of each library that the core needs. The core would
// bring in the system's, which can be too old for conda's Python modules.
std::vector<std::string> NewerDependencies(const std::string& program) {
  std::vector<std::string> libraries;
  const fs::path conda = CondaEnvironment(program);
  if (conda.empty() || conda.native().find(':') != std::string::npos)
    return libraries;
  for (const char* name : {"libstdc++.so.6", "libz.so.1", "libzstd.so.1"}) {
    if (IsNewerThanOurs(conda / "lib" / name))
      libraries.push_back(conda / "lib" / name);
  }
  return libraries;
}

}  // namespace

absl::StatusOr<Environment> MakeEnvironment(const EnvironmentRequest& request) {
  Environment environment;
  if (!request.profile.empty() || ProfileIsChosen()) {
    RETURN_IF_ERROR((request.profile.empty() ? CurrentProfile("")
                                             : FindProfile(request.profile))
                        .status());
    ASSIGN_OR_RETURN(
        environment["GPURTC_PROFILE"],
        AbsoluteProfileSpec(request.profile.empty() ? Variable("GPURTC_PROFILE")
                                                    : request.profile));
  }
  ASSIGN_OR_RETURN(const fs::path prefix, LoadablePrefix(request.preload));
  const fs::path sdk = prefix / "sdk";
  if (std::error_code error; !fs::exists(sdk / "lib/libcuda.so", error)) {
    return MakeError(ErrorKind::kFileNotFound,
                     "No libraries in %s. Reinstall gpurtc.",
                     (sdk / "lib").string());
  }
  ASSIGN_OR_RETURN(const std::vector<Sdk> chosen, ChooseSdks(request.sdks));
  std::map<std::string, fs::path> folders;  // By API.
  std::vector<std::string> names;
  for (const Sdk& each : chosen) {
    folders[each.api] = prefix / InstalledFolderName(each);
    names.push_back(each.name);
  }
  if (!names.empty()) environment[kSdkVariable] = absl::StrJoin(names, ",");
  ASSIGN_OR_RETURN(const std::vector<VendorEntry> vendors, ListVendors());
  for (const VendorEntry& vendor : vendors) {
    for (const std::string& name : vendor.sdk_variables)
      environment[name] =
          folders.contains(vendor.api) ? folders[vendor.api] : sdk;
  }
  for (const auto& [variable, below] : {std::pair{"PATH", "bin"},
                                        {"CPATH", "include"},
                                        {"CMAKE_INCLUDE_PATH", "include"},
                                        {"CMAKE_LIBRARY_PATH", "lib"},
                                        {"LIBRARY_PATH", "lib"},
                                        {"LD_LIBRARY_PATH", "lib"}}) {
    std::vector<std::string> entries;
    entries.reserve(folders.size() + 2);
    for (const auto& [api, folder] : folders) entries.push_back(folder / below);
    if (folders.empty() || std::string_view(variable) != "CPATH")
      entries.push_back(sdk / below);
    entries.push_back(prefix / below);
    Prepend(prefix, variable, std::move(entries), environment);
  }
  // A folder that a build names with -isystem, as CMake does, is searched after
  // all of CPATH. The default SDKs' headers must come later still.
  if (!folders.empty()) {
    for (const char* variable : {"C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
      Prepend(prefix, variable, {sdk / "include"}, environment);
  }
  if (request.preload) {
    Prepend(prefix, "LD_AUDIT", {prefix / "libexec/redirect.so"}, environment);
    if (auto newer = NewerDependencies(request.program); !newer.empty())
      Prepend(prefix, GPURTC_NEWER_LIBRARIES_VARIABLE, std::move(newer),
              environment);
  }
  return environment;
}

std::string ShellCommands(const Environment& environment) {
  std::string commands;
  for (const auto& [name, value] : environment) {
    absl::StrAppend(&commands, "export ", name, "='",
                    absl::StrReplaceAll(value, {{"'", "'\\''"}}), "'\n");
  }
  return commands;
}

}  // namespace gpurtc
