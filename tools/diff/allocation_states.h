// Tracks, for each allocation, whether and why it differs between two runs.
//
// A difference after a launch is not always a finding: the buffer may be
// scratch memory that the host never reads. So the allocation gets a state,
// which passes to whatever is computed from it, and the finding is confirmed
// when the host reads memory that differs.
#ifndef GPURTC_TOOLS_DIFF_ALLOCATION_STATES_H_
#define GPURTC_TOOLS_DIFF_ALLOCATION_STATES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "driver/record/events.h"
#include "tools/diff/causes.h"
#include "tools/diff/finding_set.h"

namespace gpurtc::diff {

// In rising order of severity. A launch's outputs get the worst of its inputs.
enum class Agreement : uint8_t {
  kSame,
  // It was compared, and differs harmlessly.
  kEquivalent,  // In rounding, addresses, or padding.
  kTimed,       // In readings of the clock.
  // It has not been compared yet, and will be when the host reads it.
  kSkipped,   // It was not hashed or not kept.
  kUnpaired,  // The launch that wrote it has no partner.
  // The rest differ, which is a finding if the host reads the difference.
  kRegrouped,         // Its layout follows the launch shape.
  kReordered,         // Same elements, reordered by atomics.
  kNondeterministic,  // It varies between runs.
  kSuspect,           // The launches differ too, and may converge.
  kWrong,             // It has been reported.
};

struct AllocationState {
  // Whether the host's reading a difference here would be a new finding.
  bool IsPending() const {
    return agreement >= Agreement::kSkipped &&
           agreement != Agreement::kReordered && agreement != Agreement::kWrong;
  }

  Agreement agreement = Agreement::kSame;
  // The finding that a read by the host confirms. None for kSkipped or
  // kUnpaired.
  std::optional<FindingSet::Entry> entry{};
  journal::Use use{};
  std::string kernel{};  // That wrote it.
  bool host_visible = false;
  bool is_used = false;  // A launch or a copy has read it since.
};

// Allocations are known by their numbers in the expected run.
class AllocationStates {
 public:
  const AllocationState& Of(uint64_t allocation) const;
  // For memory that is known to differ. If it has no state of its own, a launch
  // that did not list all its buffers is taken to be the reason.
  const AllocationState& OfDiffering(uint64_t allocation) const;
  void Set(uint64_t allocation, AllocationState state);
  void NoteUse(uint64_t allocation);
  const std::map<uint64_t, AllocationState>& all() const { return states_; }
  // Of the latest launch that did not list all that it may have written.
  const AllocationState& unlisted() const { return unlisted_; }

  void NoteUnlistedWrites(const Launched& expected);
  // Sets the state of what a launch writes, when only the expected run makes
  // it. `cause` is the finding that explains why the other run does not.
  void NoteUnpaired(const Launched& expected,
                    std::optional<FindingSet::Entry> cause);

 private:
  std::map<uint64_t, AllocationState> states_;
  const AllocationState same_;
  AllocationState unlisted_;
};

// The state of an output that is not compared now. `open` says why not, and
// `origin` is the worst of the launch's inputs.
AllocationState UncomparedState(Agreement open, const AllocationState& origin);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_ALLOCATION_STATES_H_
