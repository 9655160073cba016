// A vector clock over the threads of one block.
#ifndef GPURTC_BACKENDS_CPU_CHECK_CLOCK_H_
#define GPURTC_BACKENDS_CPU_CHECK_CLOCK_H_

#include <cstdint>
#include <memory>
#include <vector>

namespace gpurtc::cpu::check {

// For each thread, the time before which its accesses are known to be over.
// Neighbours mostly agree, so it is kept as steps. Copies are cheap.
class Clock {
 public:
  Clock() = default;

  // `time` for the threads `first + lane`, and `others` for all the rest.
  static Clock OfLanes(uint32_t first, uint64_t lanes, uint32_t time,
                       uint32_t others = 0);
  static Clock Join(const Clock& a, const Clock& b);

  uint32_t At(uint32_t thread) const;
  bool empty() const { return steps_ == nullptr; }
  // Of identity, which is enough to skip work.
  bool operator==(const Clock&) const = default;

 private:
  struct Step {
    bool operator==(const Step&) const = default;

    uint32_t first;  // It lasts until the next.
    uint32_t time;
  };
  using Steps = std::vector<Step>;

  explicit Clock(const Steps& steps)
      : steps_(std::make_shared<const Steps>(steps)) {}
  static void Extend(Steps& steps, Step step);

  std::shared_ptr<const Steps> steps_;  // The first is for thread 0.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_CLOCK_H_
