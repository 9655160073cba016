#include "backends/cpu/check/host_accesses.h"

#include <csignal>
#include <mutex>
#include <utility>

#include "absl/strings/str_format.h"
#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/memory.h"
#include "support/crash_guard.h"
#include "support/device_access.h"
#include "support/signal_chain.h"

namespace gpurtc::cpu::check {
namespace {

const std::string* profile_name = nullptr;

// The thread was in the program's own code, so it holds none of our locks.
void Report(uintptr_t address) {
  const std::shared_ptr<Allocation> allocation =
      Memory::Get().Around(address).first;
  if (allocation == nullptr) return;
  FindingLog::Get().Add(
      {.kind = NameOf(Kind::kDevicePointer),
       .kernel = "host code",
       .profile = *profile_name,
       .message = absl::StrFormat(
           "The host touches offset %d of %s. Copy the data, or use managed "
           "memory.",
           address - allocation->begin, Describe(*allocation))});
}

bool OnFault(int /*signal*/, siginfo_t* info, void* /*context*/) {
  if (info->si_code == SEGV_PKUERR &&
      std::cmp_equal(info->si_pkey, DeviceMemoryKey()))
    Report(AddressOf(info->si_addr));
  return false;
}

}  // namespace

void ReportHostAccesses(const std::string& profile) {
  static std::once_flag once;
  std::call_once(once, [&] {
    if (DeviceMemoryKey() < 0) {
      FindingLog::Get().Add(
          {.kind = kNoteEntry,
           .message = "Host code that touches device memory is not found: this "
                      "system has no memory protection keys."});
      return;
    }
    profile_name = new std::string(profile);
    SetSecondFilter(SIGSEGV, OnFault);
    ReclaimCrashSignals();
  });
}

}  // namespace gpurtc::cpu::check
