// What is known of two launches before their outputs are looked at.
#ifndef GPURTC_TOOLS_DIFF_LAUNCH_PAIR_H_
#define GPURTC_TOOLS_DIFF_LAUNCH_PAIR_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/diff/allocation_states.h"
#include "tools/diff/causes.h"
#include "tools/diff/comparison_state.h"

namespace gpurtc::diff {

struct LaunchPair {
  // Records in `comparison` that their inputs have been read.
  LaunchPair(ComparisonState& comparison, const journal::Launch& ours,
             const journal::Launch& theirs);

  // A buffer that only atomics update is an input to nothing but itself, so the
  // constructor leaves it out.
  void AddInput(ComparisonState& comparison, size_t index);

  // The finding that would explain any difference in what they write.
  std::optional<FindingSet::Entry> CauseFollowed(
      const FindingSet& finding_set) const;
  bool HaveOneShape() const {
    return expected.launch.grid == actual.launch.grid &&
           expected.launch.block == actual.launch.block;
  }
  // All that they may read was hashed, and is the same.
  bool HaveSameInput() const { return !inputs_differ && !has_unhashed_input; }
  // The inputs differ, and no earlier launch is the reason.
  bool HasOtherHostInput() const {
    return inputs_differ && origin.agreement == Agreement::kSame;
  }
  // What the host put in them differs, and not just in addresses.
  bool HaveOtherLineages() const {
    return expected.launch.identity.lineage != actual.launch.identity.lineage;
  }

  Launched expected;
  Launched actual;
  const std::string& kernel;
  // For each of the expected launch's buffers, its index in the actual one.
  std::vector<std::optional<size_t>> counterparts;
  AllocationState origin;  // The worst of the inputs.
  bool inputs_differ = false;
  bool has_unhashed_input = false;
  // They have the same shape and arguments, and inputs that were compared.
  bool is_configured_alike = true;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_LAUNCH_PAIR_H_
