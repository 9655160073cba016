#include "backends/cpu/check/open_launches.h"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/kinds.h"

namespace gpurtc::cpu::check {

OpenLaunches& OpenLaunches::Get() {
  static auto* const launches = new OpenLaunches;
  return *launches;
}

OpenLaunches::OpenLaunches() : process_(getpid()) {
  // The library drops what is registered with atexit.
  on_exit(
      [](int /*status*/, void* /*argument*/) {
        // The child of a fork has neither the workers nor findings of its own.
        if (Get().process_ != getpid()) return;
        Get().AwaitLaunches();
        FindingLog::Get().Flush();
      },
      nullptr);
}

void OpenLaunches::AwaitLaunches() const {
  using Clock = std::chrono::steady_clock;
  constexpr auto kPatience = std::chrono::seconds(15);
  const Clock::time_point end = Clock::now() + kPatience;
  while (launches_ != 0 && Clock::now() < end)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  if (launches_ == 0) return;
  FindingLog::Get().Add(
      {.kind = kStatusEntry,
       .message = "The program ended with launches unfinished."});
}

}  // namespace gpurtc::cpu::check
