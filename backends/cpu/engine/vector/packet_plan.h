// How a block's threads are grouped into packets, one thread per vector lane.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PACKET_PLAN_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PACKET_PLAN_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "backends/cpu/engine/abi.h"

namespace gpurtc::cpu {

struct PacketPlan {
  uint32_t width = 0;
  // Each packet lies in one row of the block, so its x ids are consecutive and
  // its y and z ids uniform. Otherwise packets run on from row to row.
  bool by_rows = true;
  // Each packet must be one warp.
  bool is_warp = false;
  // A warp's lanes may run as several packets, which meet in warp operations.
  bool lanes_may_part = false;
  uint32_t max_packets = 0;
  // The only block shape that the code serves, if it is specialised.
  std::optional<std::array<uint32_t, 3>> block;

  std::string ToString() const;
  bool operator==(const PacketPlan&) const = default;
};

// `warp_lanes` is the warp size if each packet must be one warp, and else 0.
PacketPlan PlanPackets(const std::array<uint32_t, 3>& block,
                       uint32_t warp_lanes, bool specialize);

// The launches that one compilation of a kernel is for.
struct Variant {
  Variant(const std::array<uint32_t, 3>& block, WarpModel warps,
          bool specialize, ExclusivePointers exclusive);

  bool HasSameBlocks(const Variant& other) const {
    return whole_warps == other.whole_warps && any_packets == other.any_packets;
  }
  std::string ToString() const;

  WarpModel warps;
  PacketPlan whole_warps;
  PacketPlan any_packets;  // The best plan, if packets need not be warps.
  ExclusivePointers exclusive;
};

inline constexpr uint32_t kLeastVectorWidth = 8;

// The plan that serves the same blocks with at most `width`, a power of two.
PacketPlan Narrowed(const PacketPlan& plan, uint32_t width);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PACKET_PLAN_H_
