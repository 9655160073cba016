#include "backends/gpu/gpu_backend.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "backends/cuda/cuda_rules.h"
#include "backends/gpu/module.h"
#include "backends/gpu/queue.h"
#include "backends/gpu/stream_memory.h"
#include "backends/real_device.h"
#include "backends/validation.h"
#include "mappings/profiles.h"
#include "support/error.h"

namespace gpurtc::gpu {
namespace {

// The newest of the profile's architectures that a card can run PTX for, or
// nothing.
std::string NearestArchitecture(const DeviceProfile& family,
                                uint32_t capability) {
  for (; capability > 0; --capability) {
    if (const DeviceProfile* known =
            FindArchitecture(family, "sm_" + std::to_string(capability)))
      return known->arch;
  }
  return "";
}

// Overwrites what the driver knows. The numbers are its attributes'.
absl::Status ReadLimits(const NvidiaDriver& driver, int device,
                        DeviceProfile& profile) {
  Result result = kSuccess;
  const auto ask = [&](int attribute) -> uint32_t {
    int value = 0;
    if (result == kSuccess)
      result = driver.DeviceGetAttribute(&value, attribute, device);
    return value;
  };
  profile.max_threads_per_block = ask(1);
  profile.max_block_dim = {ask(2), ask(3), ask(4)};
  profile.max_grid_dim = {ask(5), ask(6), ask(7)};
  profile.max_runtime_grid_dim = profile.max_grid_dim;
  profile.shared_memory_per_block = ask(8);
  profile.constant_memory = ask(9);
  profile.registers_per_block = ask(12);
  profile.multiprocessors = ask(16);
  profile.max_threads_per_multiprocessor = ask(39);
  profile.compute_major = ask(75);
  profile.compute_minor = ask(76);
  profile.shared_memory_per_multiprocessor = ask(81);
  profile.shared_memory_per_block_optin = ask(97);
  profile.max_blocks_per_multiprocessor = ask(106);
  std::array<char, 256> name = {};
  size_t memory = 0;
  if (result == kSuccess)
    result = driver.DeviceGetName(name.data(), name.size() - 1, device);
  if (result == kSuccess) result = driver.DeviceTotalMem(&memory, device);
  profile.device_name = name.data();
  profile.total_memory = memory;
  return driver.Check(result, "describe a card");
}

absl::StatusOr<DeviceIdentity> ReadIdentity(const NvidiaDriver& driver,
                                            int device) {
  DeviceIdentity identity;
  Result result = driver.DeviceGetUuid(identity.uuid.data(), device);
  for (const auto& [attribute, field] : {std::pair{33, &PciAddress::bus},
                                         {34, &PciAddress::slot},
                                         {50, &PciAddress::domain}}) {
    int value = 0;
    if (result == kSuccess)
      result = driver.DeviceGetAttribute(&value, attribute, device);
    identity.address.*field = value;
  }
  RETURN_IF_ERROR(driver.Check(result, "identify a card"));
  return identity;
}

// All of a card's contexts share its primary one, with its limits and its heap.
class GpuContext final : public DeviceContext {
 public:
  explicit GpuContext(std::shared_ptr<Card> card) : card_(std::move(card)) {}

  absl::StatusOr<std::unique_ptr<Queue>> CreateQueue() override {
    return MakeQueue(card_);
  }
  absl::Status SetLimit(Limit limit, size_t value) override {
    return card_->Try("set the limit", [&] {
      return card_->driver().CtxSetLimit(static_cast<int>(limit), value);
    });
  }
  void ClearHeap() override {}

 private:
  const std::shared_ptr<Card> card_;
};

class GpuDevice final : public RealDevice {
 public:
  GpuDevice(std::shared_ptr<Card> card, DeviceProfile profile,
            const DeviceIdentity& identity, std::string target)
      : card_(std::move(card)),
        driver_(card_->driver()),
        profile_(std::move(profile)),
        identity_(identity),
        target_(std::move(target)) {}

  const DeviceProfile& profile() const override { return profile_; }
  const DeviceIdentity& identity() const override { return identity_; }

  absl::StatusOr<void*> Allocate(MemoryKind kind, size_t size) override {
    void* address = nullptr;
    const auto allocate = [&] {
      if (kind == MemoryKind::kDevice) return driver_.MemAlloc(&address, size);
      return kind == MemoryKind::kManaged
                 ? driver_.MemAllocManaged(&address, size, kAttachGlobal)
                 : driver_.MemHostAlloc(&address, size, kMappedForAllCards);
    };
    // Frees may be put off until device memory runs out, but not the host's.
    if (kind == MemoryKind::kDevice) {
      card_->RunPostponedReleasesIfIdle();
      if (card_->Use(allocate) == kSuccess) return address;
    }
    card_->RunPostponedReleases();
    RETURN_IF_ERROR(card_->Try("allocate memory", allocate));
    return address;
  }

  absl::StatusOr<void*> AllocateForStream(size_t size) override {
    if (void* address = stream_memory_.Allocate(size)) return address;
    return Allocate(MemoryKind::kDevice, size);
  }

  void Free(MemoryKind kind, void* address) override {
    if (stream_memory_.Free(address)) return;
    card_->Release([free = kind == MemoryKind::kPinnedHost ? driver_.MemFreeHost
                                                           : driver_.MemFree,
                    address] { return free(address); });
  }

  uint64_t AvailableMemory() const override {
    card_->RunPostponedReleasesIfIdle();
    size_t available = 0;
    size_t total = 0;
    card_->Use([&] { return driver_.MemGetInfo(&available, &total); });
    return available;
  }

  absl::StatusOr<std::shared_ptr<void>> Register(void* address,
                                                 size_t size) override {
    RETURN_IF_ERROR(card_->Try("register host memory", [&] {
      return driver_.MemHostRegister(address, size, kMappedForAllCards);
    }));
    return std::shared_ptr<void>(address, [card = card_](void* base) {
      card->Release([unregister = card->driver().MemHostUnregister, base] {
        return unregister(base);
      });
    });
  }

  absl::StatusOr<std::shared_ptr<Module>> Load(Image image) override {
    RETURN_IF_ERROR(AdmitImage(image, profile_, *MakeCudaRules()).status());
    return GpuModule::Load(card_, std::move(image), profile_, target_);
  }

  std::unique_ptr<DeviceContext> CreateContext() override {
    return std::make_unique<GpuContext>(card_);
  }

  absl::Status Fault() const override { return card_->Fault(); }
  void ClearFault() override {}  // NVIDIA's driver keeps it.

 private:
  static constexpr unsigned kAttachGlobal = 1;
  static constexpr unsigned kMappedForAllCards = 3;

  const std::shared_ptr<Card> card_;
  const NvidiaDriver& driver_;
  const DeviceProfile profile_;
  const DeviceIdentity identity_;
  const std::string target_;
  StreamMemory stream_memory_{card_};
};

absl::StatusOr<std::unique_ptr<Device>> OpenCard(const NvidiaDriver& driver,
                                                 int ordinal,
                                                 DeviceProfile profile) {
  int device = 0;
  RETURN_IF_ERROR(
      driver.Check(driver.DeviceGet(&device, ordinal), "open a card"));
  RETURN_IF_ERROR(ReadLimits(driver, device, profile));
  const uint32_t capability =
      profile.compute_major * 10 + profile.compute_minor;
  const std::string arch = "sm_" + std::to_string(capability);
  const std::string nearest = NearestArchitecture(profile, capability);
  if (nearest.empty() || (profile.arch_is_pinned && profile.arch != arch)) {
    return MakeError(
        ErrorKind::kNoDevice,
        "No NVIDIA driver or card was found for %s: card %d is %s.",
        profile.arch_is_pinned ? profile.arch : "a supported architecture",
        ordinal, arch);
  }
  profile.arch = arch;
  ASSIGN_OR_RETURN(const DeviceIdentity identity, ReadIdentity(driver, device));
  return std::make_unique<GpuDevice>(std::make_shared<Card>(driver, device),
                                     std::move(profile), identity, nearest);
}

class GpuBackend final : public Backend {
 public:
  absl::StatusOr<Devices> Open(const DeviceProfile& profile) override {
    const char* const checks = std::getenv("GPURTC_CHECK");
    if (checks != nullptr && *checks != '\0' &&
        std::strcmp(checks, "off") != 0) {
      return MakeError(
          ErrorKind::kInvalidProfile,
          "GPURTC_CHECK cannot check kernels on a real card. Unset "
          "it, or choose a simulated device.");
    }
    ASSIGN_OR_RETURN(const NvidiaDriver* driver, NvidiaDriver::Get());
    int count = 0;
    RETURN_IF_ERROR(
        driver->Check(driver->DeviceGetCount(&count), "count the cards"));
    Devices devices;
    absl::Status first_failure;
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      absl::StatusOr<std::unique_ptr<Device>> device =
          OpenCard(*driver, ordinal, profile);
      first_failure.Update(device.status());
      if (device.ok()) devices.push_back(*std::move(device));
    }
    if (devices.empty()) return first_failure;
    return devices;
  }
};

}  // namespace
}  // namespace gpurtc::gpu

std::unique_ptr<gpurtc::Backend> gpurtc::MakeGpuBackend() {
  return std::make_unique<gpu::GpuBackend>();
}
