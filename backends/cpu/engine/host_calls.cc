#include "backends/cpu/engine/host_calls.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "backends/cpu/engine/access_guards.h"
#include "backends/cpu/engine/block_runtime.h"
#include "backends/cpu/engine/device_heap.h"
#include "backends/cpu/engine/device_printf.h"
#include "backends/cpu/engine/host_writable.h"
#include "backends/cpu/engine/scheduling/polled_memory.h"
#include "backends/cpu/engine/warp_results.h"
#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

int32_t Printf(const char* format, const std::byte* arguments) {
  // Formatting comes first, so that a bad pointer faults with stdout unlocked.
  std::string text;
  const int count = FormatDevicePrintf(format, arguments, text);
  std::fwrite(text.data(), 1, text.size(), stdout);
  NotePrinting();
  return count;
}

void AssertFail(const char* expression, const char* file, int32_t line,
                const char* function, uint32_t x, uint32_t y, uint32_t z) {
  const auto& block = CurrentBlock().state.block_id;
  std::fputs(absl::StrFormat("%s:%d: %s: block: [%d,%d,%d], thread: [%d,%d,%d] "
                             "Assertion `%s` failed.\n",
                             file, line, function, block[0], block[1], block[2],
                             x, y, z, expression)
                 .c_str(),
             stderr);
  RaiseFault(ErrorKind::kAssert, "failed an assertion");
}

void Trap() { RaiseFault(ErrorKind::kLaunchFailed, "trapped"); }

void Misaligned() {
  RaiseFault(ErrorKind::kMisalignedAddress, "accessed a misaligned address");
}

void StackOverflow() {
  RaiseFault(ErrorKind::kIllegalAddress, "overflowed its stack");
}

void DivergentBarrier() {
  RaiseFault(
      ErrorKind::kLaunchFailed,
      "has a data race: its threads read different values from one address, "
      "and went to different barriers");
}

// `gpurtc diff` finds the memory that holds readings by making a run in which
// the clock is fast, so that even the shortest intervals come out different.
uint64_t Clock() {
  static const uint64_t rate =
      std::getenv("GPURTC_FAST_CLOCK") != nullptr ? 61 : 1;
  return rate * std::chrono::steady_clock::now().time_since_epoch().count();
}

// Vendors promise only a pause of at most twice the time asked for. Threads
// take turns here, so their pauses would add up; only a lone one, as in a
// kernel that is launched for its delay, really sleeps.
void Sleep(uint32_t nanoseconds) {
  constexpr uint32_t kLongest = 1'000'000;
  const LaunchShape& shape = CurrentBlock().launch->shape;
  if (Volume(shape.grid) == 1 && Volume(shape.block) == 1) {
    std::this_thread::sleep_for(
        std::chrono::nanoseconds(std::min(nanoseconds, kLongest)));
  }
}

void* Malloc(uint64_t size) {
  DeviceHeap* heap = CurrentBlock().launch->heap;
  return heap != nullptr ? heap->Allocate(size) : nullptr;
}

void Free(void* address) {
  DeviceHeap* heap = CurrentBlock().launch->heap;
  if (address != nullptr && (heap == nullptr || !heap->Free(address))) {
    RaiseFault(ErrorKind::kIllegalAddress,
               "freed memory that it had not allocated");
  }
}

uint32_t AddressSpaceOf(uintptr_t address) {
  const auto is_in = [&](std::span<const std::byte> memory) {
    return address - reinterpret_cast<uintptr_t>(memory.data()) < memory.size();
  };
  const RunningBlock& block = CurrentBlock();
  if (is_in(block.shared_memory)) return kSharedAddressSpace;
  if (is_in(block.local_memory)) return kLocalAddressSpace;
  return is_in(block.kernel->constant_memory) ? kConstantAddressSpace
                                              : kGlobalAddressSpace;
}

void ExamineAccess(bool suspect, uintptr_t address, GuardReason reason) {
  if (!suspect) return;
  const ForbiddenAccesses& forbidden = CurrentBlock().launch->forbidden;
  switch (reason) {
    case GuardReason::kMisaligned:
      if (forbidden.misaligned) Misaligned();
      return;
    case GuardReason::kWriteThroughPointer:
      // The host may hand a kernel a constant's address, for it to write.
      if (AddressSpaceOf(address) == kConstantAddressSpace &&
          !AnyIsHostWritable(address, address + 1))
        return ExamineAccess(true, address, GuardReason::kConstantWrite);
      [[fallthrough]];
    case GuardReason::kHostMemory:
      if (!forbidden.host_memory || IsReachable(address)) return;
      // If the host has nothing there either, this reports the address.
      *reinterpret_cast<const volatile char*>(address);
      RaiseFault(ErrorKind::kIllegalAddress,
                 "accessed host memory that is not pinned, managed or "
                 "registered");
    case GuardReason::kConstantWrite:
      if (forbidden.constant_writes &&
          AddressSpaceOf(address) == kConstantAddressSpace)
        RaiseFault(ErrorKind::kIllegalAddress, "wrote to constant memory");
      return;
    case GuardReason::kLocalAtomic:
      if (forbidden.local_atomics &&
          AddressSpaceOf(address) == kLocalAddressSpace)
        RaiseFault(ErrorKind::kInvalidAddressSpace,
                   "made an atomic operation on local memory");
      return;
    case GuardReason::kPoll:
      return PolledMemory::Note(address);
  }
}

}  // namespace

void AddHostCalls(SymbolTable& symbols) {
  symbols.insert({
      {std::string(NameOf(Operation::kPrintf)), SymbolAddress(Printf)},
      {std::string(NameOf(Operation::kTrap)), SymbolAddress(Trap)},
      {std::string(NameOf(Operation::kClock)), SymbolAddress(Clock)},
      {std::string(NameOf(Operation::kSleep)), SymbolAddress(Sleep)},
      {std::string(NameOf(Operation::kMalloc)), SymbolAddress(Malloc)},
      {std::string(NameOf(Operation::kFree)), SymbolAddress(Free)},
      {std::string(NameOf(Operation::kAddressSpace)),
       SymbolAddress(AddressSpaceOf)},
      {kAssertFailSymbol, SymbolAddress(AssertFail)},
      {kMisalignedSymbol, SymbolAddress(Misaligned)},
      {kGuardSymbol, SymbolAddress(ExamineAccess)},
      {kReachableZonesSymbol, ReachableZones()},
      {kPollWatchersSymbol, PolledMemory::Watchers()},
      {kStackOverflowSymbol, SymbolAddress(StackOverflow)},
      {kDivergentBarrierSymbol, SymbolAddress(DivergentBarrier)},
      {kResolveWarpSymbol, SymbolAddress(ResolveWarp)},
  });
}

}  // namespace gpurtc::cpu
