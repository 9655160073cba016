// A device's memory.
#ifndef GPURTC_BACKENDS_CPU_ARENA_H_
#define GPURTC_BACKENDS_CPU_ARENA_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/address_space.h"
#include "support/mutex.h"

namespace gpurtc::cpu {

// A large allocation gets its own guarded region of huge pages. Small ones
// share a region with others of their size, as on real devices. No record is
// kept where a kernel could overwrite it. Thread-safe.
class Arena {
 public:
  static constexpr size_t kAlignment = 256;

  explicit Arena(uint64_t capacity,
                 HostAccess host_access = HostAccess::kAllowed)
      : capacity_(capacity), space_(host_access) {}

  // `alignment` is a power of two. More than a huge page's is not met. The
  // capacity is taken to be `credit` bytes greater.
  absl::StatusOr<void*> Allocate(size_t size, size_t alignment = kAlignment,
                                 uint64_t credit = 0);
  // `pointer` must be a live result of Allocate.
  void Free(void* pointer);
  uint64_t Available() const;
  // Returns the start of the slot, live or not, that `address` lies in or
  // points just past. Returns 0 if there is none.
  uintptr_t SlotAt(uintptr_t address) const;
  // Whether `address` lies in this arena's reserved address space.
  bool Reserves(uintptr_t address) const;

 private:
  // A mapping divided into equal slots. A large allocation is a region of one
  // slot.
  struct Region {
    size_t size = 0;
    size_t slot_size = 0;
    uint32_t live = 0;
    std::vector<uint32_t> freed;  // When empty, slots [0, live) are in use.

    bool Full() const { return live == size / slot_size; }
  };

  uintptr_t TakeSlot(size_t slot_size) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const uint64_t capacity_;
  mutable Mutex mutex_;
  uint64_t used_ ABSL_GUARDED_BY(mutex_) = 0;
  AddressSpace space_ ABSL_GUARDED_BY(mutex_);
  std::map<uintptr_t, Region> regions_ ABSL_GUARDED_BY(mutex_);
  // The regions that have a free slot, by slot size.
  std::map<size_t, std::set<uintptr_t>> with_room_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ARENA_H_
