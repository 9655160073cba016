#include "driver/review/launch_review.h"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "rtc/review/image_review.h"
#include "support/device_access.h"
#include "support/error.h"
#include "support/mutex.h"

namespace gpurtc::driver {
namespace {

bool IsWanted() {
  static const bool is_wanted = ReviewIsWanted();
  return is_wanted;
}

bool IsFineGrained(const AddressSpace& memory, const void* address) {
  const std::optional<Allocation> allocation = memory.Find(address);
  if (!allocation || !allocation->HostCanAccess()) return false;
  if (allocation->kind == AllocationKind::kManaged)
    return allocation->hints->Common(address, 1).grain == Grain::kFine;
  return (allocation->flags & kCoarseGrained) == 0;
}

// The reviews of this process's modules.
class Reviews {
 public:
  // The child of a fork cannot use its parent's modules, and starts afresh.
  static Reviews& Get() {
    static std::atomic<Reviews*> reviews = [] {
      pthread_atfork(nullptr, nullptr, [] { reviews = new Reviews; });
      // The library drops what is registered with atexit.
      on_exit([](int /*status*/, void* /*argument*/) { Get().ReadAllFlags(); },
              nullptr);
      return new Reviews;
    }();
    return *reviews;
  }

  // The result ends the review when its last copy goes.
  std::shared_ptr<Module> Add(std::shared_ptr<Module> module,
                              std::unique_ptr<ImageReview> review,
                              size_t flag_count, const AddressSpace& memory) {
    Module* const key = module.get();
    const MutexLock lock(mutex_);
    Entry& entry = entries_[key] = {std::move(review), &memory};
    if (flag_count != 0) {
      entry.flags = {static_cast<const std::byte*>(module->VariableAddress(
                         module->image().variables.size() - 1)),
                     flag_count};
    }
    return {key, [module = std::move(module)](Module* ending) mutable {
              Get().Remove(ending);
              module.reset();
            }};
  }

  void Launch(const Module& module, size_t kernel, uint32_t threads,
              std::span<const std::byte> arguments) {
    const MutexLock lock(mutex_);
    const auto found = entries_.find(&module);
    if (found == entries_.end()) return;
    Entry& entry = found->second;
    // Those of earlier launches, in case the program crashes.
    ReadFlags(entry);
    entry.review->ReviewKernel(kernel);
    entry.review->ReviewBlock(kernel, threads, /*is_launch=*/true);
    entry.review->ReviewArguments(kernel, arguments, [&](const void* address) {
      return IsFineGrained(*entry.memory, address);
    });
  }

 private:
  struct Entry {
    std::unique_ptr<ImageReview> review;
    const AddressSpace* memory = nullptr;
    std::span<const std::byte> flags{};  // In device memory.
  };

  static void ReadFlags(const Entry& entry) {
    if (entry.flags.empty()) return;
    std::vector<std::byte> flags;
    {
      const DeviceAccess as_device;
      flags.assign(entry.flags.begin(), entry.flags.end());
    }
    entry.review->ReadShiftFlags(flags);
  }

  void ReadAllFlags() {
    const MutexLock lock(mutex_);
    for (const auto& [module, entry] : entries_) ReadFlags(entry);
  }

  void Remove(const Module* module) {
    const MutexLock lock(mutex_);
    const auto removed = entries_.extract(module);
    if (!removed.empty()) ReadFlags(removed.mapped());
  }

  // It is recursive because a look-up of memory may free a module, which calls
  // Remove().
  RecursiveMutex mutex_;
  std::map<const Module*, Entry> entries_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

absl::StatusOr<std::shared_ptr<Module>> LoadForReview(
    Device& device, Image image, const AddressSpace& memory) {
  // A real card shows its own defects.
  if (!IsWanted() || device.profile().backend == "gpu")
    return device.Load(std::move(image));
  std::unique_ptr<ImageReview> review =
      ImageReview::Create(image, device.profile());
  const size_t flag_count = review->WatchShifts(image);
  ASSIGN_OR_RETURN(std::shared_ptr<Module> module,
                   device.Load(std::move(image)));
  return Reviews::Get().Add(std::move(module), std::move(review), flag_count,
                            memory);
}

void ReviewLaunch(const Module& module, size_t kernel, const LaunchShape& shape,
                  std::span<const std::byte> arguments) {
  if (!IsWanted()) return;
  Reviews::Get().Launch(module, kernel,
                        shape.block[0] * shape.block[1] * shape.block[2],
                        arguments);
}

}  // namespace gpurtc::driver
