// An operand must fault where a kernel would, but before a library that is not
// ours is in the middle of it. So it is *probed*: one byte is touched in each
// unit by which its memory can be mapped. That takes no lock or system call.
#include "backends/cpu/routine_command.h"

#include <utility>

#include "backends/cpu/address_space.h"
#include "backends/cpu/host_executor.h"
#include "support/crash_guard.h"
#include "support/error.h"
#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

constexpr uintptr_t kSmallestPage = 4096;

// A zone that is all reachable is the device's own, and mapped in granules.
uintptr_t NextUnit(uintptr_t address) {
  const uint32_t zone = __atomic_load_n(
      &ReachableZones()[(address >> kZoneBits) % kZones], __ATOMIC_RELAXED);
  const uintptr_t unit = zone != 0 ? AddressSpace::kGranule : kSmallestPage;
  return (address | (unit - 1)) + 1;
}

// The byte may lie in a gap of the operand, where others are writing.
__attribute__((no_sanitize("address", "thread"))) void Touch(uintptr_t address,
                                                             bool writes) {
  auto* const byte = reinterpret_cast<volatile char*>(address);
  if (!writes) {
    [[maybe_unused]] const char value = *byte;
    return;
  }
  // This changes nothing. To read first would give a fresh huge page the shared
  // page of zeros, which Linux then replaces with small pages.
  char zero = 0;
  __atomic_compare_exchange_n(byte, &zero, 0, /*weak=*/false, __ATOMIC_RELAXED,
                              __ATOMIC_RELAXED);
}

class InPlaceExecutor final : public HostExecutor {
 public:
  InPlaceExecutor(const Routine& routine, WorkerPool& pool,
                  ForbiddenAccesses forbidden, check::RoutineChecker* checker)
      : HostExecutor(routine, pool), forbidden_(forbidden), checker_(checker) {}

  void NoteHostOperand(const Operand& operand) override {
    if (checker_ != nullptr) checker_->CheckOnHost(operand);
  }

 private:
  absl::StatusOr<void*> Reach(const Operand& operand,
                              std::optional<AddressRange> extent) override {
    if (checker_ != nullptr) {
      ASSIGN_OR_RETURN(const std::optional<void*> stand_in,
                       checker_->Check(operand, extent));
      if (stand_in) return *stand_in;
    }
    if (!extent) return Oversized(operand);
    if (const auto address = FindUnreachable(operand, *extent)) {
      if (checker_ != nullptr) checker_->ReportForbidden(operand, *address);
      return Unreachable(operand, *address);
    }
    if (forbidden_.misaligned && checker_ == nullptr)
      RETURN_IF_ERROR(CheckAlignment(operand));
    return const_cast<void*>(operand.address);
  }

  absl::Status Finish() override {
    if (checker_ != nullptr) checker_->NoteWrites();
    return absl::OkStatus();
  }

  std::optional<uintptr_t> FindUnreachable(const Operand& operand,
                                           AddressRange extent) {
    std::optional<uintptr_t> address = Probe(extent, operand.writes());
    if (!address || *address == extent.begin || *address == extent.end - 1)
      return address;
    // That may be in a gap, as when a stride leads to another allocation.
    FindRun(operand, [&](AddressRange run) {
      address = Probe(run, operand.writes());
      return address.has_value();
    });
    return address;
  }

  // Returns an address in `range` that faults, trying its two ends first.
  std::optional<uintptr_t> Probe(AddressRange range, bool writes) {
    volatile uintptr_t latest = 0;
    const auto reach = [&](uintptr_t address) {
      latest = address;
      if (forbidden_.host_memory && !IsReachable(address)) AbandonGuardedWork();
      Touch(address, writes);
    };
    const std::optional<Crash> crash = CatchCrash([&] {
      reach(range.begin);
      uintptr_t next = NextUnit(range.begin);
      if (next < range.end) reach(range.end - 1);
      for (; next < range.end; next = NextUnit(next)) reach(next);
    });
    if (!crash) return std::nullopt;
    RenewDeviceAccess();
    return uintptr_t{latest};
  }

  const ForbiddenAccesses forbidden_;
  check::RoutineChecker* const checker_;
};

class RoutineCommand final : public Command {
 public:
  RoutineCommand(std::shared_ptr<const Routine> routine, WorkerPool& pool,
                 ForbiddenAccesses forbidden,
                 std::unique_ptr<check::RoutineChecker> checker)
      : routine_(std::move(routine)),
        pool_(pool),
        forbidden_(forbidden),
        checker_(std::move(checker)) {}

  absl::Status Run(uint64_t /*first*/, uint64_t /*last*/) override {
    absl::Status status =
        InPlaceExecutor(*routine_, pool_, forbidden_, checker_.get()).Run();
    if (!status.ok() && checker_ != nullptr) checker_->NoteFault(status);
    return status;
  }

 private:
  const std::shared_ptr<const Routine> routine_;
  WorkerPool& pool_;
  const ForbiddenAccesses forbidden_;
  const std::unique_ptr<check::RoutineChecker> checker_;
};

}  // namespace

std::unique_ptr<Command> MakeRoutineCommand(
    std::shared_ptr<const Routine> routine, WorkerPool& pool,
    ForbiddenAccesses forbidden,
    std::unique_ptr<check::RoutineChecker> checker) {
  return std::make_unique<RoutineCommand>(std::move(routine), pool, forbidden,
                                          std::move(checker));
}

}  // namespace gpurtc::cpu
