#include "rtc/commands/header_libraries.h"

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "rtc/commands/find_file.h"
#include "support/error.h"

namespace gpurtc {
namespace {

Words FoldersIn(const char* variable) {
  const char* const value = std::getenv(variable);
  return absl::StrSplit(value != nullptr ? value : "", ':', absl::SkipEmpty());
}

// Where the packages of the user's environments may be, the active ones first.
// Asking Python would take longer than a small compilation.
Words Prefixes() {
  Words prefixes = FoldersIn("VIRTUAL_ENV");
  Append(prefixes, FoldersIn("CONDA_PREFIX"));
  for (const std::string& bin : FoldersIn("PATH"))
    prefixes.push_back(bin + "/..");
  for (const std::string& home : FoldersIn("HOME"))
    prefixes.push_back(home + "/.local");
  return prefixes;
}

// Each place is a folder, and patterns of where the library lies in it.
absl::StatusOr<std::vector<std::pair<std::string, Words>>> PlacesOf(
    const YamlNode& library) {
  Words in_conda, in_python;
  RETURN_IF_ERROR(library.GetIfPresent("conda_folders", in_conda));
  RETURN_IF_ERROR(library.GetIfPresent("python_folders", in_python));
  Words in_prefix;
  // A vendor's own SDK has the same layout, and is never used unasked.
  for (const std::string& folder : in_conda)
    in_prefix.push_back("conda-meta/../" + folder);
  for (const std::string& folder : in_python) {
    in_prefix.push_back("lib/python3*/*-packages/" + folder);
    // Beside pyenv's shims.
    in_prefix.push_back("versions/*/lib/python3*/*-packages/" + folder);
  }
  std::vector<std::pair<std::string, Words>> places;
  for (const std::string& folder : FoldersIn("PYTHONPATH"))
    places.emplace_back(folder, in_python);
  for (const std::string& prefix : Prefixes())
    places.emplace_back(prefix, in_prefix);
  return places;
}

absl::StatusOr<std::string> FolderOf(const YamlNode& library) {
  std::string marker;
  RETURN_IF_ERROR(library.GetIfPresent("marker", marker));
  ASSIGN_OR_RETURN(const auto places, PlacesOf(library));
  for (const auto& [folder, patterns] : places) {
    for (const std::string& pattern : patterns) {
      const std::string file =
          FindFile(folder, absl::StrCat(pattern, "/", marker));
      if (file.empty()) continue;
      std::error_code error;
      return std::filesystem::canonical(
          file.substr(0, file.size() - marker.size()), error);
    }
  }
  return "";
}

bool HasOtherHeaders(const HeaderLibrary& library) {
  std::error_code error;
  for (const auto& entry :
       std::filesystem::directory_iterator(library.folder, error)) {
    if (!MatchesAny(library.headers, entry.path().filename().string() + "/"))
      return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<std::vector<HeaderLibrary>> FindHeaderLibraries(
    const YamlNode& command) {
  std::vector<HeaderLibrary> libraries;
  const YamlNode* table = command.Find("header_libraries");
  if (table == nullptr) return libraries;
  ASSIGN_OR_RETURN(const auto entries, table->Entries());
  for (const auto& [name, row] : entries) {
    RETURN_IF_ERROR(row.CheckKeys(
        {"headers", "advice", "marker", "conda_folders", "python_folders"}));
    HeaderLibrary& library = libraries.emplace_back();
    ASSIGN_OR_RETURN(library.headers, row.Get<Words>("headers"));
    ASSIGN_OR_RETURN(const auto advice, row.Get<std::string>("advice"));
    library.advice = absl::StrCat(name, " does not come with gpurtc. ", advice);
    ASSIGN_OR_RETURN(library.folder, FolderOf(row));
    library.shares_folder = HasOtherHeaders(library);
  }
  return libraries;
}

std::string AdviceForMissingHeader(const std::vector<HeaderLibrary>& libraries,
                                   std::string_view log) {
  const size_t end = log.find("' file not found");
  if (end == std::string_view::npos) return "";
  const size_t start = log.rfind('\'', end - 1) + 1;
  const std::string header(log.substr(start, end - start));
  for (const HeaderLibrary& library : libraries) {
    if (library.folder.empty() && MatchesAny(library.headers, header))
      return library.advice;
  }
  return "";
}

}  // namespace gpurtc
