#include "backends/cpu/device.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <utility>

#include "backends/cpu/arena.h"
#include "backends/cpu/module.h"
#include "backends/cpu/queue.h"
#include "backends/cpu/settings.h"
#include "backends/cpu/worker_pool.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

std::atomic<WorkerPool*> shared_pool = nullptr;

// The child of a fork has none of its parent's workers. It cannot use devices
// that the parent opened, as with real drivers, but it can open its own.
WorkerPool& SharedPool(int threads) {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { shared_pool = nullptr; });
  WorkerPool* pool = shared_pool;
  if (pool != nullptr) return *pool;
  Log(LogLevel::kInfo, "Kernels run on %d threads.", threads);
  auto* const fresh = new WorkerPool(threads);
  return shared_pool.compare_exchange_strong(pool, fresh) ? *fresh : *pool;
}

uint64_t HostMemorySize() {
  static const uint64_t size =
      static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return size;
}

class CpuDevice final : public Device {
 public:
  CpuDevice(const DeviceProfile& profile, const VendorRules& rules,
            EngineChoice engine, WorkerPool& pool)
      : profile_(profile),
        rules_(rules),
        engine_(engine),
        pool_(pool),
        state_(std::make_shared<State>(profile.total_memory)) {}

  const DeviceProfile& profile() const override { return profile_; }

  absl::StatusOr<void*> Allocate(MemoryKind kind, size_t size) override {
    ASSIGN_OR_RETURN(void* address, Memory(kind).Allocate(size));
    // Pages come when first touched, so this is safe until they all are.
    if (profile_.total_memory - AvailableMemory() > HostMemorySize() &&
        !warned_of_memory_.exchange(true)) {
      Log(LogLevel::kWarn,
          "More device memory is allocated than the host's %d MiB. Using it "
          "all "
          "will exhaust the host; a profile can lower total_memory.",
          HostMemorySize() >> 20);
    }
    return address;
  }
  void Free(MemoryKind kind, void* address) override {
    Memory(kind).Free(address);
  }
  uint64_t AvailableMemory() const override {
    return state_->device_memory.Available();
  }

  absl::StatusOr<std::shared_ptr<Module>> Load(Image image) override {
    ASSIGN_OR_RETURN(const DeviceProfile* target,
                     AdmitImage(image, profile_, rules_));
    auto kept = std::make_unique<const Image>(std::move(image));
    ASSIGN_OR_RETURN(std::unique_ptr<Executable> executable,
                     Executable::Load(*kept, target->lanes, engine_));
    return std::make_shared<CpuModule>(std::move(kept), std::move(executable),
                                       *target, rules_);
  }

  absl::StatusOr<std::unique_ptr<Queue>> CreateQueue() override {
    return MakeQueue(pool_, state_);
  }

  absl::Status Fault() const override { return state_->fault.Get(); }
  void ClearFault() override { state_->fault.Clear(); }

 private:
  // Shared with the queues, whose work may outlast the device.
  struct State : DeviceState {
    explicit State(uint64_t capacity) : device_memory(capacity) {}

    Arena device_memory;
    Arena pinned_memory{HostMemorySize()};
  };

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
    ASSIGN_OR_RETURN(const int threads, ChosenThreadCount());
    Devices devices;
    devices.push_back(std::make_unique<CpuDevice>(profile, *rules_, engine,
                                                  SharedPool(threads)));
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
