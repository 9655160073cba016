// A program's run under one profile, and the journal that it left.
#ifndef GPURTC_TOOLS_DIFF_RUN_H_
#define GPURTC_TOOLS_DIFF_RUN_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "driver/record/events.h"
#include "mappings/device_profile.h"
#include "tools/diff/recording.h"
#include "tools/gpurtc/child.h"

namespace gpurtc::diff {

using Seconds = std::chrono::duration<double>;

struct RunPlan {
  std::vector<std::string> command{};
  std::string input{};       // The file that every run reads as standard input.
  std::string same_input{};  // From MakeSameInputFile.
  std::string profile{};     // As the user wrote it.
  std::optional<Seconds> time_limit{};
  Environment environment{};  // What else is set, or is set differently.
};

// Makes the file through which runs get the same random bytes and readings of
// the clock, and returns its path.
absl::StatusOr<std::string> MakeSameInputFile(const std::string& folder);

// What is known once a run has ended.
struct Outcome : JournalSummary {
  Ending ending;
  Seconds duration{};
  std::string output_tail;         // The end of what it printed.
  journal::Line failed_assertion;  // The first, as it was printed.
};

class Run {
 public:
  // `earlier_run` is the run that it will be compared with, if that has been
  // made.
  static absl::StatusOr<std::shared_ptr<const Run>> Make(
      RunPlan plan, std::shared_ptr<const Run> earlier_run = nullptr);
  Run(RunPlan plan, const DeviceProfile& device,
      std::shared_ptr<const Run> earlier_run);

  const RunPlan& plan() const { return plan_; }
  const std::string& name() const { return plan_.profile; }
  const DeviceProfile& device() const { return device_; }
  const Outcome& outcome() const { return outcome_; }
  const Recording& recording() const { return *recording_; }

  // Its plan, for a run that has a time limit even if this one had none.
  RunPlan PlanForAnother() const;

  // One with no name if `id` is 0.
  const journal::Kernel& kernel(uint64_t id) const {
    return recording_->kernel(id);
  }
  // The text of its kernels' files, by name.
  std::map<std::string, std::string> Sources() const {
    return recording_->Sources();
  }
  // Memory with this hash, if this run or an earlier one that it is compared
  // with has kept that.
  std::optional<std::string_view> FindMemory(uint64_t hash) const;

 private:
  absl::Status Execute();
  absl::Status PrepareJournal(const std::string& journal) const;
  absl::StatusOr<Environment> EnvironmentFor(const std::string& journal) const;

  const RunPlan plan_;
  const DeviceProfile& device_;
  const std::shared_ptr<const Run> earlier_run_;
  std::unique_ptr<TemporaryFolder> folder_;
  std::optional<Recording> recording_;
  Outcome outcome_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_RUN_H_
