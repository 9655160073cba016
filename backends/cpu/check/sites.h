// The places in a module's source that instrumented code names by number.
#ifndef GPURTC_BACKENDS_CPU_CHECK_SITES_H_
#define GPURTC_BACKENDS_CPU_CHECK_SITES_H_

#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "support/finding.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

// Thread-safe, since one kernel may run while another is compiled.
class Sites {
 public:
  // A line, then the calls that lead to it. Empty without line tables.
  using Path = std::vector<SourcePlace>;

  // Never 0.
  uint32_t Add(Path path) {
    const MutexLock lock(mutex_);
    paths_.push_back(std::move(path));
    return paths_.size() - 1;
  }

  const Path& At(uint32_t site) const {
    const MutexLock lock(mutex_);
    return paths_[site < paths_.size() ? site : 0];
  }

  uint32_t size() const {
    const MutexLock lock(mutex_);
    return paths_.size();
  }

 private:
  mutable Mutex mutex_;
  std::deque<Path> paths_ ABSL_GUARDED_BY(mutex_){1};
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_SITES_H_
