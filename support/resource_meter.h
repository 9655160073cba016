// Bounds the time and memory of code that has no bounds of its own.
#ifndef GPURTC_SUPPORT_RESOURCE_METER_H_
#define GPURTC_SUPPORT_RESOURCE_METER_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <optional>

namespace gpurtc {

enum class Resource : uint8_t { kNone, kTime, kMemory };

struct Allowance {
  std::chrono::duration<double> processor_time{};
  size_t memory = 0;
};

// Measures the thread that constructs it. Work that sees exhausted() can stop
// cleanly. If it carries on much longer inside CatchCrash, it is abandoned,
// though never while the C library could be holding a lock.
//
// Time is sampled with SIGURG, which only work of 100 ms or more ever receives.
// Memory is sampled in this binary's calls to the allocator.
class ResourceMeter {
 public:
  explicit ResourceMeter(Allowance allowance);
  ResourceMeter(const ResourceMeter&) = delete;
  ResourceMeter& operator=(const ResourceMeter&) = delete;
  ~ResourceMeter();

  Allowance allowance() const { return {time_, memory_}; }
  void set_allowance(Allowance allowance);

  Resource exhausted() const {
    return exhausted_.load(std::memory_order_relaxed);
  }

 private:
  friend struct MeterHooks;

  void CheckTime(bool can_abandon);
  void CheckMemory(size_t request);
  void Exhaust(Resource resource, bool abandon);

  std::atomic<std::chrono::duration<double>> time_;
  size_t memory_;
  std::atomic<Resource> exhausted_ = Resource::kNone;
  ResourceMeter* outer_;

  std::chrono::duration<double> start_;
  std::optional<timer_t> timer_;
  bool tick_was_blocked_ = false;
  size_t allocated_ = 0;  // In all, whether or not it was freed.
  size_t next_check_;
  std::optional<size_t> resident_at_start_;
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_RESOURCE_METER_H_
