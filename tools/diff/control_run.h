// A second run under the first profile, which shows what varies all by itself:
// readings of the device's clock, races, and input that is not the same.
#ifndef GPURTC_TOOLS_DIFF_CONTROL_RUN_H_
#define GPURTC_TOOLS_DIFF_CONTROL_RUN_H_

#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "tools/diff/contents.h"
#include "tools/diff/elements.h"
#include "tools/diff/pairing.h"
#include "tools/diff/printed.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

// The run is made only when it is first needed, and serves every comparison.
// `event` is always one of the expected run's.
class ControlRun {
 public:
  explicit ControlRun(std::shared_ptr<const Run> expected)
      : expected_(std::move(expected)) {}

  // What it has for a buffer of a launch, or for a copy. Empty if it has no
  // such thing, or did not keep it.
  absl::StatusOr<std::optional<Contents>> ContentsOf(size_t event,
                                                     size_t buffer);

  // Whether that varies about as much under one profile as `difference` says
  // that it does between two. Gaps up to `rounding` explain no larger one.
  absl::StatusOr<bool> IsNoise(size_t event, size_t buffer,
                               const Contents& expected,
                               const Elements& elements,
                               const Difference& difference, double rounding);
  // The same for what a launch prints.
  absl::StatusOr<bool> IsNoise(size_t event, const Launched& expected,
                               const Elements& floats,
                               const PrintDifference& difference);

 private:
  // Null if it has none.
  absl::StatusOr<const journal::Event*> PartnerOf(size_t event);

  const std::shared_ptr<const Run> expected_;
  std::shared_ptr<const Run> run_;
  std::optional<Pairing> pairing_;
  journal::Event partner_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_CONTROL_RUN_H_
