// Memory that the program has freed in a stream, and that earlier work in the
// stream may still use.
#ifndef GPURTC_DRIVER_MEMORY_PENDING_FREES_H_
#define GPURTC_DRIVER_MEMORY_PENDING_FREES_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Whether freed memory may serve a request. A much smaller one is turned away,
// since it could keep the whole block for a long time.
constexpr bool SuitsRequest(size_t capacity, size_t size) {
  return size <= capacity && size > capacity / 2;
}

// It must outlive the work of its queues. Thread-safe.
class PendingFrees {
 public:
  struct Block {
    std::shared_ptr<void> storage;  // Frees the memory with its last copy.
    size_t capacity = 0;
    MemoryKind kind = MemoryKind::kDevice;
    const Device* device = nullptr;
    bool is_reusable = false;
  };

  // Keeps `block` until the work now in `queue` has finished or been dropped.
  absl::Status Add(Queue& queue, Block block);

  // Takes back the smallest suitable block that was freed in `queue`, for work
  // that will follow there.
  std::optional<Block> Reuse(const Queue& queue, MemoryKind kind, size_t size);

  // Allocates from `device`. If that has no room until pending frees finish,
  // this waits for them for a while. Then it overcommits, or fails if the
  // device cannot.
  absl::StatusOr<void*> Allocate(Device& device, MemoryKind kind, size_t size,
                                 bool for_stream = false);

 private:
  // The queue, whether the block is reusable, its kind, its capacity, and a
  // serial number.
  using Key = std::tuple<uintptr_t, bool, MemoryKind, size_t, uint64_t>;
  struct Pending {
    Block block;
    std::shared_ptr<Marker> freed = nullptr;
  };

  // Empty if even all of them would leave too little room.
  std::vector<std::shared_ptr<Marker>> FreesThatMakeRoom(const Device& device,
                                                         MemoryKind kind,
                                                         size_t size);

  Mutex mutex_;
  std::map<Key, Pending> pending_ ABSL_GUARDED_BY(mutex_);
  uint64_t last_serial_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_PENDING_FREES_H_
