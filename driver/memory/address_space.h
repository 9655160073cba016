// Which addresses belong to which allocation.
#ifndef GPURTC_DRIVER_MEMORY_ADDRESS_SPACE_H_
#define GPURTC_DRIVER_MEMORY_ADDRESS_SPACE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "driver/context.h"
#include "driver/graph/graph_allocation.h"
#include "driver/memory/pending_frees.h"
#include "driver/memory/range_hints.h"
#include "support/mutex.h"

namespace gpurtc::driver {

enum class AllocationKind : uint8_t {
  kDevice,
  kManaged,
  kOpaque,    // Behind the handle of an array or a texture.
  kVariable,  // A module's __device__ or __constant__ variable.
  kPinned,
  kRegistered,  // The program's own memory, made known to the device.
  kMapped,      // By the program, to addresses that it reserved.
  kImported,    // Another process's.
};

struct Allocation {
  std::byte* base = nullptr;
  size_t size = 0;
  AllocationKind kind = AllocationKind::kDevice;
  uint32_t flags = 0;
  std::shared_ptr<Context> context;
  uint64_t id = 0;  // Never reused.
  Handle pool = 0;
  // A hint about copies, which programs read back.
  bool synchronizes_copies = false;
  bool is_read_only = false;
  std::weak_ptr<GraphAllocation> of_graph{};
  std::shared_ptr<RangeHints> hints = nullptr;  // Of managed memory.
  // Frees the memory with its last copy; null if we do not own the memory.
  std::shared_ptr<void> storage = nullptr;
  size_t capacity = 0;  // Of `storage`, which is larger if it was reused.
  std::shared_ptr<void> charge =
      nullptr;  // Counts the bytes as used in its pool.

  // `address` lies in this allocation.
  size_t BytesFrom(const void* address) const {
    return base + size - static_cast<const std::byte*>(address);
  }
  // Memory from a pool is freed as device memory, whatever its kind.
  AllocationKind FreedAs() const {
    return pool != 0 ? AllocationKind::kDevice : kind;
  }
  bool IsHostMemory() const {
    return kind == AllocationKind::kPinned ||
           kind == AllocationKind::kRegistered;
  }
  bool CanBeExported() const {
    return kind == AllocationKind::kDevice && pool == 0 && of_graph.expired();
  }
  bool HostCanAccess() const {
    return IsHostMemory() || kind == AllocationKind::kManaged;
  }
};

// Thread-safe.
class AddressSpace {
 public:
  // `kind` is device, managed or pinned memory. `charge` is kept until it is
  // freed. With `only_after`, the memory need not be usable before that queue's
  // present work has finished, so it may be some that was freed there.
  absl::StatusOr<void*> Allocate(std::shared_ptr<Context> context,
                                 AllocationKind kind, size_t size,
                                 uint32_t flags = 0,
                                 std::shared_ptr<void> charge = nullptr,
                                 const Queue* only_after = nullptr);

  // Frees what Remove() gave, once the work now in `queue` has finished.
  absl::Status FreeAfter(Queue& queue, Allocation removed);
  PendingFrees& pending_frees() { return pending_frees_; }

  // Turns off the reuse of freed memory, which would hide overruns, use after
  // free and uninitialised reads from `check` and `diff`.
  void KeepAllocationsApart() { keeps_apart_ = true; }
  bool keeps_allocations_apart() const { return keeps_apart_; }

  // The allocation that starts at `base` is freed with the result's last copy,
  // and its memory lasts until then even if its context does not.
  std::shared_ptr<void> TakeOwnership(void* base);

  // Lists memory that was allocated elsewhere. False if it overlaps an
  // allocation.
  bool Add(Allocation allocation);

  // The allocation that holds `address`.
  std::optional<Allocation> Find(const void* address) const;

  // Changes the allocation that starts at `base`, if there is one.
  void Update(const void* base, absl::FunctionRef<void(Allocation&)> change);

  // Forgets the allocation that starts at `base`, if it is freed as one of
  // `kinds`.
  // The caller keeps the result until no queued work can use the memory.
  std::optional<Allocation> Remove(const void* base,
                                   std::initializer_list<AllocationKind> kinds);

  // No queued work may still use the context's memory. Mappings stay.
  void RemoveAll(const Context& context);

 private:
  mutable Mutex mutex_;
  std::map<uintptr_t, Allocation> allocations_ ABSL_GUARDED_BY(mutex_);
  uint64_t last_id_ ABSL_GUARDED_BY(mutex_) = 0;
  PendingFrees pending_frees_;
  std::atomic<bool> keeps_apart_ = false;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_ADDRESS_SPACE_H_
