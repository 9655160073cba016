// A warp's lanes, by what each is doing.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_WARP_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_WARP_H_

#include <array>
#include <cstdint>

#include "backends/cpu/engine/abi.h"
#include "ir/operations.h"

namespace gpurtc::cpu {

constexpr uint64_t Bit(uint32_t lane) { return uint64_t{1} << lane; }

// The warp operation or named barrier that a lane waits in.
struct Request {
  uint64_t mask() const { return arguments[0]; }
  uint64_t value() const { return arguments[1]; }
  uint64_t source() const { return arguments[2]; }

  uint64_t barrier() const { return arguments[0]; }
  uint64_t threads() const { return arguments[1]; }
  bool vote() const { return arguments[2] != 0; }

  Operation operation;
  std::array<uint64_t, kMostWaitArguments> arguments;
};

// A set of lanes has a bit for each.
struct Warp {
  // The lanes that must come to a barrier for the warp to count as there.
  uint64_t Expected() const { return lock_step ? live & ~following : live; }

  uint64_t MaskOf(int lane) const { return requests[lane].mask() & existing; }

  // Those that wait in the same operation as `lane`, with the same mask.
  uint64_t PartnersOf(int lane) const;

  uint32_t first_thread = 0;
  bool lock_step = false;
  uint64_t existing = 0;
  uint64_t live = 0;  // They have not returned.

  // A live lane is running, is held by NamedBarriers, or is in one of these.
  uint64_t ready = 0;
  uint64_t following = 0;  // They wait for other lanes, to go on together.
  uint64_t polling = 0;    // They are in a wait loop, and let others run.
  uint64_t meeting = 0;    // They are in a warp operation.
  uint64_t at_barrier = 0;
  uint64_t at_named_barrier = 0;

  // Since the scheduler last cleared these: the lanes that ran, and those that
  // made an idle iteration.
  uint64_t ran = 0;
  uint64_t idled = 0;

  std::array<Request, kMaxLanes> requests;
  std::array<uint64_t, kMaxLanes> results;
};

// Completes the warp operation in which the lanes of `group` have met.
void CompleteMeeting(Warp& warp, uint64_t group);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_WARP_H_
