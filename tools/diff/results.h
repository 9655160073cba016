// Decides whether memory or printed text that differs between two runs is worth
// a finding.
#ifndef GPURTC_TOOLS_DIFF_RESULTS_H_
#define GPURTC_TOOLS_DIFF_RESULTS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "tools/diff/causes.h"
#include "tools/diff/contents.h"
#include "tools/diff/control.h"
#include "tools/diff/cursor.h"
#include "tools/diff/ledger.h"
#include "tools/diff/marks.h"

namespace gpurtc::diff {

// Follows one thread through both runs. Each method looks at the cursors'
// current events, and moves neither.
class Results {
 public:
  Results(Cursor& expected, Cursor& actual, Control& control,
          const Tolerance& tolerance, Ledger& ledger);

  absl::Status CompareLaunches();
  absl::Status CompareCopies();
  // Only the expected run makes this launch, because of `cause` if it is given.
  void SkipExpectedLaunch(std::optional<Ledger::Entry> cause);
  // One run has made a launch or a copy that the other has not.
  void NoteOutOfStep() { is_out_of_step_ = true; }
  void Finish();

 private:
  // Of one buffer that differs.
  struct Comparison {
    Summary ours{};
    Summary theirs{};
    Difference difference{};
    Cause cause{};
  };

  // The finding that would explain any difference in what the launch writes.
  std::optional<Mark> CauseFollowed(const Setting& setting) const;
  // Of the expected launch's buffer `ours` and the actual one's `theirs`.
  absl::StatusOr<Mark> Judge(const Setting& setting, size_t ours,
                             size_t theirs);
  // Returns the finding that a difference follows from, if there is one.
  absl::StatusOr<std::optional<Ledger::Entry>> JudgePrinted(
      const Setting& setting);
  // Each gives the buffer's mark if the difference is not the device's doing.
  std::optional<Mark> ExcuseBeforeLooking(const Setting& setting,
                                          const journal::Use& use);
  std::optional<Mark> ExcuseByOrder(const Setting& setting,
                                    const Comparison& seen);
  std::optional<Mark> ExcuseByShape(const Setting& setting,
                                    const Elements& elements,
                                    const Comparison& seen);
  // Why the device may not be to blame for it; null if it is.
  const char* ExcusePrinted(const Setting& setting,
                            const PrintDifference& difference,
                            const Elements& floats, const Cause& cause) const;
  bool FollowsWarps(const Setting& setting, const Comparison& seen) const;
  bool IsAdrift() const;
  bool IsThreaded() const;
  Mark NotComparable(Standing standing, const std::string& kernel,
                     const std::string& why, const char* verb = "writes");
  Mark Random(const std::string& kernel, const Cause& cause = {},
              const char* verb = "writes");

  Cursor& expected_;
  Cursor& actual_;
  Control& control_;
  const Tolerance& tolerance_;
  Ledger& ledger_;
  Marks marks_;
  uint64_t launches_ = 0;
  bool is_out_of_step_ = false;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_RESULTS_H_
