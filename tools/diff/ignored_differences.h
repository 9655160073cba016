// Tells which single elements differ for a reason other than the device.
#ifndef GPURTC_TOOLS_DIFF_IGNORED_DIFFERENCES_H_
#define GPURTC_TOOLS_DIFF_IGNORED_DIFFERENCES_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "tools/diff/comparison_state.h"
#include "tools/diff/contents.h"
#include "tools/diff/elements.h"
#include "tools/diff/launch_pair.h"

namespace gpurtc::diff {

// For one buffer of the comparison's current launch, or for its current copy.
class IgnoredDifferences {
 public:
  IgnoredDifferences(const Elements& elements, const Contents& expected,
                     const Contents& actual)
      : elements_(elements), expected_(expected), actual_(actual) {}

  // Elements that the control run's fast clock changes hold readings of it.
  absl::Status AddClockReadings(ComparisonState& comparison, size_t buffer);
  // Bytes that differ in just this way in an input were copied from there, as
  // padding that the host left unset is.
  void AddCopiedInput(ComparisonState& comparison, const LaunchPair& pair);

  bool Contains(size_t offset) const;

 private:
  const Elements& elements_;
  const Contents& expected_;
  const Contents& actual_;
  std::optional<Contents> control_;
  absl::flat_hash_set<uint64_t> input_differences_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_IGNORED_DIFFERENCES_H_
