#include "backends/cpu/check/locks.h"

#include <algorithm>
#include <iterator>

namespace gpurtc::cpu::check {
namespace {

// Most swaps that are never undone, such as a hash table's, take no lock.
constexpr size_t kMostHeld = 4;

}  // namespace

void CriticalSections::Add(Stamp owner, const CriticalSection& section) {
  const MutexLock lock(mutex_);
  sections_[{section.lock, owner}].push_back(section);
}

std::optional<CriticalSection> CriticalSections::Find(uintptr_t lock,
                                                      Stamp owner, Stamp time) {
  const MutexLock guard(mutex_);
  const auto found = sections_.find({lock, owner});
  if (found == sections_.end()) return std::nullopt;
  const auto next = std::ranges::upper_bound(found->second, time, {},
                                             &CriticalSection::begin);
  if (next == found->second.begin() || std::prev(next)->end < time)
    return std::nullopt;
  return *std::prev(next);
}

void Locks::NoteChange(uint32_t thread, uintptr_t address, uint64_t old,
                       uint64_t value, How how) {
  const bool may_lock = (how.flags & How::kMayLock) != 0;
  if (!may_lock && !held_.contains(thread)) return;
  std::vector<CriticalSection>& held = held_[thread];
  if (const auto section =
          std::ranges::find(held, address, &CriticalSection::lock);
      section != held.end()) {
    section->end = ordering_.now();
    const bool unlocks = value == section->unlocked;
    if (unlocks)
      finished_.Add((section->end & layout_.OwnerBits()) |
                        Stamp{thread} << layout_.thread_shift,
                    *section);
    held.erase(section);
    if (unlocks) return;
  }
  if (!may_lock) return;
  if (held.size() == kMostHeld) held.erase(held.begin());
  ordering_.Tick();
  held.push_back({address, old, how.site, ordering_.now()});
}

void Locks::AcquireFence(uint32_t thread, Scope scope) {
  const auto found = held_.find(thread);
  if (found == held_.end()) return;
  for (CriticalSection& section : found->second) {
    if (section.fenced[scope] != CriticalSection::kNever) continue;
    ordering_.Tick();
    section.fenced[scope] = ordering_.now();
    section.fenced[kBlockScope] =
        std::min(section.fenced[kBlockScope], ordering_.now());
  }
}

std::optional<uint32_t> Locks::FindUnfenced(Stamp earlier, uint32_t thread) {
  const auto found = held_.find(thread);
  if (found == held_.end() || ordering_.exhausted() ||
      ordering_.PrecedesInWarp(earlier, thread))
    return std::nullopt;
  const Scope scope = layout_.Block(earlier) == layout_.Block(ordering_.now())
                          ? kBlockScope
                          : kDeviceScope;
  const Stamp time = earlier >> layout_.time_shift << layout_.time_shift;
  std::optional<uint32_t> site;
  for (const CriticalSection& own : found->second) {
    const std::optional<CriticalSection> other =
        finished_.Find(own.lock, earlier & layout_.OwnerBits(), time);
    if (!other) continue;
    if (own.fenced[scope] == CriticalSection::kNever) {
      site = own.site;
    } else if (time < other->fenced[scope]) {
      site = other->site;
    } else {
      return std::nullopt;
    }
  }
  return site;
}

}  // namespace gpurtc::cpu::check
