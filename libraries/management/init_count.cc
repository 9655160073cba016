#include "libraries/management/init_count.h"

#include <cstdint>
#include <map>

#include "support/error.h"
#include "support/fork_safe_mutex.h"

namespace gpurtc::management {
namespace {

struct InitCounts;

// The caller holds ForkSafeMutex<InitCounts>.
uint64_t& Count(const std::string& api) {
  static auto* const counts = new std::map<std::string, uint64_t>;
  return (*counts)[api];
}

absl::Status NotStarted() {
  return MakeError(ErrorKind::kNotInitialized,
                   "The library's Init function must be called first.");
}

}  // namespace

void CountInit(const std::string& api) {
  const MutexLock lock(ForkSafeMutex<InitCounts>());
  ++Count(api);
}

absl::Status CountShutdown(const std::string& api) {
  const MutexLock lock(ForkSafeMutex<InitCounts>());
  if (Count(api) == 0) return NotStarted();
  --Count(api);
  return absl::OkStatus();
}

absl::Status CheckInitialized(const std::string& api) {
  const MutexLock lock(ForkSafeMutex<InitCounts>());
  return Count(api) > 0 ? absl::OkStatus() : NotStarted();
}

}  // namespace gpurtc::management
