// The findings and notes from comparing one profile with the first.
#ifndef GPURTC_TOOLS_DIFF_FINDING_SET_H_
#define GPURTC_TOOLS_DIFF_FINDING_SET_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/finding.h"

namespace gpurtc::diff {

// A kernel's cell in the report's table, in rising order of severity.
enum class Verdict : uint8_t {
  kSame,
  kFollows,
  kWarns,
  kUnchecked,
  kDiffers,
  kFails,
};

// Why something could not be compared.
struct Obstacle {
  std::string cause{};  // A few words, which tell one kernel's findings apart.
  std::string sentence{};  // For the message.
  // It may go away if blocks run in turn, and grids are the same.
  bool is_removable = false;
};

// `what` is a sentence or two on what was not compared.
Finding Unchecked(Finding what, const Obstacle& obstacle);

class FindingSet {
 public:
  using Entry = size_t;

  // A finding of the same kind about the same kernel is a repeat, unless it is
  // a failure or an unchecked one with another cause.
  Entry Add(Finding finding);
  // Adds a finding that is reported only if Confirm() is called for it.
  Entry Suspect(Finding finding);
  Entry Suspect(Finding what, const Obstacle& obstacle);
  void Confirm(Entry entry);
  // A confirmed one.
  std::optional<Entry> Find(const std::string& kind,
                            const std::string& kernel) const;
  bool IsConfirmed(Entry entry) const { return entries_[entry].is_confirmed; }
  const Finding& finding(Entry entry) const { return entries_[entry].finding; }

  // The latest confirmed finding that can make later calls differ.
  std::optional<Entry> latest_cause() const { return latest_cause_; }
  // Counts a launch or a call that differs because of `cause`. `kernel` may be
  // empty.
  void Fold(Entry cause, const std::string& kernel);

  void Note(const std::string& text) { notes_.insert(text); }
  void NoteLaunchOf(const std::string& kernel) { kernels_.insert(kernel); }

  // Whether a finding is due to a removable obstacle.
  bool HasRemovableObstacles() const;
  // Replaces those findings by what `rerun` has for the runs made without
  // such obstacles, which `conditions` describes.
  void Revise(const FindingSet& rerun, const std::string& conditions);

  std::vector<Finding> Findings() const;
  std::set<std::string> Notes() const;
  std::map<std::string, Verdict> Verdicts() const;

 private:
  struct Item {
    Finding finding;
    bool is_confirmed = false;
    bool is_removable = false;
    uint64_t followers = 0;
    std::set<std::string> following_kernels{};
  };

  std::optional<Entry> FindConfirmed(const Finding& finding) const;

  std::vector<Item> entries_;
  std::optional<Entry> latest_cause_;
  std::set<std::string> notes_;
  std::set<std::string> kernels_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_FINDING_SET_H_
