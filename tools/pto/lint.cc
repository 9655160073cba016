#include "tools/pto/lint.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "support/data_directory.h"
#include "support/error.h"
#include "support/read_file.h"
#include "tools/gpurtc/child.h"
#include "tools/pto/toolchain.h"

namespace gpurtc::pto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// The loader's exit code when a shared library is missing.
constexpr int kCannotLoad = 127;
constexpr int kCannotParse = 2;

constexpr char kA2A3[] = "2201";
constexpr char kA5[] = "3101";
constexpr char kLaterA5[] = "3510";

absl::StatusOr<Words> ListFiles(const Words& paths) {
  const std::set<fs::path> suffixes = {".h",   ".hh",  ".hpp", ".cc",
                                       ".cpp", ".cxx", ".cce", ".asc"};
  Words files;
  for (const std::string& path : paths) {
    std::error_code error;
    std::set<std::string> found;
    if (fs::is_directory(path, error)) {
      for (fs::recursive_directory_iterator entry(path, error);
           !error && entry != end(entry); entry.increment(error)) {
        if (suffixes.contains(entry->path().extension())) {
          found.insert(entry->path());
        }
      }
    } else if (fs::is_regular_file(path, error) &&
               access(path.c_str(), R_OK) == 0) {
      found.insert(path);
    }
    if (error || found.empty()) {
      return MakeError(ErrorKind::kFileNotFound,
                       "Cannot read any source at %s.", path);
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

// The value of __NPU_ARCH__ for a file.
std::string TargetOf(const std::string& file, const Words& flags) {
  std::error_code ignored;
  const bool in_a5 = absl::StrContains(
      fs::absolute(file, ignored).lexically_normal().string(), "/npu/a5/");
  std::string target = in_a5 ? kA5 : kA2A3;
  for (absl::string_view flag : flags) {
    if (absl::ConsumePrefix(&flag, "--npu-arch=dav-") ||
        absl::ConsumePrefix(&flag, "-D__NPU_ARCH__="))
      target = std::string(flag);
    if (absl::StartsWith(flag, "--cce-aicore-arch=dav-c220")) target = kA2A3;
    if (absl::StartsWith(flag, "--cce-aicore-arch=dav-c310")) target = kA5;
  }
  return target;
}

// So that the vendor compiler's flags can be pasted.
Words FlagsForClang(const Words& flags) {
  Words kept;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "-x" || flag == "-mllvm") {
      ++i;
    } else if (!flag.starts_with("-x") && !flag.starts_with("--cce-") &&
               !flag.starts_with("--npu-")) {
      kept.push_back(flag);
    }
  }
  return kept;
}

// What one run of the linter reads every file with.
struct Setting {
  auto operator<=>(const Setting&) const = default;

  fs::path library;
  std::string target;
};

// Files in no checkout take that of the first file that is in one.
absl::StatusOr<std::map<Setting, Words>> GroupFiles(const LintRequest& request,
                                                    const Words& files) {
  std::vector<fs::path> libraries;
  fs::path usual;
  for (const std::string& file : files) {
    ASSIGN_OR_RETURN(libraries.emplace_back(), FindLibrary(request.root, file));
    if (usual.empty()) usual = libraries.back();
  }
  std::map<Setting, Words> groups;
  for (size_t i = 0; i < files.size(); ++i) {
    groups[{libraries[i].empty() ? usual : libraries[i],
            TargetOf(files[i], request.flags)}]
        .push_back(files[i]);
  }
  return groups;
}

absl::StatusOr<Words> LinterCommand(const Setting& setting, const Words& files,
                                    const Words& flags) {
  ASSIGN_OR_RETURN(const fs::path clang, FindClang());
  Words command = {InstallPrefix() / "libexec/pto-lint", setting.library};
  command.insert(command.end(), files.begin(), files.end());
  // Both kinds of core at once, so that the code for each is checked.
  command.insert(command.end(),
                 {"--", clang, "--driver-mode=g++", "-std=gnu++20",
                  "-D__CCE_AICORE__", "-D__PTO_AUTO__", "-D__DAV_VEC__",
                  "-D__DAV_CUBE__", "-D__NPU_ARCH__=" + setting.target});
  const std::string family = setting.target == kA2A3 ? "C220" : "C310";
  if (setting.target == kA2A3 || setting.target == kA5 ||
      setting.target == kLaterA5) {
    command.insert(command.end(), {"-D__DAV_" + family + "_VEC__",
                                   "-D__DAV_" + family + "_CUBE__"});
  }
  if (!setting.library.empty())
    command.push_back("-I" + setting.library.string());
  for (const std::string& flag : FlagsForClang(flags)) command.push_back(flag);
  return command;
}

absl::StatusOr<std::string> RunLinter(const Words& command) {
  ASSIGN_OR_RETURN(const auto scratch, TemporaryFolder::Create());
  const ChildRequest request = {.command = command,
                                .output = scratch->path() + "/findings",
                                .errors = scratch->path() + "/errors"};
  ASSIGN_OR_RETURN(const auto linter, Child::Start(request));
  const Ending ending = linter->Wait();
  if (ending.ok()) return ReadFile(request.output);
  std::string errors = ReadFile(request.errors).value_or("");
  if (ending.exit_code == kCannotLoad) {
    errors += absl::StrFormat(
        "The linter needs libclang-cpp and libLLVM 22. %s.", kHowToGetClang);
  } else if (ending.exit_code != kCannotParse) {
    errors += absl::StrFormat("The linter %s.", ending.Describe());
  } else if (absl::StrContains(errors, "file not found")) {
    errors +=
        "\nName the library with --pto-root, and other folders with -- -I.";
  }
  return MakeError(ErrorKind::kInvalidValue, errors);
}

}  // namespace

absl::StatusOr<Report> Lint(const LintRequest& request) {
  ASSIGN_OR_RETURN(const Words files, ListFiles(request.files));
  ASSIGN_OR_RETURN(const auto groups, GroupFiles(request, files));
  std::string output;
  for (const auto& [setting, group] : groups) {
    ASSIGN_OR_RETURN(const Words command,
                     LinterCommand(setting, group, request.flags));
    ASSIGN_OR_RETURN(const std::string lines, RunLinter(command));
    output += lines;
  }
  Report report = {.title = "gpurtc pto lint", .subjects = files};
  const std::pair<std::string, std::string> advice = {"severity", "advice"};
  std::set<absl::string_view> seen;  // Two groups may share a header.
  for (const absl::string_view line :
       absl::StrSplit(output, '\n', absl::SkipEmpty())) {
    if (!seen.insert(line).second) continue;
    const std::optional<Finding> finding = FindingFromJson(std::string(line));
    if (!finding) {
      return MakeError(ErrorKind::kInternal, "The linter wrote: %s", line);
    }
    if (finding->kind == "note") {
      report.notes.push_back(finding->message);
    } else if (!request.errors_only ||
               std::ranges::count(finding->details, advice) == 0) {
      report.findings.push_back(*finding);
    }
  }
  return report;
}

}  // namespace gpurtc::pto
