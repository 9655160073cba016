#include "driver/warn_once.h"

#include <set>

#include "support/fork_safe_mutex.h"
#include "support/log.h"

namespace gpurtc::driver {

void WarnOnce(const std::string& message) {
  struct Warnings : std::set<std::string> {};
  static auto* const given = new Warnings;
  {
    const MutexLock lock(ForkSafeMutex<Warnings>());
    if (!given->insert(message).second) return;
  }
  Log(LogLevel::kWarn, "%s", message);
}

}  // namespace gpurtc::driver
