#include "tools/pto/lint.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "support/data_directory.h"
#include "support/error.h"
#include "tools/gpurtc/child.h"
#include "tools/pto/toolchain.h"

namespace gpurtc::pto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// The loader's exit code when a shared library is missing.
constexpr int kCannotLoad = 127;
constexpr int kCannotParse = 2;

absl::StatusOr<Words> ListFiles(const Words& paths) {
  const std::set<fs::path> suffixes = {".h", ".hpp", ".cc", ".cpp", ".cce"};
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

// Both kinds of core at once, so that the code for each is checked.
Words TargetFlags(const Words& files) {
  const bool for_a5 = std::ranges::any_of(files, [](const std::string& file) {
    std::error_code ignored;
    return absl::StrContains(fs::absolute(file, ignored).string(), "/npu/a5/");
  });
  return {
      "-std=gnu++20",   "-D__CCE_AICORE__",
      "-D__PTO_AUTO__", "-D__DAV_VEC__",
      "-D__DAV_CUBE__", for_a5 ? "-D__NPU_ARCH__=3101" : "-D__NPU_ARCH__=2201"};
}

absl::StatusOr<Words> LinterCommand(const LintRequest& request,
                                    const Words& files) {
  ASSIGN_OR_RETURN(const fs::path library, FindLibrary(request.root, files[0]));
  ASSIGN_OR_RETURN(const fs::path clang, FindClang());
  Words command = {InstallPrefix() / "libexec/pto-lint", library};
  command.insert(command.end(), files.begin(), files.end());
  command.insert(command.end(), {"--", clang, "--driver-mode=g++"});
  for (const std::string& flag : TargetFlags(files)) command.push_back(flag);
  if (!library.empty()) command.push_back("-I" + library.string());
  for (const std::string& flag : request.flags) {
    // So that the vendor compiler's command line can be pasted.
    if (!flag.starts_with("--cce-") && flag != "-xcce") command.push_back(flag);
  }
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
  std::string errors = ReadFile(request.errors);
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
  ASSIGN_OR_RETURN(const Words command, LinterCommand(request, files));
  ASSIGN_OR_RETURN(const std::string output, RunLinter(command));
  Report report = {.title = "gpurtc pto lint", .subjects = files};
  const std::pair<std::string, std::string> advice = {"severity", "advice"};
  for (const absl::string_view line :
       absl::StrSplit(output, '\n', absl::SkipEmpty())) {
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
