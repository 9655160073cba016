// A second run under the first profile, which shows what varies all by itself:
// random input, unset bytes from the host, races.
#ifndef GPURTC_TOOLS_DIFF_CONTROL_H_
#define GPURTC_TOOLS_DIFF_CONTROL_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/diff/contents.h"
#include "tools/diff/cursor.h"
#include "tools/diff/printed.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

// The run is made only when it is first needed, and serves every comparison.
class Control {
 public:
  // Whether a buffer of `expected`'s current event varies about as much under
  // one profile as `difference` says that it does between two.
  absl::StatusOr<bool> IsNoise(Cursor& expected, size_t buffer,
                               const Elements& elements,
                               const Difference& difference);
  // The same for what the current launch prints.
  absl::StatusOr<bool> IsNoise(Cursor& expected, const Elements& floats,
                               const PrintDifference& difference);
  // Whether it made another number of launches, as a loop that is timed does.
  // It is known once IsNoise has been called.
  bool varies_in_length() const { return varies_in_length_; }

 private:
  absl::Status MoveTo(const Cursor& expected);

  std::unique_ptr<Run> run_;
  std::vector<std::optional<size_t>> threads_;  // For each expected one.
  std::optional<Cursor> cursor_;
  bool varies_in_length_ = false;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_CONTROL_H_
