// Writes a process's findings to the file that `gpurtc check` reads, or to
// stderr.
#ifndef GPURTC_BACKENDS_CPU_CHECK_FINDING_LOG_H_
#define GPURTC_BACKENDS_CPU_CHECK_FINDING_LOG_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "support/finding.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

// Writes a finding when it is first seen, so that a crash loses none. Repeats
// follow as further entries, ever more rarely. Thread-safe.
class FindingLog {
 public:
  static FindingLog& Get();

  void Add(const Finding& finding);
  // For a finding that its launch has yet to confirm, and may never end to.
  // The file gets it with a count of 0.
  void AddUnconfirmed(Finding finding);
  // Writes the repeats that were held back.
  void Flush();

 private:
  struct Entry {
    Finding finding;  // Its count is of the repeats not yet written.
    uint64_t written = 0;
  };

  FindingLog();
  void Write(Entry& entry) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  std::string path_;  // Empty for stderr.
  Mutex mutex_;
  std::map<std::string, Entry> entries_ ABSL_GUARDED_BY(mutex_);
  std::set<std::string> unconfirmed_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_FINDING_LOG_H_
