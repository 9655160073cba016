#include "backends/cpu/engine/vector/fragment_scheduler.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "backends/cpu/engine/warp_results.h"

namespace gpurtc::cpu {
namespace {

using Fragments = absl::InlinedVector<FrameHeader*, 2>;

std::byte* BytesOf(FrameHeader& frame) {
  return reinterpret_cast<std::byte*>(&frame);
}

uint64_t FollowersOf(const FrameHeader& frame) {
  return frame.lanes & ~frame.active;
}

bool CanRun(const FrameHeader& frame) { return frame.released == frame.active; }

// Constant sizes spare a call for each lane.
void CopyValue(void* to, const void* from, size_t size) {
  if (size == sizeof(uint32_t)) {
    std::memcpy(to, from, sizeof(uint32_t));
  } else if (size == sizeof(uint64_t)) {
    std::memcpy(to, from, sizeof(uint64_t));
  } else {
    std::memcpy(to, from, size);
  }
}

size_t SizeFor(ResumePoint::Stride stride) {
  return stride != 0 ? stride : sizeof(uint64_t);
}

// Vectors whose elements are not whole bytes are packed bit by bit.
void CopyLanes(std::byte* to, const std::byte* from, size_t bits,
               uint64_t lanes) {
  ForEachLane(lanes, [&](size_t lane) {
    if (bits % 8 == 0)
      return CopyValue(to + lane * bits / 8, from + lane * bits / 8, bits / 8);
    for (size_t bit = lane * bits; bit < (lane + 1) * bits; ++bit)
      to[bit / 8] ^= (to[bit / 8] ^ from[bit / 8]) & std::byte{1} << bit % 8;
  });
}

class FragmentScheduler final : public BlockScheduler {
 public:
  FragmentScheduler(const RunningBlock& running, Grid& grid,
                    ResumableFunction* code, const FrameLayout& layout,
                    std::span<std::byte> memory)
      : BlockScheduler(running, grid),
        code_(code),
        layout_(layout),
        fragments_(warps().size()),
        local_memory_(memory.last(warps().size() * layout.sizes.local_memory)),
        unused_memory_(memory.data()) {
    block().local_memory = local_memory_;
    if (observer() != nullptr) block().state.checker = observer()->RecordOf(0);
  }

 private:
  void StartThreads() override {
    for (const Warp& warp : warps()) {
      FrameHeader& frame = NewFrame();
      frame.entry = kStartEntry;
      frame.activity = 0;
      frame.polls_left = kPollsPerTurn;
      frame.lanes = frame.active = warp.existing;
      frame.released = 0;
      fragments_[IndexOf(warp)] = {&frame};
    }
  }

  void RunLanes(Warp& warp) override {
    Fragments& fragments = fragments_[IndexOf(warp)];
    const uint64_t ready = std::exchange(warp.ready, 0);
    // NOLINTNEXTLINE(modernize-loop-convert): Release may add a fragment.
    for (size_t i = 0, count = fragments.size(); i < count; ++i)
      Release(warp, *fragments[i], ready);
    if (fragments.size() > 1 && layout_.sizes.lanes_may_part) Merge(fragments);
    for (auto next = fragments.begin(); next != fragments.end();) {
      if (CanRun(**next) && !Run(warp, **next)) {
        free_frames_.push_back(*next);
        next = fragments.erase(next);
      } else {
        ++next;
      }
    }
  }

  bool LetFollowersPass(Warp& warp, uint64_t parked) override {
    Fragments& fragments = fragments_[IndexOf(warp)];
    const size_t count = fragments.size();
    for (size_t i = 0; i < count; ++i) {
      if ((fragments[i]->active & ~parked) == 0)
        SplitOffFollowers(warp, *fragments[i]);
    }
    return fragments.size() > count;
  }

  uint32_t PointOf(const Warp& warp, int lane) const override {
    const auto holds_lane = [&](const FrameHeader* frame) {
      return (frame->lanes & Bit(lane)) != 0;
    };
    return PointOfEntry(
        (*std::ranges::find_if(fragments_[IndexOf(warp)], holds_lane))->entry);
  }

  const ResumePoint& ResumePointOf(const FrameHeader& frame) const {
    return layout_.points[PointOfEntry(frame.entry)];
  }

  FrameHeader& NewFrame() {
    if (free_frames_.empty()) {
      return *reinterpret_cast<FrameHeader*>(
          std::exchange(unused_memory_, unused_memory_ + layout_.sizes.frame));
    }
    FrameHeader* frame = free_frames_.back();
    free_frames_.pop_back();
    return *frame;
  }

  // Moves `lanes` to a copy of `frame`, which can run.
  FrameHeader& SplitOff(Warp& warp, FrameHeader& frame, uint64_t lanes) {
    FrameHeader& copy = NewFrame();
    std::memcpy(BytesOf(copy), BytesOf(frame), layout_.sizes.frame);
    copy.lanes = copy.active = copy.released = lanes;
    frame.lanes &= ~lanes;
    frame.active &= ~lanes;
    frame.released &= ~lanes;
    fragments_[IndexOf(warp)].push_back(&copy);
    return copy;
  }

  void SplitOffFollowers(Warp& warp, FrameHeader& frame) {
    const uint64_t followers = FollowersOf(frame);
    if (followers == 0) return;
    SplitOff(warp, frame, followers).entry =
        PassEntry(PointOfEntry(frame.entry));
    std::memset(BytesOf(frame) + sizeof frame, 0, layout_.sizes.followers);
    warp.following &= ~followers;
  }

  // Tells a fragment of its lanes among `ready`, and gives them their results.
  void Release(Warp& warp, FrameHeader& frame, uint64_t ready) {
    ready &= frame.active;
    if (ready == 0) return;
    frame.released |= ready;
    if (frame.entry == kStartEntry) return;
    if (const std::optional<ResumePoint::Stride> stride =
            ResumePointOf(frame).result) {
      ForEachLane(ready, [&](int lane) {
        CopyValue(&frame.result[lane * *stride], &warp.results[lane],
                  SizeFor(*stride));
      });
    }
    if (CanRun(frame) || warp.lock_step) return;
    SplitOffFollowers(warp, frame);
    SplitOff(warp, frame, frame.released);
  }

  void Merge(Fragments& fragments) {
    for (size_t kept = 0; kept < fragments.size(); ++kept) {
      if (!CanMerge(*fragments[kept])) continue;
      for (size_t other = fragments.size() - 1; other > kept; --other) {
        if (!TryToMerge(*fragments[kept], *fragments[other])) continue;
        free_frames_.push_back(fragments[other]);
        fragments.erase(fragments.begin() + other);
      }
    }
  }

  static bool CanMerge(const FrameHeader& frame) {
    return CanRun(frame) && FollowersOf(frame) == 0 &&
           frame.entry == ResumeEntry(PointOfEntry(frame.entry));
  }

  bool TryToMerge(FrameHeader& kept, FrameHeader& other) const {
    if (other.entry != kept.entry || !CanMerge(other)) return false;
    const std::span<const FrameSlot> slots =
        std::span(layout_.slots)
            .subspan(ResumePointOf(kept).first_slot,
                     ResumePointOf(kept).slot_count);
    if (std::ranges::any_of(slots, [&](const FrameSlot& slot) {
          return !slot.is_varying &&
                 std::memcmp(BytesOf(kept) + slot.offset,
                             BytesOf(other) + slot.offset, slot.bits / 8) != 0;
        }))
      return false;
    for (const FrameSlot& slot : slots) {
      if (slot.is_varying) {
        CopyLanes(BytesOf(kept) + slot.offset, BytesOf(other) + slot.offset,
                  slot.bits, other.lanes);
      }
    }
    kept.lanes = kept.active = kept.released = kept.lanes | other.lanes;
    return true;
  }

  // Returns false if its lanes have ended.
  bool Run(Warp& warp, FrameHeader& frame) {
    const size_t index = IndexOf(warp);
    code_(&block().state, &frame,
          local_memory_.data() + index * layout_.sizes.local_memory, index,
          warp.live);
    warp.following &= ~frame.lanes;
    if (frame.entry == kStartEntry) {
      Retire(warp, frame.lanes);
      return false;
    }
    NoteActivity(std::exchange(frame.activity, 0));
    frame.released = 0;
    warp.following |= FollowersOf(frame);
    const ResumePoint& point = ResumePointOf(frame);
    if (!point.operation) {
      frame.polls_left = kPollsPerTurn;
      ParkInLoop(warp, frame.active, frame.idle);
      return true;
    }
    if (point.argument_count != 0) ReadRequests(warp, frame, point);
    Park(warp, frame.active, *point.operation);
    return true;
  }

  static void ReadRequests(Warp& warp, const FrameHeader& frame,
                           const ResumePoint& point) {
    ForEachLane(frame.active, [&](int lane) {
      Request& request = warp.requests[lane] = {*point.operation, {}};
      for (size_t i = 0; i < point.argument_count; ++i) {
        const ResumePoint::Stride stride = point.arguments[i];
        CopyValue(&request.arguments[i], &frame.arguments[i][lane * stride],
                  SizeFor(stride));
      }
    });
  }

  ResumableFunction* code_;
  const FrameLayout& layout_;
  std::vector<Fragments> fragments_;  // By warp.
  std::span<std::byte> local_memory_;
  std::byte* unused_memory_;
  std::vector<FrameHeader*> free_frames_;
};

}  // namespace

uint64_t FragmentMemorySize(const FrameLayout& layout, uint32_t threads,
                            uint32_t lanes) {
  const uint64_t warps = (threads + lanes - 1) / lanes;
  // Followers that only return need a frame for a moment.
  const uint64_t frames = layout.sizes.lanes_may_part ? threads : warps + 1;
  return frames * layout.sizes.frame + warps * layout.sizes.local_memory;
}

std::unique_ptr<BlockScheduler> MakeFragmentScheduler(
    const RunningBlock& block, Grid& grid, ResumableFunction* code,
    const FrameLayout& layout, std::span<std::byte> memory) {
  return std::make_unique<FragmentScheduler>(block, grid, code, layout, memory);
}

}  // namespace gpurtc::cpu
