#include "tools/conform/subject.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "support/data_directory.h"
#include "tools/conform/option_translation.h"
#include "tools/gpurtc/child.h"
#include "tools/report/report.h"

namespace gpurtc::conform {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxBatch = 32;
constexpr int kMaxHangs = 3;

void Append(Answer& answer, const std::string& text,
            Answer::Kind kind = Answer::Kind::kAccepted) {
  absl::StrAppend(&answer.text, answer.text.empty() ? "" : ", ", text);
  answer.kind = std::max(answer.kind, kind);
}

// Adds one line of the probe's to the scenario's answer.
absl::Status Interpret(const Vendor& vendor, const std::string& line,
                       Answer& answer) {
  const auto [verb, escaped] = std::pair<std::string, std::string>(
      absl::StrSplit(line, absl::MaxSplits(' ', 1)));
  std::string text;
  absl::CUnescape(escaped, &text);
  if (verb == "error") return MakeError(ErrorKind::kInvalidValue, text);
  if (verb == "value") {
    Append(answer, text.empty() ? "nothing" : text);
  } else if (verb == "missing") {
    Append(answer, "no such function", Answer::Kind::kRefused);
  } else {
    const std::pair<std::string, std::string> call = absl::StrSplit(text, ' ');
    int code = 0;
    if (!absl::SimpleAtoi(call.second, &code))
      return MakeError(ErrorKind::kInternal, "The probe wrote '%s'.", line);
    Append(answer, vendor.DescribeStatus(call.first, code),
           code == 0 ? Answer::Kind::kAccepted : Answer::Kind::kRefused);
  }
  return absl::OkStatus();
}

ChildRequest ProbeFor(const Subject& subject, std::span<const Scenario> batch,
                      const std::string& folder) {
  ChildRequest request = {
      .command = {InstallPrefix() / "libexec/probe", folder},
      .environment = {{"TMPDIR", folder}, {"GPURTC_LOG", "off"}},
      .input = "/dev/null",
      .output = "/dev/null",
      .errors = "/dev/null"};
  if (!subject.profile.empty())
    request.environment["GPURTC_PROFILE"] = subject.profile;
  // A library's own folder comes before those that `gpurtc env` has named.
  std::vector<std::string> search;
  for (const auto& [prefix, path] :
       {std::pair(kCudaCompilerPrefix, subject.libraries.compiler),
        {kCudaDriverPrefix, subject.libraries.driver}}) {
    if (!path.empty()) search.push_back(fs::path(path).parent_path());
    if (std::ranges::any_of(batch,
                            [&](auto& each) { return each.Uses(prefix); }))
      request.command.push_back(path);
  }
  if (const char* more = std::getenv("LD_LIBRARY_PATH"))
    search.emplace_back(more);
  request.environment["LD_LIBRARY_PATH"] = absl::StrJoin(search, ":");
  // `gpurtc env --preload` would put our libraries in its place.
  if (const char* auditors = std::getenv("LD_AUDIT")) {
    std::vector<std::string> kept = absl::StrSplit(auditors, ':');
    std::erase_if(kept, [](const fs::path& auditor) {
      std::error_code error;
      return equivalent(auditor, InstallPrefix() / "libexec/redirect.so",
                        error);
    });
    request.environment["LD_AUDIT"] = absl::StrJoin(kept, ":");
  }
  return request;
}

// Answers the batch up to the scenario that ends the process, if one does.
absl::Status AskOneProcess(const Subject& subject,
                           std::span<const Scenario> batch,
                           std::vector<Answer>& answers) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(subject.vendor->Name()));
  const std::string target = absl::StrJoin(
      SpellOption(*dialect, Setting::kArchitecture, subject.architecture), " ");
  ASSIGN_OR_RETURN(const auto folder, TemporaryFolder::Create());
  std::ofstream script(folder->path() + "/script");
  for (const Scenario& scenario : batch)
    script << scenario.Script(*subject.vendor, target);
  if (!script.flush()) {
    return MakeError(ErrorKind::kFileNotFound, "Cannot write in %s.",
                     folder->path());
  }
  ASSIGN_OR_RETURN(const auto child,
                   Child::Start(ProbeFor(subject, batch, folder->path())));
  const Ending ending = child->Wait(subject.time_limit * batch.size());

  const size_t wanted = answers.size() + batch.size();
  std::ifstream lines(folder->path() + "/answers");
  Answer answer;
  for (std::string line; std::getline(lines, line);) {
    if (line == "end") {
      answers.push_back(std::exchange(answer, {}));
    } else {
      RETURN_IF_ERROR(Interpret(*subject.vendor, line, answer));
    }
  }
  if (answers.size() < wanted) {
    Append(answer, ending.Describe(),
           ending.timed_out ? Answer::Kind::kHung : Answer::Kind::kCrashed);
    answers.push_back(answer);
  }
  return absl::OkStatus();
}

}  // namespace

bool Subject::CanAnswer(const Scenario& scenario) const {
  return !(scenario.Uses(kCudaCompilerPrefix) && libraries.compiler.empty()) &&
         !(scenario.Uses(kCudaDriverPrefix) && libraries.driver.empty());
}

absl::StatusOr<std::vector<Answer>> Subject::Ask(
    std::span<const Scenario> scenarios) const {
  std::vector<Answer> answers;
  int hangs = 0;
  while (answers.size() < scenarios.size()) {
    ShowProgress(absl::StrCat(vendor->Name(), ": scenario ", answers.size() + 1,
                              " of ", scenarios.size()));
    const std::span rest = scenarios.subspan(answers.size());
    const size_t sharing =
        std::ranges::find_if(rest, &Scenario::alone) - rest.begin();
    const size_t count =
        std::clamp<size_t>(sharing, 1, isolated ? 1 : kMaxBatch);
    RETURN_IF_ERROR(AskOneProcess(*this, rest.first(count), answers));
    hangs = answers.back().kind == Answer::Kind::kHung ? hangs + 1 : 0;
    if (hangs == kMaxHangs) {
      return MakeError(ErrorKind::kInternal,
                       "The libraries of %s ran out of time in %d scenarios in "
                       "a row, the last being '%s'.",
                       vendor->api, hangs, scenarios[answers.size() - 1].name);
    }
  }
  return answers;
}

}  // namespace gpurtc::conform
