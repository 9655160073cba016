// Where a process's findings go.
#ifndef GPURTC_BACKENDS_CPU_CHECK_JOURNAL_H_
#define GPURTC_BACKENDS_CPU_CHECK_JOURNAL_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "support/finding.h"

namespace gpurtc::cpu::check {

// Writes a finding when it is first seen, so that a crash loses none. Repeats
// follow as further entries, ever more rarely. Thread-safe.
class Journal {
 public:
  static Journal& Get();

  void Add(const Finding& finding);
  // For a finding that its launch has yet to confirm, and may never end to.
  // The file gets it with a count of 0.
  void Suspect(Finding finding);
  // Writes the repeats that were held back.
  void Flush();

 private:
  struct Entry {
    Finding finding;  // Its count is of the repeats not yet written.
    uint64_t written = 0;
  };

  Journal();
  void Write(Entry& entry);

  std::string path_;  // Empty for stderr.
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::set<std::string> suspects_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_JOURNAL_H_
