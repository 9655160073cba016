#include "backends/cpu/check/clock.h"

#include <algorithm>
#include <bit>
#include <iterator>

namespace gpurtc::cpu::check {

void Clock::Extend(Steps& steps, Step step) {
  if (!steps.empty() && steps.back().first == step.first) steps.pop_back();
  if (steps.empty() || steps.back().time != step.time) steps.push_back(step);
}

Clock Clock::OfLanes(uint32_t first, uint64_t lanes, uint32_t time,
                     uint32_t others) {
  thread_local Steps steps;
  steps.assign(1, {0, others});
  while (lanes != 0) {
    const int start = std::countr_zero(lanes);
    Extend(steps, {first + start, std::max(time, others)});
    Extend(steps, {first + start + std::countr_one(lanes >> start), others});
    lanes &= lanes + (uint64_t{1} << start);
  }
  return Clock(steps);
}

Clock Clock::Join(const Clock& a, const Clock& b) {
  if (b.empty() || a == b) return a;
  if (a.empty()) return b;
  thread_local Steps steps;
  steps.clear();
  auto left = a.steps_->begin();
  auto right = b.steps_->begin();
  while (true) {
    Extend(steps, {std::max(left->first, right->first),
                   std::max(left->time, right->time)});
    const uint32_t left_end =
        left + 1 == a.steps_->end() ? UINT32_MAX : left[1].first;
    const uint32_t right_end =
        right + 1 == b.steps_->end() ? UINT32_MAX : right[1].first;
    if (std::min(left_end, right_end) == UINT32_MAX) break;
    if (left_end <= right_end) ++left;
    if (right_end <= left_end) ++right;
  }
  return steps == *a.steps_ ? a : steps == *b.steps_ ? b : Clock(steps);
}

uint32_t Clock::At(uint32_t thread) const {
  if (empty()) return 0;
  return std::prev(std::ranges::upper_bound(*steps_, thread, {}, &Step::first))
      ->time;
}

}  // namespace gpurtc::cpu::check
