#include "backends/cpu/host_executor.h"

#include <csignal>
#include <exception>
#include <memory>
#include <new>
#include <stdexcept>
#include <thread>

#include "support/error.h"
#include "support/own_stack.h"

namespace gpurtc::cpu {
namespace {

// A main thread's usual size, which arithmetic libraries count on. The thread
// that waits for a routine, and so runs it, may have far less.
constexpr size_t kStackSize = size_t{8} << 20;

absl::Status CatchExceptions(const char* name,
                             absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {     // NOLINT(bugprone-empty-catch)
  } catch (const std::length_error&) {  // NOLINT(bugprone-empty-catch)
  } catch (const std::exception& error) {
    return MakeError(ErrorKind::kLaunchFailed, "%s failed: %s.", name,
                     error.what());
  }
  return MakeError(ErrorKind::kOutOfMemory,
                   "The host has no room for the work of %s.", name);
}

absl::Status DescribeCrash(const char* name, const Crash& crash) {
  if (crash.signal == SIGSEGV || crash.signal == SIGBUS) {
    return MakeError(ErrorKind::kIllegalAddress,
                     "%s accessed the illegal address %#x.", name,
                     reinterpret_cast<uintptr_t>(crash.address));
  }
  return MakeError(ErrorKind::kLaunchFailed, "%s ended with signal %d.", name,
                   crash.signal);
}

}  // namespace

// `has_stack` says that this thread is inside another call.
void HostExecutor::Guard(bool has_stack,
                         absl::FunctionRef<absl::Status()> work) {
  thread_local FencedMemory stack;
  absl::Status status = stack.Reserve(kStackSize);
  if (status.ok()) {
    const auto run = [&] { status = CatchExceptions(routine_.name(), work); };
    if (const std::optional<Crash> crash =
            has_stack ? CatchCrash(run) : RunOnStack(stack, run))
      status = DescribeCrash(routine_.name(), *crash);
  }
  if (!status.ok()) failure_.Raise(std::move(status));
}

absl::Status HostExecutor::Run() {
  RenewDeviceAccess();
  Guard(/*has_stack=*/false, [this] {
    RETURN_IF_ERROR(routine_.Run(*this));
    RETURN_IF_ERROR(failure_.Get());
    return Finish();
  });
  as_device_.reset();
  return failure_.Get();
}

absl::StatusOr<void*> HostExecutor::Map(const Operand& operand) {
  // An executor that wraps this one may have read device memory itself.
  RenewDeviceAccess();
  const std::optional<AddressRange> extent = ExtentOf(operand);
  if (extent && extent->empty()) return const_cast<void*>(operand.address);
  return Reach(operand, extent);
}

void HostExecutor::ForEach(uint64_t count,
                           absl::FunctionRef<void(uint64_t, uint64_t)> body) {
  if (count == 0 || failure_.raised()) return;
  if (count == 1 || threads() == 1) return body(0, count);
  const std::thread::id owner = std::this_thread::get_id();
  const auto run = [&](uint64_t first, uint64_t last) {
    const DeviceAccess as_device;
    Guard(std::this_thread::get_id() == owner, [&] {
      body(first, last);
      return absl::OkStatus();
    });
    return !failure_.raised();
  };
  // A worker that this thread starts would inherit its access.
  as_device_.reset();
  WorkerPool::Loop loop(pool_, count, run);
  pool_.Lock();
  pool_.Run(loop);
  pool_.Unlock();
  RenewDeviceAccess();
}

void HostExecutor::RenewDeviceAccess() {
  if (as_device_) {
    // To end the old one first would take two slow changes of rights.
    std::construct_at(&*as_device_);
  } else {
    as_device_.emplace();
  }
}

absl::Status HostExecutor::Oversized(const Operand& operand) const {
  return MakeError(ErrorKind::kIllegalAddress,
                   "The operand %s of %s, at %#x, leaves the address space.",
                   operand.name, routine_.name(),
                   reinterpret_cast<uintptr_t>(operand.address));
}

absl::Status HostExecutor::Unreachable(const Operand& operand,
                                       uintptr_t address) const {
  return MakeError(ErrorKind::kIllegalAddress,
                   "The operand %s of %s includes the illegal address %#x.",
                   operand.name, routine_.name(), address);
}

absl::Status HostExecutor::CheckAlignment(const Operand& operand) const {
  const auto address = reinterpret_cast<uintptr_t>(operand.address);
  if ((address & (SizeOf(operand.type) - 1)) == 0) return absl::OkStatus();
  return MakeError(ErrorKind::kMisalignedAddress,
                   "The operand %s of %s, at %#x, is not aligned to %d bytes.",
                   operand.name, routine_.name(), address,
                   SizeOf(operand.type));
}

}  // namespace gpurtc::cpu
