#include "backends/cpu/check/handoffs.h"

#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace gpurtc::cpu::check {
namespace {

constexpr size_t kLongestSearch = 512;

}  // namespace

bool Predecessors::Covers(Stamp access, const StampLayout& layout) const {
  const uint32_t thread = layout.Thread(access);
  const uint32_t time = layout.Time(access);
  return time < accesses.At(thread) ||
         ((access & kWriteBit) == 0 && time < reads.At(thread));
}

void Handoffs::Publish(uintptr_t address, uint64_t block, Scope scope,
                       const Predecessors& predecessors) {
  const MutexLock lock(mutex_);
  any_ = true;
  const Release*& latest = latest_[address];
  latest = &releases_.emplace_back(block, scope, predecessors, latest);
  Release& total = totals_[block];
  total.block = block;
  total.scope = std::max(total.scope, scope);
  total.predecessors.accesses =
      Clock::Join(total.predecessors.accesses, predecessors.accesses);
  total.predecessors.reads =
      Clock::Join(total.predecessors.reads, predecessors.reads);
}

const Release* Handoffs::Latest(uintptr_t address) {
  if (!any()) return nullptr;
  const MutexLock lock(mutex_);
  const auto found = latest_.find(address);
  return found == latest_.end() ? nullptr : found->second;
}

const Release* Handoffs::Join(uint64_t block, const Release* a,
                              const Release* b) {
  const auto includes = [&](const Release* whole, const Release* part) {
    return part == nullptr || part == whole ||
           (whole != nullptr &&
            (whole->previous == part ||
             (whole->block == block && whole->predecessors.history == part &&
              whole->role != Release::Role::kNarrowing)));
  };
  if (includes(a, b)) return a;
  if (includes(b, a)) return b;
  const MutexLock lock(mutex_);
  return &releases_.emplace_back(
      block, kDeviceScope, Predecessors{.history = a}, b, Release::Role::kJoin);
}

const Release* Handoffs::Narrow(uint64_t block, const Release* history) {
  const MutexLock lock(mutex_);
  return &releases_.emplace_back(block, kBlockScope,
                                 Predecessors{.history = history}, nullptr,
                                 Release::Role::kNarrowing);
}

std::optional<Predecessors> Handoffs::Find(uint64_t block,
                                           const Release* history,
                                           Stamp access) {
  const uint64_t source = layout_.Block(access);
  Predecessors total;
  {
    const MutexLock lock(mutex_);
    const auto found = totals_.find(source);
    if (found == totals_.end() ||
        (source != block && found->second.scope != kDeviceScope))
      return std::nullopt;
    total = found->second.predecessors;
  }
  if (!total.Covers(access, layout_)) return std::nullopt;

  // Each release, with the block of the thread that acquired it, and the scope
  // in which it did.
  using Visit = std::tuple<const Release*, uint64_t, Scope>;
  std::vector<Visit> queue = {{history, block, kDeviceScope}};
  absl::flat_hash_set<Visit> seen;
  const auto reach = [&](const Release* release, uint64_t viewer, Scope scope) {
    if (release != nullptr && seen.emplace(release, viewer, scope).second)
      queue.emplace_back(release, viewer, scope);
  };
  for (size_t next = 0; next < queue.size(); ++next) {
    if (next == kLongestSearch) return total;
    const auto [release, viewer, scope] = queue[next];
    if (std::min(release->scope, scope) == kDeviceScope ||
        release->block == viewer) {
      if (release->block == source &&
          release->predecessors.Covers(access, layout_))
        return release->predecessors;
      reach(release->predecessors.history, release->block,
            release->role == Release::Role::kRelease ? kDeviceScope
            : release->role == Release::Role::kJoin  ? scope
                                                     : kBlockScope);
    }
    reach(release->previous, viewer, scope);
  }
  return std::nullopt;
}

}  // namespace gpurtc::cpu::check
