// The addresses of a packet's access, as vector code describes them.
#ifndef GPURTC_BACKENDS_CPU_CHECK_LANE_ADDRESSES_H_
#define GPURTC_BACKENDS_CPU_CHECK_LANE_ADDRESSES_H_

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "backends/cpu/check/packet_abi.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/warp_results.h"

namespace gpurtc::cpu::check {

// Neighbouring lanes whose accesses lie end to end.
struct Run {
  uint32_t first_lane;
  uint32_t lanes;
  uintptr_t address;
};

class LaneAddresses {
 public:
  [[gnu::always_inline]] LaneAddresses(uint64_t lanes, uintptr_t base,
                                       const void* array, PacketForm form)
      : lanes_(lanes),
        base_(base),
        array_(array),
        scale_(form.scale),
        size_(form.size),
        spread_(form.spread) {
    if (spread_ == Spread::kIndexed) FindProgression<int32_t>();
    if (spread_ == Spread::kListed) FindProgression<uintptr_t>();
  }

  bool IsUniform() const { return spread_ == Spread::kLinear && scale_ == 0; }

  [[gnu::always_inline]] uintptr_t Of(int lane) const {
    if (spread_ == Spread::kListed) return Array<uintptr_t>()[lane];
    return base_ +
           scale_ *
               (spread_ == Spread::kLinear ? lane : Array<int32_t>()[lane]);
  }

  // Of some of its lanes. They last until the next call.
  [[gnu::always_inline]] std::span<const Run> Runs(uint64_t lanes) {
    Run* end = runs_.data();
    if (spread_ == Spread::kLinear && scale_ == static_cast<int64_t>(size_)) {
      for (uint64_t left = lanes; left != 0; left &= left + (left & -left)) {
        const uint32_t lane = std::countr_zero(left);
        const uint32_t count = std::countr_one(left >> lane);
        *end++ = {lane, count, base_ + lane * size_};
      }
      return {runs_.data(), end};
    }
    uint32_t next_lane = kMaxLanes;
    uintptr_t next_address = 0;
    ForEachLane(lanes, [&](uint32_t lane) {
      const uintptr_t address = Of(lane);
      if (lane == next_lane && address == next_address) {
        ++end[-1].lanes;
      } else {
        *end++ = {lane, 1, address};
      }
      next_lane = lane + 1;
      next_address = address + size_;
    });
    return {runs_.data(), end};
  }

 private:
  template <typename Element>
  const Element* Array() const {
    return static_cast<const Element*>(array_);
  }

  // Addresses often turn out to be linear, where the compiler could not tell.
  template <typename Element>
  void FindProgression() {
    const int first = std::countr_zero(lanes_);
    const int last = std::bit_width(lanes_) - 1;
    if (first == last || (lanes_ >> first & 2) == 0) return;
    const uintptr_t start = Of(first);
    const int64_t stride = Of(first + 1) - start;
    if (Of(last) != start + stride * (last - first)) return;
    using Bits = std::make_unsigned_t<Element>;
    const Bits* const array = Array<Bits>();
    const Bits step = array[first + 1] - array[first];
    Bits strays = 0;
    if ((lanes_ & (lanes_ + (lanes_ & -lanes_))) == 0) {
      for (int lane = first; lane < last; ++lane)
        strays |= (array[lane + 1] - array[lane]) ^ step;
    } else {
      ForEachLane(lanes_, [&](int lane) {
        strays |= (array[lane] - array[first]) ^ step * (lane - first);
      });
    }
    if (strays != 0) return;
    base_ = start - stride * first;
    scale_ = stride;
    spread_ = Spread::kLinear;
  }

  uint64_t lanes_;
  uintptr_t base_;
  const void* array_;
  int64_t scale_;
  uint64_t size_;
  Spread spread_;
  std::array<Run, kMaxLanes> runs_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_LANE_ADDRESSES_H_
