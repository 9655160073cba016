// Where the threads of a launch wait, when none of them can go on.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_DEADLOCK_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_DEADLOCK_H_

#include <cstdint>
#include <string>
#include <vector>

#include "backends/backend.h"
#include "support/finding.h"

namespace gpurtc::cpu {

// Threads that wait at one point for one reason.
struct WaitingGroup {
  // In order of how likely each is to be the deadlock's cause.
  enum class Reason : uint8_t {
    kLoop,
    kWarpOperation,
    kNamedBarrier,
    kGrid,
    kBarrier,
    kOwnWarp,
  };

  // "spinning: thread (3, 0, 0) of block (1, 0, 0) and 30 more"
  std::string Describe(const LaunchShape& shape) const;

  Reason reason;
  uint32_t point;
  const SourcePlace* place;
  uint64_t count;
  uint64_t block;  // Of the first thread.
  uint32_t thread;
};

// Kept in order of reason, then of first thread.
class WaitingGroups {
 public:
  void Add(const WaitingGroup& group);
  const std::vector<WaitingGroup>& list() const { return list_; }

  // A line for each group, with its file and line number if they are known.
  std::string Describe(const LaunchShape& shape) const;

 private:
  std::vector<WaitingGroup> list_;
};

struct Deadlock {
  std::string cause;  // "each thread waits for others that wait elsewhere"
  WaitingGroups groups;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_DEADLOCK_H_
