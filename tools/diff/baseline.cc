#include "tools/diff/baseline.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <thread>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "mappings/profiles.h"
#include "support/error.h"
#include "tools/diff/comparison.h"

namespace gpurtc::diff {
namespace {

// Writes a profile that is `actual`'s, but for the numbers from which programs
// size their grids. Empty if there can be no such device.
std::optional<std::string> ProfileWithGridsOf(const DeviceProfile& model,
                                              const Run& actual,
                                              const std::string& folder) {
  const absl::StatusOr<std::string> parent = AbsoluteProfileSpec(actual.name());
  if (!parent.ok() || model.backend == "gpu" ||
      actual.device().backend == "gpu")
    return std::nullopt;
  const std::string path =
      absl::StrFormat("%s/%x.yaml", folder, std::hash<std::string>()(*parent));
  std::ofstream(path) << absl::StrFormat(
      "format: 1\n"
      "extends: '%s'\n"
      "device:\n"
      "  multiprocessors: %d\n"
      "  max_threads_per_multiprocessor: %d\n"
      "  max_blocks_per_multiprocessor: %d\n"
      "  shared_memory_per_multiprocessor: %d\n",
      absl::StrReplaceAll(*parent, {{"'", "''"}}), model.multiprocessors,
      model.max_threads_per_multiprocessor, model.max_blocks_per_multiprocessor,
      std::max(model.shared_memory_per_multiprocessor,
               actual.device().shared_memory_per_multiprocessor));
  return FindProfile(path).ok() ? std::optional(path) : std::nullopt;
}

}  // namespace

absl::StatusOr<Baseline::ProfileResult> Baseline::CompareProfile(
    const std::string& profile) {
  RunPlan plan = expected_->PlanForAnother();
  plan.profile = profile;
  ASSIGN_OR_RETURN(ProfileResult compared, RunAndCompare(plan));
  if (compared.finding_set.HasRemovableObstacles())
    RETURN_IF_ERROR(RerunSerially(*compared.run, compared.finding_set));
  return compared;
}

absl::StatusOr<Baseline::ProfileResult> Baseline::RunAndCompare(
    const RunPlan& plan) {
  ASSIGN_OR_RETURN(const auto actual, Run::Make(plan, expected_));
  ASSIGN_OR_RETURN(ComparisonResult result,
                   Compare(*expected_, *actual, control_, tolerance_));
  if (result.lacks_expected_memory && !expected_->outcome().ending.timed_out) {
    ASSIGN_OR_RETURN(const auto repeat,
                     Run::Make(expected_->PlanForAnother(), actual));
    if (repeat->outcome().ending == expected_->outcome().ending &&
        !repeat->outcome().is_incomplete) {
      ControlRun control(repeat);
      ASSIGN_OR_RETURN(result, Compare(*repeat, *actual, control, tolerance_));
    }
  }
  return ProfileResult{actual, std::move(result.finding_set),
                       std::move(result.consequences)};
}

absl::Status Baseline::RerunSerially(const Run& actual,
                                     FindingSet& finding_set) {
  if (serial_baseline_ == nullptr) {
    RunPlan plan = expected_->PlanForAnother();
    plan.environment["GPURTC_THREADS"] = "1";
    if (!expected_->plan().time_limit.has_value()) {
      *plan.time_limit +=
          expected_->outcome().duration * std::thread::hardware_concurrency();
    }
    ASSIGN_OR_RETURN(auto serial, Run::Make(plan));
    serial_baseline_ =
        std::make_unique<Baseline>(std::move(serial), tolerance_, folder_);
  }
  const Outcome& serial = serial_baseline_->expected_->outcome();
  if (serial.ending != expected_->outcome().ending || serial.is_incomplete)
    return absl::OkStatus();

  RunPlan plan = serial_baseline_->expected_->plan();
  plan.profile = actual.name();
  std::string conditions = "with blocks run one at a time";
  if (const auto profile =
          ProfileWithGridsOf(expected_->device(), actual, folder_)) {
    plan.environment["GPURTC_PROFILE"] = *profile;
    conditions +=
        ", on as many multiprocessors as " + expected_->name() + " has";
  }
  ASSIGN_OR_RETURN(const ProfileResult compared,
                   serial_baseline_->RunAndCompare(plan));
  if (compared.run->outcome().ending == actual.outcome().ending)
    finding_set.Revise(compared.finding_set, conditions);
  return absl::OkStatus();
}

}  // namespace gpurtc::diff
