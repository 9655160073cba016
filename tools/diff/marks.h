// Remembers why each allocation is not the same in two runs.
#ifndef GPURTC_TOOLS_DIFF_MARKS_H_
#define GPURTC_TOOLS_DIFF_MARKS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "driver/record/events.h"
#include "tools/diff/causes.h"
#include "tools/diff/ledger.h"

namespace gpurtc::diff {

// What a launch writes takes on the last of these that it read.
enum class State : uint8_t {
  kSame,
  // It was compared, and differs harmlessly.
  kEquivalent,  // In rounding, addresses, or padding.
  kTimed,       // In readings of the clock.
  // It is open, and is compared when the host reads it.
  kSkipped,   // It was not hashed or not kept.
  kUnpaired,  // The launch that wrote it has no partner.
  // From here on it differs, which counts if the host gets to see that.
  kRegrouped,  // It is laid out by a launch shape that differs.
  kReordered,  // Atomics gave it another order. That never counts.
  kErratic,    // It could vary on one device too, or was seen to.
  kSuspect,    // The launches differed too, and may yet converge.
  kWrong,      // It has counted already.
};

struct Mark {
  // Whether the host must not see it differ unremarked.
  bool IsPending() const {
    return state >= State::kSkipped && state != State::kReordered &&
           state != State::kWrong;
  }

  State state = State::kSame;
  // The finding that it would confirm, or has. Open marks have none.
  std::optional<Ledger::Entry> entry{};
  journal::Use use{};
  std::string kernel{};  // That wrote it.
  bool host_visible = false;
  bool is_used = false;  // A launch or a copy has read it since.
};

// Allocations are known by their numbers in the expected run.
class Marks {
 public:
  const Mark& Of(uint64_t allocation) const;
  // For memory that is seen to differ, which a launch that listed only some of
  // its buffers may be the reason for.
  const Mark& OfDiffering(uint64_t allocation) const;
  void Set(uint64_t allocation, Mark mark);
  void NoteUse(uint64_t allocation);
  const std::map<uint64_t, Mark>& all() const { return marks_; }
  // Of the latest launch that did not list all that it may have written.
  const Mark& unlisted() const { return unlisted_; }

  void NoteUnlistedWrites(const Launched& expected);
  // Marks what a launch of the expected run alone writes. The other run lacks
  // it because of `cause`, if that is given.
  void NoteUnpaired(const Launched& expected,
                    std::optional<Ledger::Entry> cause);

 private:
  std::map<uint64_t, Mark> marks_;
  const Mark same_;
  Mark unlisted_;
};

// For what a launch writes without being looked at. `open` says why it is not,
// and `origin` is the worst of its inputs.
Mark MarkUnseen(State open, const Mark& origin);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_MARKS_H_
