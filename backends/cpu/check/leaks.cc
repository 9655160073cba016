#include "backends/cpu/check/leaks.h"

#include <unistd.h>

#include <atomic>
#include <map>
#include <mutex>

#include "absl/strings/str_format.h"
#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/memory.h"

namespace gpurtc::cpu::check {
namespace {

struct Watch {
  std::string profile;
  pid_t process;
};

std::atomic<const Watch*> watch = nullptr;

struct Leaks {
  uint64_t count = 0;
  uint64_t bytes = 0;
  std::shared_ptr<Allocation> largest;
};

// Unlike a handler of exit, this runs after the destructors of all that depends
// on the library, whenever they were registered.
[[gnu::destructor]] void ReportLeaks() {
  const Watch* const watched = watch;
  // The child of a fork has made none of these allocations.
  if (watched == nullptr || watched->process != getpid()) return;
  std::map<std::string, Leaks> by_kernel;
  for (const std::shared_ptr<Allocation>& allocation : Memory::Get().Live()) {
    const Space space = allocation->space;
    if (space != Space::kDevice && space != Space::kManaged &&
        space != Space::kHeap)
      continue;
    Leaks& leaks =
        by_kernel[space == Space::kHeap ? allocation->kernel : "host code"];
    ++leaks.count;
    leaks.bytes += allocation->size;
    if (leaks.largest == nullptr || allocation->size > leaks.largest->size)
      leaks.largest = allocation;
  }
  for (const auto& [kernel, leaks] : by_kernel) {
    const std::string largest = Describe(*leaks.largest);
    FindingLog::Get().Add(
        {.kind = NameOf(Kind::kLeak),
         .kernel = kernel,
         .profile = watched->profile,
         .message = leaks.count == 1
                        ? absl::StrFormat("Nothing frees %s.", largest)
                        : absl::StrFormat("Nothing frees %d allocations, of %d "
                                          "bytes in all. The largest is %s.",
                                          leaks.count, leaks.bytes, largest),
         .details = {{"allocation", largest}}});
  }
}

}  // namespace

void ReportLeaksAtExit(const std::string& profile) {
  static std::once_flag once;
  std::call_once(once, [&] { watch = new Watch{profile, getpid()}; });
}

}  // namespace gpurtc::cpu::check
