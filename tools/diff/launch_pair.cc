#include "tools/diff/launch_pair.h"

#include <algorithm>

namespace gpurtc::diff {
namespace {

using journal::Buffer;
using journal::Launch;
using journal::Route;

bool IsSameWay(const Route& a, const Route& b) {
  return a.argument == b.argument && a.field == b.field;
}

std::vector<std::optional<size_t>> FindCounterparts(const Launch& ours,
                                                    const Launch& theirs) {
  std::vector<std::optional<size_t>> found(ours.buffers.size());
  // Both lists are in one order, though either may have routes of its own.
  auto next = theirs.routes.begin();
  for (const Route& route : ours.routes) {
    const auto same = std::find_if(
        next, theirs.routes.end(),
        [&](const Route& other) { return IsSameWay(route, other); });
    if (same == theirs.routes.end()) continue;
    next = same + 1;
    const bool is_doubtful = route.argument == Route::kStoredPointer &&
                             ours.buffers.size() != theirs.buffers.size();
    if (!found[route.buffer] && !is_doubtful)
      found[route.buffer] = same->buffer;
  }
  return found;
}

}  // namespace

LaunchPair::LaunchPair(ComparisonState& comparison, const Launch& ours,
                       const Launch& theirs)
    : expected{comparison.expected, ours},
      actual{comparison.actual, theirs},
      kernel(expected.name()),
      counterparts(FindCounterparts(ours, theirs)),
      inputs_differ(ours.arguments != theirs.arguments) {
  is_configured_alike =
      !inputs_differ && HaveOneShape() &&
      (kernel == actual.name() || expected.kernel().is_routine());
  for (size_t i = 0; i < ours.buffers.size(); ++i) {
    if (ours.buffers[i].loaded) AddInput(comparison, i);
  }
}

void LaunchPair::AddInput(ComparisonState& comparison, size_t index) {
  const Buffer& buffer = expected.launch.buffers[index];
  comparison.allocations.NoteUse(buffer.allocation);
  const Buffer* const other = counterparts[index]
                                  ? &actual.launch.buffers[*counterparts[index]]
                                  : nullptr;
  const bool is_seen = other != nullptr && !buffer.skipped && !other->skipped;
  if (is_seen && buffer.before.hash == other->before.hash) return;
  inputs_differ |= is_seen;
  has_unhashed_input |= !is_seen;
  const AllocationState& state =
      is_seen ? comparison.allocations.OfDiffering(buffer.allocation)
              : comparison.allocations.Of(buffer.allocation);
  if (state.agreement > origin.agreement) origin = state;
  // Threads may add to one total in any order.
  if (other != nullptr && origin.agreement < Agreement::kUnpaired &&
      !comparison.pairing.Correspond(buffer.writer, other->writer)) {
    origin = {Agreement::kUnpaired};
  }
  if (origin.agreement >= Agreement::kSkipped) is_configured_alike = false;
}

std::optional<FindingSet::Entry> LaunchPair::CauseFollowed(
    const FindingSet& finding_set) const {
  if (origin.agreement == Agreement::kWrong) return origin.entry;
  if (const auto own = finding_set.Find("result", kernel)) return own;
  // A wrong result may have come back by way of the host. A library's call
  // computes the same everywhere, so its scalars must differ if nothing else
  // does.
  if (expected.kernel().is_routine() && kernel == actual.name() &&
      !has_unhashed_input && origin.agreement == Agreement::kSame)
    return finding_set.latest_cause();
  return HasOtherHostInput() && HaveOtherLineages() &&
                 expected.launch.grid == actual.launch.grid
             ? finding_set.latest_cause()
             : std::nullopt;
}

}  // namespace gpurtc::diff
