#include "tools/diff/run.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "mappings/profiles.h"
#include "support/error.h"
#include "tools/diff/same_input/same_input.h"
#include "tools/report/report.h"

namespace gpurtc::diff {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// A larger file would end this process with a signal.
bool IsWithinFileSizeLimit(size_t size) {
  rlimit limit = {};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

absl::Status CannotWriteIn(const std::string& folder, int error) {
  return MakeError(
      ErrorKind::kFileNotFound,
      "Cannot record the run in %s: %s. Set TMPDIR to another folder.", folder,
      std::strerror(error));
}

std::string LastLines(const fs::path& path) {
  constexpr std::streamoff kMostBytes = 600;
  constexpr size_t kMostLines = 3;
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  file.seekg(std::max<std::streamoff>(0, file.tellg() - kMostBytes));
  const std::string tail(std::istreambuf_iterator<char>(file), {});
  const std::vector<std::string> lines =
      absl::StrSplit(tail, '\n', absl::SkipWhitespace());
  return absl::StrJoin(lines.end() - std::min(lines.size(), kMostLines),
                       lines.end(), "\n");
}

journal::Line FailedAssertion(const fs::path& printed) {
  static const llvm::Regex kReport(
      "^([^:]+):([0-9]+): .*block: \\[.*Assertion `");
  std::ifstream file(printed, std::ios::binary);
  llvm::SmallVector<llvm::StringRef> groups;
  for (std::string line; std::getline(file, line);) {
    uint32_t number = 0;
    if (kReport.match(line, &groups) && llvm::to_integer(groups[2], number)) {
      return {groups[1].str(), number};
    }
  }
  return {};
}

}  // namespace

absl::StatusOr<std::string> MakeSameInputFile(const std::string& folder) {
  constexpr size_t kSize = sizeof(same_input::SharedFile);
  if (!IsWithinFileSizeLimit(kSize)) return CannotWriteIn(folder, EFBIG);
  std::string path = folder + "/same_input";
  std::random_device source;
  const uint64_t seed = uint64_t{source()} << 32 | source();
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) return CannotWriteIn(folder, errno);
  int error = posix_fallocate(file, 0, kSize);
  if (error == 0 && write(file, &seed, sizeof(seed)) < 0) error = errno;
  close(file);
  if (error != 0) return CannotWriteIn(folder, error);
  return path;
}

absl::StatusOr<std::shared_ptr<const Run>> Run::Make(
    RunPlan plan, std::shared_ptr<const Run> earlier_run) {
  ASSIGN_OR_RETURN(const DeviceProfile* device, FindProfile(plan.profile));
  auto run =
      std::make_shared<Run>(std::move(plan), *device, std::move(earlier_run));
  RETURN_IF_ERROR(run->Execute());
  const Outcome& outcome = run->outcome();
  const auto absent = outcome.first_failures.find(ErrorKind::kNoDevice);
  if (absent != outcome.first_failures.end() && outcome.totals.launches == 0) {
    return MakeError(ErrorKind::kNoDevice, "%s has no device. %s", run->name(),
                     absent->second);
  }
  return run;
}

Run::Run(RunPlan plan, const DeviceProfile& device,
         std::shared_ptr<const Run> earlier_run)
    : plan_(std::move(plan)),
      device_(device),
      earlier_run_(std::move(earlier_run)) {}

RunPlan Run::PlanForAnother() const {
  RunPlan plan = plan_;
  plan.time_limit =
      plan.time_limit.value_or(Seconds(20) + 20 * outcome_.duration);
  return plan;
}

std::optional<std::string_view> Run::FindMemory(uint64_t hash) const {
  const std::optional<std::string_view> own = recording_->FindMemory(hash);
  return own.has_value() || earlier_run_ == nullptr
             ? own
             : earlier_run_->FindMemory(hash);
}

absl::Status Run::PrepareJournal(const std::string& journal) const {
  std::error_code error;
  fs::create_directory(journal, error);
  if (!std::ofstream(fs::path(journal) / journal::kIntactFile))
    return CannotWriteIn(folder_->path(), errno);
  if (earlier_run_ == nullptr) return absl::OkStatus();
  // The run can do without, at the cost of keeping other memory than it needs.
  const std::string earlier_run =
      earlier_run_->recording().DescribeForLaterRun();
  const fs::path path = fs::path(journal) / journal::kEarlierRunFile;
  if (IsWithinFileSizeLimit(earlier_run.size()) &&
      !(std::ofstream(path, std::ios::binary) << earlier_run << std::flush)) {
    fs::remove(path, error);
  }
  return absl::OkStatus();
}

absl::StatusOr<Environment> Run::EnvironmentFor(
    const std::string& journal) const {
  ASSIGN_OR_RETURN(
      Environment environment,
      MakeEnvironment(
          {.profile = name(), .preload = true, .program = plan_.command[0]}));
  // Unlike InstallPrefix(), this has nothing that the loader would split at.
  const fs::path sdk = environment["CUDA_HOME"];
  const auto extend = [&](const char* name, const std::string& entry) {
    const char* const old = std::getenv(name);
    environment[name] = old != nullptr ? old + (":" + entry) : entry;
  };
  extend("LD_PRELOAD", sdk.parent_path() / "libexec/same_input.so");
  // AddressSanitizer would otherwise refuse to start after a preload.
  extend("ASAN_OPTIONS", "verify_asan_link_order=0");
  environment[journal::kFolderVariable] = journal;
  environment[same_input::kFileVariable] = plan_.same_input;
  environment[same_input::kRunVariable] = journal;
  for (const auto& [name, value] : plan_.environment) environment[name] = value;
  return environment;
}

absl::Status Run::Execute() {
  ASSIGN_OR_RETURN(folder_, TemporaryFolder::Create());
  const fs::path journal = fs::path(folder_->path()) / "journal";
  const fs::path printed = fs::path(folder_->path()) / "printed";
  RETURN_IF_ERROR(PrepareJournal(journal));
  ChildRequest request = {.command = plan_.command,
                          .input = plan_.input,
                          .output = printed,
                          .errors = printed};
  ASSIGN_OR_RETURN(request.environment, EnvironmentFor(journal));
  ASSIGN_OR_RETURN(const auto child, Child::Start(request));

  const auto start = std::chrono::steady_clock::now();
  while (!child->WaitFor(200ms)) {
    outcome_.duration = std::chrono::steady_clock::now() - start;
    if (outcome_.duration > plan_.time_limit.value_or(Seconds::max())) break;
    ShowProgress(absl::StrFormat("Running under %s: %d launches in %.0f s",
                                 name(), Recording::LaunchesSoFar(journal),
                                 outcome_.duration.count()));
  }
  outcome_.ending = child->Wait(0ms);
  outcome_.output_tail = LastLines(printed);
  static_cast<JournalSummary&>(outcome_) =
      recording_.emplace(journal).summary();
  if (outcome_.first_failures.contains(ErrorKind::kAssert))
    outcome_.failed_assertion = FailedAssertion(printed);
  return absl::OkStatus();
}

}  // namespace gpurtc::diff
