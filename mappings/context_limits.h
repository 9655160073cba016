// The limits that a program may set on a context, and their defaults.
#ifndef GPURTC_MAPPINGS_CONTEXT_LIMITS_H_
#define GPURTC_MAPPINGS_CONTEXT_LIMITS_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc {

// The order is CUDA's, so that a real card's driver takes these numbers.
enum class Limit : uint8_t {
  kStackSize,
  kPrintfFifoSize,
  kMallocHeapSize,
  kSyncDepth,
  kPendingLaunchCount,
  kL2FetchGranularity,
  kPersistingL2CacheSize,
};

struct LimitInfo {
  Limit limit;
  size_t default_value;
  const char* refusal = nullptr;  // If set, why no device has this limit.
};

// Indexed by Limit. All four vendors start with these values.
inline constexpr LimitInfo kLimits[] = {
    {Limit::kStackSize, 1024},
    {Limit::kPrintfFifoSize, size_t{1} << 20},
    {Limit::kMallocHeapSize, size_t{8} << 20},
    {Limit::kSyncDepth, 0, "Kernels cannot wait for kernels that they launch."},
    {Limit::kPendingLaunchCount, 2048},
    {Limit::kL2FetchGranularity, 64},
    {Limit::kPersistingL2CacheSize, 0},
};

constexpr const LimitInfo& InfoOf(Limit limit) {
  return kLimits[static_cast<size_t>(limit)];
}

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_CONTEXT_LIMITS_H_
