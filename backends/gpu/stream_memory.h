// Device memory from the driver's own pool. Unlike the rest, it is freed
// without waiting for the card's other work.
#ifndef GPURTC_BACKENDS_GPU_STREAM_MEMORY_H_
#define GPURTC_BACKENDS_GPU_STREAM_MEMORY_H_

#include <cstddef>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "backends/gpu/card.h"
#include "support/mutex.h"

namespace gpurtc::gpu {

// Thread-safe.
class StreamMemory {
 public:
  explicit StreamMemory(std::shared_ptr<Card> card) : card_(std::move(card)) {}

  // Any stream may use the result at once. Returns null if the card has no room
  // or no pool.
  void* Allocate(size_t size);
  // Returns false if Allocate did not give `address`. No work may still use it.
  bool Free(void* address);

 private:
  const std::shared_ptr<Card> card_;
  Mutex mutex_;
  // Only allocations and frees use it. Made at first use.
  Handle stream_ ABSL_GUARDED_BY(mutex_) = nullptr;
  absl::flat_hash_set<void*> live_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_STREAM_MEMORY_H_
