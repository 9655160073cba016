#include "backends/cpu/check/footprint.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace gpurtc::cpu::check {

[[gnu::always_inline]] inline void Footprint::Append(size_t use,
                                                     Stretch stretch) {
  std::vector<Stretch>& stretches = stretches_[use];
  if (!stretches.empty() && stretches.back().end == stretch.first &&
      stretches.back().bytes == stretch.bytes &&
      stretches.back().site == stretch.site) {
    stretches.back().end = stretch.end;
  } else {
    stretches.push_back(stretch);
  }
}

void Footprint::AddRange(Use use, uintptr_t address, uint64_t size) {
  const auto index = static_cast<size_t>(use);
  const auto add_part_of_line = [&](uint64_t count) {
    if (count == 0) return;
    ForEachLine(address, count, [&](uint64_t line, uint64_t bytes) {
      Append(index, {line, line + 1, bytes, 0});
    });
    address += count;
    size -= count;
  };
  add_part_of_line(std::min(size, -address % kLineSize));
  if (const uint64_t lines = size / kLineSize; lines != 0) {
    const uint64_t first = address / kLineSize;
    Append(index, {first, first + lines, ~uint64_t{0}, 0});
    address += lines * kLineSize;
    size -= lines * kLineSize;
  }
  add_part_of_line(size);
}

bool Footprint::Extend(const Footprint& later) {
  for (size_t use = 0; use < kFootprintUses; ++use) {
    if (!stretches_[use].empty() && !later.stretches_[use].empty() &&
        later.stretches_[use].front().first < stretches_[use].back().end)
      return false;
  }
  for (size_t use = 0; use < kFootprintUses; ++use) {
    for (const Stretch& stretch : later.stretches_[use]) Append(use, stretch);
  }
  return true;
}

std::optional<Footprint::Conflict> Footprint::FindConflict(
    const Footprint& other) const {
  // Each search skips to the other list, so the shorter one sets the cost.
  const auto skip_to = [](auto at, auto end, uint64_t line) {
    return std::ranges::upper_bound(at, end, line, {}, &Stretch::end);
  };
  for (size_t use = 0; use < kFootprintUses; ++use) {
    for (size_t other_use = 0; other_use < kFootprintUses; ++other_use) {
      if (!check::Conflict(use << kUseShift, other_use << kUseShift)) continue;
      const std::vector<Stretch>& ours = stretches_[use];
      const std::vector<Stretch>& theirs = other.stretches_[other_use];
      auto a = ours.begin();
      auto b = theirs.begin();
      while (a != ours.end() && b != theirs.end()) {
        if (a->end <= b->first) {
          a = skip_to(a, ours.end(), b->first);
        } else if (b->end <= a->first) {
          b = skip_to(b, theirs.end(), a->first);
        } else if (const uint64_t common = a->bytes & b->bytes; common != 0) {
          return Conflict{std::max(a->first, b->first) * kLineSize +
                              std::countr_zero(common),
                          {static_cast<Use>(use), a->site},
                          {static_cast<Use>(other_use), b->site}};
        } else {
          ++(a->end <= b->end ? a : b);
        }
      }
    }
  }
  return std::nullopt;
}

std::vector<uint32_t> Footprint::Sites() const {
  std::vector<uint32_t> sites;
  for (const std::vector<Stretch>& stretches : stretches_) {
    for (const Stretch& stretch : stretches) {
      if (sites.empty() || sites.back() != stretch.site)
        sites.push_back(stretch.site);
    }
  }
  std::ranges::sort(sites);
  sites.erase(std::ranges::unique(sites).begin(), sites.end());
  return sites;
}

size_t Footprint::size() const {
  size_t size = 0;
  for (const std::vector<Stretch>& stretches : stretches_)
    size += stretches.size();
  return size;
}

FootprintRecorder::Group& FootprintRecorder::FindGroup(uint64_t key) {
  return groups_[key];
}

void FootprintRecorder::Merge(FootprintRecorder other) {
  groups_.merge(other.groups_);
  for (const auto& [key, theirs] : other.groups_) {
    Group& ours = groups_[key];
    for (size_t line = 0; line < kGroupLines; ++line) {
      if (theirs.bytes[line] == 0) continue;
      ours.bytes[line] |= theirs.bytes[line];
      ours.sites[line] = theirs.sites[line];
    }
  }
}

Footprint FootprintRecorder::Build() const {
  std::vector<std::pair<uint64_t, const Group*>> sorted;
  sorted.reserve(groups_.size());
  for (const auto& [key, group] : groups_) sorted.emplace_back(key, &group);
  std::ranges::sort(sorted);
  Footprint footprint;
  for (const auto& [key, group] : sorted) {
    const uint64_t line = key / kFootprintUses * kGroupLines;
    const auto& [bytes, sites] = *group;
    for (uint64_t first = 0, end = 0; first < kGroupLines; first = end) {
      while (end < kGroupLines && bytes[end] == bytes[first] &&
             sites[end] == sites[first])
        ++end;
      if (bytes[first] != 0)
        footprint.Append(key % kFootprintUses, {line + first, line + end,
                                                bytes[first], sites[first]});
    }
  }
  return footprint;
}

}  // namespace gpurtc::cpu::check
