// Decides whether memory or printed text that differs between two runs is worth
// a finding.
#ifndef GPURTC_TOOLS_DIFF_RESULTS_H_
#define GPURTC_TOOLS_DIFF_RESULTS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "tools/diff/causes.h"
#include "tools/diff/contents.h"
#include "tools/diff/control.h"
#include "tools/diff/cursor.h"
#include "tools/diff/ledger.h"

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
  // Why an allocation is not the same in both runs. What a launch writes takes
  // on the last of these that it read.
  enum class Standing : uint8_t {
    kSame,
    kClose,      // Within the tolerance.
    kUnseen,     // Written by a launch that was not compared.
    kRegrouped,  // Laid out by a launch shape that differs.
    kErratic,    // It could vary on one device too.
    kRandom,     // It was seen to.
    kSuspect,    // It differs, but the launches did too, and may yet converge.
    kWrong,
  };

  struct Mark {
    Standing standing = Standing::kSame;
    Ledger::Entry entry = 0;  // If it is suspect or wrong.
    journal::Use use{};
    std::string kernel{};  // That wrote it.
    bool host_visible = false;
  };

  // What is known of a pair of launches before their outputs are looked at.
  struct Setting {
    Launched expected;
    Launched actual;
    std::string kernel;
    Mark origin{};  // The worst of the inputs.
    bool are_kin = true;
    bool inputs_differ = false;
    bool is_configured_alike = true;
  };

  // Of one buffer that differs.
  struct Comparison {
    Summary ours{};
    Summary theirs{};
    Difference difference{};
    Cause cause{};
  };

  Setting Prepare();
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
  bool IsThreaded() const;
  Mark NotComparable(Standing standing, const std::string& kernel,
                     const std::string& why, const char* verb = "writes");
  Mark Random(const std::string& kernel, const Cause& cause = {},
              const char* verb = "writes");
  Mark MarkOf(uint64_t allocation) const;
  void Set(uint64_t allocation, Mark mark);

  Cursor& expected_;
  Cursor& actual_;
  Control& control_;
  const Tolerance& tolerance_;
  Ledger& ledger_;
  std::map<uint64_t, Mark> marks_;  // By the expected run's allocations.
  uint64_t launches_ = 0;
  bool is_out_of_step_ = false;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_RESULTS_H_
