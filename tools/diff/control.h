// A second run under the first profile, which shows what varies all by itself:
// random input, unset bytes from the host, races.
#ifndef GPURTC_TOOLS_DIFF_CONTROL_H_
#define GPURTC_TOOLS_DIFF_CONTROL_H_

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/diff/contents.h"
#include "tools/diff/cursor.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

// The run is made only when it is first needed.
class Control {
 public:
  // Whether a buffer of `expected`'s current event varies about as much under
  // one profile as `difference` says that it does between two.
  absl::StatusOr<bool> IsNoise(const std::string& kernel, Cursor& expected,
                               size_t buffer, const Elements& elements,
                               const Difference& difference);
  // Whether IsNoise has said so of this kernel.
  bool IsErratic(const std::string& kernel) const {
    return erratic_.contains(kernel);
  }

 private:
  absl::Status MoveTo(const Cursor& expected);

  std::unique_ptr<Run> run_;
  std::vector<std::optional<size_t>> threads_;  // For each expected one.
  std::optional<Cursor> cursor_;
  std::set<std::string> erratic_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_CONTROL_H_
