#include "tools/diff/allocation_states.h"

#include <utility>

namespace gpurtc::diff {

const AllocationState& AllocationStates::Of(uint64_t allocation) const {
  const auto found = states_.find(allocation);
  return found != states_.end() ? found->second : same_;
}

const AllocationState& AllocationStates::OfDiffering(
    uint64_t allocation) const {
  const AllocationState& state = Of(allocation);
  return state.agreement == Agreement::kSame ? unlisted_ : state;
}

void AllocationStates::Set(uint64_t allocation, AllocationState state) {
  if (state.agreement == Agreement::kSame) {
    states_.erase(allocation);
  } else {
    states_[allocation] = std::move(state);
  }
}

void AllocationStates::NoteUse(uint64_t allocation) {
  const auto found = states_.find(allocation);
  if (found != states_.end()) found->second.is_used = true;
}

void AllocationStates::NoteUnlistedWrites(const Launched& expected) {
  unlisted_.agreement = Agreement::kSkipped;
  unlisted_.use.Merge(expected.kernel().uses[0]);
  unlisted_.kernel = expected.name();
}

void AllocationStates::NoteUnpaired(const Launched& expected,
                                    std::optional<FindingSet::Entry> cause) {
  const std::vector<journal::Buffer>& buffers = expected.launch.buffers;
  AllocationState origin = cause.has_value()
                               ? AllocationState{Agreement::kWrong, cause}
                               : AllocationState();
  for (const journal::Buffer& buffer : buffers) {
    if (!buffer.read) continue;
    NoteUse(buffer.allocation);
    if (Of(buffer.allocation).agreement > origin.agreement)
      origin = Of(buffer.allocation);
  }
  for (size_t i = 0; i < buffers.size(); ++i) {
    if (!buffers[i].written) continue;
    AllocationState state = UncomparedState(Agreement::kUnpaired, origin);
    state.use.Merge(expected.UseOf(i));
    state.kernel = expected.name();
    state.host_visible = buffers[i].host_visible;
    Set(buffers[i].allocation, std::move(state));
  }
  if (expected.launch.writes_unlisted) NoteUnlistedWrites(expected);
}

AllocationState UncomparedState(Agreement open, const AllocationState& origin) {
  AllocationState state = origin.agreement >= Agreement::kNondeterministic
                              ? AllocationState{origin.agreement, origin.entry}
                              : AllocationState{open};
  if (origin.agreement == Agreement::kUnpaired)
    state.agreement = Agreement::kUnpaired;
  state.use.timed = origin.use.timed;
  state.use.ordered = state.use.values_vary = origin.use.ordered;
  return state;
}

}  // namespace gpurtc::diff
