// Finds out which memory the wait loops of a stuck worker read, and so who
// could release them. The loops report their addresses only while some worker
// asks.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_POLLED_MEMORY_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_POLLED_MEMORY_H_

#include <cstdint>
#include <set>

#include "absl/functional/function_ref.h"
#include "support/mutex.h"

namespace gpurtc::cpu {

// Collects the pages that the calling thread's kernel polls, for as long as it
// lives. Other threads may read it.
class PolledMemory {
 public:
  PolledMemory();
  PolledMemory(const PolledMemory&) = delete;
  PolledMemory& operator=(const PolledMemory&) = delete;
  ~PolledMemory();

  // For generated code, which calls Note while this word is not 0. An address
  // of 0 stands for any, as when the loop calls a function.
  static uint32_t* Watchers();
  static void Note(uintptr_t address);

  // Whether `test` holds for some range [begin, end) that may be polled.
  bool Any(absl::FunctionRef<bool(uintptr_t begin, uintptr_t end)> test) const;

 private:
  uintptr_t latest_page_ = UINTPTR_MAX;
  mutable Mutex mutex_;
  std::set<uintptr_t> pages_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_POLLED_MEMORY_H_
