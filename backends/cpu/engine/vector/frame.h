// The state of suspended vector code: what it and its scheduler agree on.
//
// A *fragment* is some lanes of a warp that run as one packet. Its *frame*
// holds all that it needs to go on: a FrameHeader, then a set of lanes for each
// block at which lanes can be following, then slots for values. A warp is one
// fragment until its lanes have to part.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_FRAME_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_FRAME_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "backends/cpu/engine/abi.h"
#include "ir/operations.h"

namespace gpurtc::cpu {

inline constexpr size_t kFrameAlignment = 64;

// Entry numbers say where to enter the code. The code returns with kStartEntry
// if all its lanes have ended, and otherwise with the entry that resumes those
// that wait.
inline constexpr uint32_t kStartEntry = 0;
constexpr uint32_t ResumeEntry(uint32_t point) { return 2 * point + 1; }
// Runs the followers, as if the lanes that wait at `point` did not exist.
constexpr uint32_t PassEntry(uint32_t point) { return 2 * point + 2; }
constexpr uint32_t PointOfEntry(uint32_t entry) { return (entry - 1) / 2; }

struct FrameHeader {
  using LaneValues = std::array<std::byte, kMaxLanes * sizeof(uint64_t)>;

  uint32_t entry;
  uint32_t activity;    // Activity bits, which the code only sets.
  uint32_t polls_left;  // Polls left before it must let others run.
  uint64_t lanes;       // All of the fragment's lanes.
  uint64_t active;      // Those that wait at the point. The others follow.
  uint64_t idle;        // At a wait loop, those whose last iteration was idle.
  uint64_t released;  // The active ones that may go on. Only the host uses it.
  // An operation's arguments, and then its result, as ResumePoint describes.
  alignas(kFrameAlignment) std::array<LaneValues, kMostWaitArguments> arguments;
  LaneValues result;
};

// Runs a fragment of warp number `warp`, whose lanes `live` have not ended.
using ResumableFunction = void(const DeviceThreadState* block,
                               FrameHeader* frame, std::byte* local_memory,
                               uint32_t warp, uint64_t live);

// A number or a pointer in a frame: one for each lane, or one for all.
struct FrameSlot {
  uint32_t offset;
  uint32_t bits;
  bool is_varying;
};

struct ResumePoint {
  // Bytes from one lane's value to the next; 0 for 64 bits that all share.
  using Stride = uint8_t;

  std::optional<Operation> operation;  // None for a wait loop.
  uint8_t argument_count = 0;
  std::array<Stride, kMostWaitArguments> arguments = {};
  std::optional<Stride> result = std::nullopt;
  // The slots that are live here: a range of FrameLayout::slots.
  uint32_t first_slot = 0;
  uint32_t slot_count = 0;
};

struct FrameLayout {
  struct Sizes {
    uint64_t frame = 0;
    uint64_t followers = 0;     // The sets of lanes after the header.
    uint64_t local_memory = 0;  // Of a warp.
    // Whether a warp can be several fragments at once, other than for lanes
    // that are about to end. If not, no slots are listed.
    bool lanes_may_part = false;
  };

  Sizes sizes;
  std::vector<ResumePoint> points;
  std::vector<FrameSlot> slots;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_FRAME_H_
