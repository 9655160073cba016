#include "backends/cpu/device.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "backends/cpu/arena.h"
#include "backends/cpu/check/host_accesses.h"
#include "backends/cpu/check/leaks.h"
#include "backends/cpu/engine/host_writable.h"
#include "backends/cpu/module.h"
#include "backends/cpu/queue.h"
#include "backends/cpu/settings.h"
#include "backends/cpu/shared_pool.h"
#include "backends/overcommit.h"
#include "backends/validation.h"
#include "mappings/context_limits.h"
#include "support/error.h"
#include "support/log.h"
#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

uint64_t HostMemorySize() {
  static const uint64_t size =
      static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return size;
}

check::Space SpaceOf(MemoryKind kind) {
  if (kind == MemoryKind::kDevice) return check::Space::kDevice;
  return kind == MemoryKind::kManaged ? check::Space::kManaged
                                      : check::Space::kPinned;
}

HostAccess HostAccessTo(MemoryKind kind, const DeviceProfile& profile) {
  return kind == MemoryKind::kDevice &&
                 profile.Lacks("host_access_to_device_memory")
             ? HostAccess::kRefused
             : HostAccess::kAllowed;
}

class CpuContext final : public DeviceContext {
 public:
  CpuContext(const DeviceProfile& profile, WorkerPool& pool,
             std::shared_ptr<DeviceState> device)
      : profile_(profile),
        pool_(pool),
        state_(std::make_shared<ContextState>(
            std::move(device), HostAccessTo(MemoryKind::kDevice, profile))) {}

  absl::StatusOr<std::unique_ptr<Queue>> CreateQueue() override {
    return MakeQueue(pool_, state_);
  }

  absl::Status SetLimit(Limit limit, size_t value) override {
    if (limit == Limit::kStackSize) state_->stack_limit = value;
    if (limit != Limit::kMallocHeapSize) return absl::OkStatus();
    if (value > profile_.total_memory) {
      return MakeError(ErrorKind::kOutOfMemory,
                       "A heap of %d bytes is over the %d that %s has.", value,
                       profile_.total_memory, profile_.name);
    }
    state_->heap.SetCapacity(value);
    return absl::OkStatus();
  }

  void ClearHeap() override { state_->heap.FreeAll(); }

 private:
  const DeviceProfile& profile_;
  WorkerPool& pool_;
  const std::shared_ptr<ContextState> state_;
};

class CpuDevice final : public OvercommittingDevice {
 public:
  CpuDevice(const DeviceProfile& profile, const VendorRules& rules,
            EngineChoice engine, check::Kinds checks, WorkerPool& pool)
      : profile_(profile),
        rules_(rules),
        engine_(engine),
        pool_(pool),
        state_(std::make_shared<State>(
            profile.total_memory, HostAccessTo(MemoryKind::kDevice, profile))) {
    state_->forbidden = {.host_memory = profile.Lacks("pageable_memory_access"),
                         .misaligned = profile.Lacks("misaligned_access"),
                         .constant_writes = profile.Lacks("constant_writes"),
                         .local_atomics = profile.Lacks("local_atomics")};
    if (!checks.empty()) state_->checked_memory = &check::Memory::Get();
    state_->checks = {checks, profile.name};
    if (checks.Has(check::Kind::kDevicePointer) &&
        HostAccessTo(MemoryKind::kDevice, profile) == HostAccess::kRefused)
      check::ReportHostAccesses(profile.name);
    if (checks.Has(check::Kind::kLeak)) check::ReportLeaksAtExit(profile.name);
  }

  const DeviceProfile& profile() const override { return profile_; }

  absl::StatusOr<void*> Allocate(MemoryKind kind, size_t size) override {
    return Overcommit(kind, size, 0);
  }
  absl::StatusOr<void*> Overcommit(MemoryKind kind, size_t size,
                                   uint64_t credit) override {
    ASSIGN_OR_RETURN(void* address,
                     Memory(kind).Allocate(size, Arena::kAlignment, credit));
    // Pages are committed only when first touched, so allocating this much is
    // no error.
    if (profile_.total_memory - AvailableMemory() > HostMemorySize() &&
        !warned_of_memory_.exchange(true)) {
      Log(LogLevel::kWarn,
          "More device memory is allocated than the host's %d MiB. Using it "
          "all "
          "will exhaust the host; a profile can lower total_memory.",
          HostMemorySize() >> 20);
    }
    absl::StatusOr<void*> given = address;
    if (Checked() != nullptr) {
      given = Checked()->Allocate(SpaceOf(kind), size, address,
                                  HostAccessTo(kind, profile_));
    }
    if (!given.ok()) {
      Memory(kind).Free(address);
    } else if (kind != MemoryKind::kDevice) {
      AddHostWritable(*given, size);
    }
    return given;
  }
  void Free(MemoryKind kind, void* address) override {
    if (kind != MemoryKind::kDevice) RemoveHostWritable(address);
    Memory(kind).Free(Checked() != nullptr
                          ? Checked()->Free(SpaceOf(kind), address)
                          : address);
  }
  absl::StatusOr<std::shared_ptr<void>> Register(void* address,
                                                 size_t size) override {
    std::shared_ptr<void> checked;
    if (Checked() != nullptr)
      checked = Checked()->Add(check::Space::kRegistered, address, size);
    AddReachable(address, size);
    AddHostWritable(address, size);
    return std::shared_ptr<void>(address, [size, checked](void* begin) {
      RemoveHostWritable(begin);
      RemoveReachable(begin, size);
    });
  }
  uint64_t AvailableMemory() const override {
    return state_->device_memory.Available();
  }

  absl::StatusOr<std::shared_ptr<Module>> Load(Image image) override {
    ASSIGN_OR_RETURN(const DeviceProfile* target,
                     AdmitImage(image, profile_, rules_));
    auto kept = std::make_unique<const Image>(std::move(image));
    ASSIGN_OR_RETURN(
        std::unique_ptr<Executable> executable,
        Executable::Load(*kept,
                         {LanesFor(*kept, *target),
                          target->lane_scheduling == LaneScheduling::kLockStep},
                         engine_,
                         Checked() != nullptr ? &state_->checks : nullptr));
    return std::make_shared<CpuModule>(std::move(kept), std::move(executable),
                                       *target, rules_);
  }

  std::unique_ptr<DeviceContext> CreateContext() override {
    return std::make_unique<CpuContext>(profile_, pool_, state_);
  }

  absl::Status Fault() const override { return state_->fault.Get(); }
  void ClearFault() override { state_->fault.Clear(); }

 private:
  // Shared with the queues, whose work may outlast the device.
  struct State : DeviceState {
    State(uint64_t capacity, HostAccess host_access)
        : device_memory(capacity, host_access) {}

    uintptr_t AllocationAt(uintptr_t address) const override {
      const uintptr_t start = device_memory.SlotAt(address);
      return start != 0 ? start : pinned_memory.SlotAt(address);
    }

    Arena device_memory;
    Arena pinned_memory{HostMemorySize()};
  };

  check::Memory* Checked() const { return state_->checked_memory; }

  Arena& Memory(MemoryKind kind) {
    return kind == MemoryKind::kDevice ? state_->device_memory
                                       : state_->pinned_memory;
  }

  const DeviceProfile& profile_;
  const VendorRules& rules_;
  const EngineChoice engine_;
  WorkerPool& pool_;
  const std::shared_ptr<State> state_;
  std::atomic<bool> warned_of_memory_ = false;
};

class SimulatedBackend final : public Backend {
 public:
  explicit SimulatedBackend(std::unique_ptr<const VendorRules> rules)
      : rules_(std::move(rules)) {}

  absl::StatusOr<Devices> Open(const DeviceProfile& profile) override {
    ASSIGN_OR_RETURN(const EngineChoice engine, ChosenEngine());
    ASSIGN_OR_RETURN(WorkerPool* const pool, SharedPool());
    ASSIGN_OR_RETURN(const check::Kinds checks, ChosenChecks());
    Devices devices;
    devices.push_back(
        std::make_unique<CpuDevice>(profile, *rules_, engine, checks, *pool));
    return devices;
  }

 private:
  const std::unique_ptr<const VendorRules> rules_;
};

}  // namespace

std::unique_ptr<Backend> MakeSimulatedBackend(
    std::unique_ptr<const VendorRules> rules) {
  return std::make_unique<SimulatedBackend>(std::move(rules));
}

}  // namespace gpurtc::cpu
