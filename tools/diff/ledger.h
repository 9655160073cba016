// Collects what the comparison of one profile with the first turns up.
#ifndef GPURTC_TOOLS_DIFF_LEDGER_H_
#define GPURTC_TOOLS_DIFF_LEDGER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/finding.h"

namespace gpurtc::diff {

// How a kernel fared. The worst that applies is the last.
enum class Fate : uint8_t {
  kSame,
  kNotComparable,
  kFollows,
  kWarns,
  kDiffers,
  kFails,
};

class Ledger {
 public:
  using Entry = size_t;

  // A finding of the same kind about the same kernel is a repeat,
  // unless it is a failure with another cause.
  Entry Add(Finding finding);
  // The same for one that counts only once it is confirmed.
  Entry Suspect(Finding finding);
  void Confirm(Entry entry);
  std::optional<Entry> Find(const std::string& kind,
                            const std::string& kernel) const;
  bool IsConfirmed(Entry entry) const { return entries_[entry].is_confirmed; }

  // The latest confirmed finding that can make later calls differ.
  std::optional<Entry> latest_cause() const { return latest_cause_; }
  // Counts a launch or a call that differs because of `cause`. `kernel` may be
  // empty.
  void Fold(Entry cause, const std::string& kernel);

  void Note(const std::string& text) { notes_.insert(text); }
  // Of a kernel whose results vary under the first profile alone.
  void MarkRandom(const std::string& kernel) { random_.insert(kernel); }
  bool IsRandom(const std::string& kernel) const {
    return random_.contains(kernel);
  }
  void Record(const std::string& kernel, Fate fate);

  std::vector<Finding> Findings() const;
  const std::set<std::string>& notes() const { return notes_; }
  const std::map<std::string, Fate>& fates() const { return fates_; }

 private:
  struct Item {
    Finding finding;
    bool is_confirmed = false;
    uint64_t followers = 0;
  };

  std::vector<Item> entries_;
  std::optional<Entry> latest_cause_;
  std::set<std::string> notes_;
  std::set<std::string> random_;
  std::map<std::string, Fate> fates_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_LEDGER_H_
