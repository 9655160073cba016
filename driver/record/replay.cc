#include "driver/record/replay.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "driver/record/words.h"

namespace gpurtc::journal {
namespace {

// This is looser than the tolerance of `gpurtc diff`, which still judges the
// recorded results. It only keeps a result that is plainly wrong from being
// replaced.
bool AreClose(std::string_view ours, std::string_view earlier, uint16_t type) {
  const uint32_t width = WidthOf(type);
  double largest = 0;
  double gap = 0;
  for (size_t at = 0; at < ours.size(); at += width) {
    const uint64_t a = WordAt(ours, at, width);
    const uint64_t b = WordAt(earlier, at, width);
    if (a == b) continue;
    const double x = ValueOf(a, type);
    const double y = ValueOf(b, type);
    if (!IsOrdinary(std::abs(x) + std::abs(y))) return false;
    largest = std::max(largest, std::abs(x));
    gap = std::max(gap, std::abs(x - y));
  }
  return gap <= largest * (width == 2 ? 1e-1 : 1e-3);
}

bool DiffersOnlyByOrder(Device& device, DeviceMemory& memory,
                        const Allocation& allocation, const Use& use,
                        std::string_view earlier) {
  const uint16_t floats = use.types & Use::kAnyFloat;
  const uint32_t width = WidthOf(NarrowestOf(use.types));
  bool is_close = use.accumulated;
  uint64_t gap = 0;
  memory.Read(
      device, allocation.base, allocation.size, [&](std::string_view block) {
        const std::string_view other = earlier.substr(0, block.size());
        earlier.remove_prefix(block.size());
        if (block == other) return;
        is_close = is_close && AreClose(block, other, NarrowestOf(floats));
        if (use.ordered)
          gap += HashInAnyOrder(block, width) - HashInAnyOrder(other, width);
      });
  return is_close || (use.ordered && gap == 0);
}

}  // namespace

void ReplayResults(EarlierRun& earlier_run, Device& device,
                   DeviceMemory& memory, const Kernel& kernel,
                   std::span<Allocation* const> allocations, Launch& launch) {
  // One buffer may hold places in another, so it is all of them or none.
  std::vector<std::tuple<size_t, uint64_t, std::string_view>> replacements;
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    const Buffer& buffer = launch.buffers[i];
    if (!buffer.written) continue;
    const EarlierResult* const earlier =
        buffer.skipped ? nullptr : earlier_run.FindResult(ResultKey(launch, i));
    if (earlier == nullptr) return;
    if (earlier->hash == buffer.after.hash) continue;
    const std::string_view bytes = earlier_run.BytesOf(*earlier, buffer.size);
    if (bytes.empty() || !DiffersOnlyByOrder(device, memory, *allocations[i],
                                             UseOf(kernel, launch, i), bytes)) {
      return;
    }
    replacements.emplace_back(i, earlier->hash, bytes);
  }
  for (const auto& [i, hash, bytes] : replacements) {
    memory.Write(device, allocations[i]->base, bytes);
    allocations[i]->hash = launch.buffers[i].left_hash = hash;
  }
}

}  // namespace gpurtc::journal
