// What the recorder knows of each live allocation.
#ifndef GPURTC_DRIVER_RECORD_ALLOCATIONS_H_
#define GPURTC_DRIVER_RECORD_ALLOCATIONS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "backends/backend.h"
#include "driver/record/events.h"

namespace gpurtc::journal {

struct Allocation {
  // The host has put something there, for which `digest` stands. `portable`
  // does too, but is the same wherever allocations lie.
  void NoteUpload(uint64_t digest, uint64_t portable, bool is_whole);

  const std::byte* base = nullptr;
  size_t size = 0;
  uint64_t number = 0;
  bool host_visible = false;

  // Of its contents when they were last seen, unless a copy or a launch may
  // have changed them since. The host may have, if it is host_visible.
  std::optional<uint64_t> hash{};
  // Work that was not waited for may change it at any time.
  bool is_in_flight = false;
  // Allocations::epoch() when it was made or last hashed.
  uint64_t epoch = 0;

  // As in Copy.
  uint64_t lineage = 0;
  uint64_t uploads = 0;
  uint64_t uploads_hash = 1;
  EventNumber writer = kNoEvent;
  bool is_used_since_upload = false;
  // It holds results of a kernel's, and the host has not copied all of it.
  bool has_unread_results = false;

  // An address in each allocation that it pointed into, when it had this hash.
  std::optional<uint64_t> scanned_hash{};
  std::vector<const std::byte*> pointees{};
  bool points_to_heap = false;  // Or to other memory that is no allocation.

  // Its place among the buffers of this launch.
  uint64_t launch = 0;
  uint32_t buffer = 0;
};

// As a launch lists it, with no use and no snapshots yet.
Buffer BufferFor(const Allocation& allocation);

// Not thread-safe.
class Allocations {
 public:
  void Add(const void* base, size_t size, bool host_visible);
  void Remove(const Allocation& allocation);

  // The one that holds `address`, or null.
  Allocation* Find(const void* address);
  // A quick test, which most words that are not addresses fail.
  bool MayBeAddress(uint64_t word) const {
    return word - lowest_ <= highest_ - lowest_ ||
           (word >> 44 >= 5 && word >> 47 == 0);
  }
  // In order of creation.
  const std::map<uint64_t, Allocation*>& all() const { return by_number_; }

  // Counts the launches that may have written to any allocation.
  uint64_t epoch() const { return epoch_; }
  void NoteWriteAnywhere() { ++epoch_; }  // Thread-safe.
  // Whether a launch or a copy may have changed it since it got its `hash`.
  bool IsStale(const Allocation& allocation) const {
    return !allocation.hash || allocation.is_in_flight ||
           allocation.epoch != epoch_;
  }

 private:
  std::map<const std::byte*, Allocation> by_address_;
  std::map<uint64_t, Allocation*> by_number_;
  uint64_t count_ = 0;
  std::atomic<uint64_t> epoch_ = 0;
  // Bounds on all that have been added.
  uint64_t lowest_ = ~uint64_t{0};
  uint64_t highest_ = 0;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_ALLOCATIONS_H_
