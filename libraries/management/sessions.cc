#include "libraries/management/sessions.h"

#include <cstdint>
#include <map>

#include "support/error.h"
#include "support/fork_safe_mutex.h"

namespace gpurtc::management {
namespace {

struct Sessions;

// The caller holds ForkSafeMutex<Sessions>.
uint64_t& Count(const std::string& api) {
  static auto* const counts = new std::map<std::string, uint64_t>;
  return (*counts)[api];
}

absl::Status NotStarted() {
  return MakeError(ErrorKind::kNotInitialized,
                   "The library's Init function must be called first.");
}

}  // namespace

void StartSession(const std::string& api) {
  const MutexLock lock(ForkSafeMutex<Sessions>());
  ++Count(api);
}

absl::Status EndSession(const std::string& api) {
  const MutexLock lock(ForkSafeMutex<Sessions>());
  if (Count(api) == 0) return NotStarted();
  --Count(api);
  return absl::OkStatus();
}

absl::Status CheckSession(const std::string& api) {
  const MutexLock lock(ForkSafeMutex<Sessions>());
  return Count(api) > 0 ? absl::OkStatus() : NotStarted();
}

}  // namespace gpurtc::management
