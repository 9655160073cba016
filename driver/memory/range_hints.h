// The advice that a program has given about the pages of managed memory.
#ifndef GPURTC_DRIVER_MEMORY_RANGE_HINTS_H_
#define GPURTC_DRIVER_MEMORY_RANGE_HINTS_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>

#include "absl/functional/function_ref.h"
#include "driver/memory/location.h"
#include "support/mutex.h"

namespace gpurtc::driver {

enum class Advice : uint8_t {
  kSetReadMostly,
  kUnsetReadMostly,
  kSetPreferredLocation,
  kUnsetPreferredLocation,
  kSetAccessedBy,
  kUnsetAccessedBy,
  kSetCoarseGrain,
  kUnsetCoarseGrain
};

// Whether the host and a running kernel see each other's writes (fine), or only
// between kernels (coarse). A range with pages of both kinds is indeterminate.
enum class Grain : uint8_t { kFine, kCoarse, kIndeterminate };

struct Hints {
  bool read_mostly = false;
  Grain grain = Grain::kFine;
  Location preferred{};
  Location prefetched{};
  std::set<Location> accessed_by{};
};

// It has no effect on a run, but programs and the portability review read it.
// A range is widened to whole pages. Thread-safe.
class RangeHints {
 public:
  void Change(const void* address, size_t size,
              absl::FunctionRef<void(Hints&)> change);
  // What holds for every page of the range.
  Hints Common(const void* address, size_t size) const;

 private:
  mutable Mutex mutex_;
  // Runs of pages with equal hints, by first page. Each ends where the next
  // starts.
  std::map<uintptr_t, Hints> runs_ ABSL_GUARDED_BY(mutex_) = {{0, {}}};
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_RANGE_HINTS_H_
