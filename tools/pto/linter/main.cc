// The program behind `gpurtc pto lint`, which needs Clang's libraries:
//   pto-lint LIBRARY FILE... -- CLANG FLAG...
// It prints findings, and notes of the kind "note", as lines of JSON.
#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clang/Basic/Stack.h"
#include "support/error.h"
#include "support/finding.h"
#include "tools/pto/linter/findings.h"
#include "tools/pto/linter/parse.h"

namespace gpurtc::pto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr size_t kMaxShownIntrinsics = 8;

// A file is read for both at once, and then for each if that left code out.
struct Core {
  const char* name;
  std::array<const char*, 3> flags;
};
constexpr Core kCores[] = {
    {"vector",
     {"-U__DAV_CUBE__", "-U__DAV_C220_CUBE__", "-U__DAV_C310_CUBE__"}},
    {"cube", {"-U__DAV_VEC__", "-U__DAV_C220_VEC__", "-U__DAV_C310_VEC__"}}};

std::string DescribeIntrinsics(const std::set<std::string>& names) {
  const size_t shown = std::min(names.size(), kMaxShownIntrinsics);
  return absl::StrCat(
      "Undeclared, and taken for intrinsics: ",
      absl::StrJoin(names.begin(), std::next(names.begin(), shown), ", "),
      shown < names.size()
          ? absl::StrCat(" and ", names.size() - shown, " more")
          : "",
      ".");
}

absl::Status Lint(const fs::path& library, const Words& files,
                  const Words& command) {
  Findings findings(files, library);
  std::set<std::string> undeclared;
  Words notes;
  const auto check = [&](const Words& unit, Intrinsics& intrinsics) {
    bool split_by_core = false;
    const auto inspect = [&](const Parsed& parsed) {
      split_by_core |= findings.Check(parsed);
    };
    RETURN_IF_ERROR(Parse(command, unit, intrinsics, inspect));
    for (const Core& core : kCores) {
      if (!split_by_core) break;
      Words alone = command;
      alone.insert(alone.end(), core.flags.begin(), core.flags.end());
      // It need not be meant for both.
      if (!Parse(alone, unit, intrinsics, inspect).ok()) {
        notes.push_back(absl::StrCat(
            unit.back(), " does not compile for ", core.name,
            " cores alone, so its branches for them may be unchecked."));
      }
    }
    for (const auto& [name, caller] : intrinsics.functions()) {
      if (!IsInside(caller, library)) undeclared.insert(name);
    }
    return absl::OkStatus();
  };
  const std::string entry = library / "pto/pto-inst.hpp";
  std::error_code ignored;
  std::optional<Intrinsics> of_entry;
  for (const std::string& file : files) {
    const std::string path = fs::absolute(file, ignored);
    Intrinsics intrinsics;
    if (library.empty() || !IsInside(file, library / "pto") ||
        !fs::exists(entry, ignored) ||
        !fs::path(file).extension().string().starts_with(".h")) {
      RETURN_IF_ERROR(check({path}, intrinsics));
      continue;
    }
    // Few of the library's headers stand alone. Its entry header includes most,
    // and the others either need it or clash with it.
    if (!of_entry) RETURN_IF_ERROR(check({entry}, of_entry.emplace()));
    if (findings.Covers(file)) continue;
    Intrinsics extended = *of_entry;
    const absl::Status status = check({entry, path}, extended);
    if (!status.ok() && !check({path}, intrinsics).ok()) return status;
  }

  std::vector<Finding> output = findings.Sorted();
  for (const std::string& note : findings.Notes()) notes.push_back(note);
  if (!undeclared.empty()) notes.push_back(DescribeIntrinsics(undeclared));
  for (const std::string& note : notes) {
    output.push_back({.kind = "note", .message = note});
  }
  for (const Finding& finding : output) {
    std::puts(FindingAsJson(finding).c_str());
  }
  return std::fflush(stdout) == 0 && std::ferror(stdout) == 0
             ? absl::OkStatus()
             : MakeError(ErrorKind::kInternal, "Cannot write the findings.");
}

absl::Status Main(const Words& arguments) {
  const auto dashes = std::ranges::find(arguments, "--");
  if (dashes == arguments.begin() || arguments.end() - dashes < 2) {
    return MakeError(ErrorKind::kInvalidValue, "Run me as gpurtc pto lint.");
  }
  return Lint(arguments[0], {arguments.begin() + 1, dashes},
              {dashes + 1, arguments.end()});
}

}  // namespace
}  // namespace gpurtc::pto

int main(int argc, char** argv) {
  clang::noteBottomOfStack();
  const absl::Status status = gpurtc::pto::Main({argv + 1, argv + argc});
  if (status.ok()) return 0;
  std::fputs(std::string(status.message()).c_str(), stderr);
  return 2;
}
