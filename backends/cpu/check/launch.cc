#include "backends/cpu/check/launch.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/open_launches.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

std::optional<std::vector<uintptr_t>> AllocationsAt(
    const ArgumentOffsets& offsets, const std::byte* arguments) {
  if (!offsets) return std::nullopt;
  std::vector<uintptr_t> begins;
  for (const uint32_t offset : *offsets) {
    uintptr_t address = 0;
    std::memcpy(&address, arguments + offset, sizeof address);
    if (address == 0) continue;
    // A pointer into no object is not confined to one.
    const std::shared_ptr<Allocation> target =
        Memory::Get().Around(address).first;
    if (target == nullptr || target->freed ||
        address - target->begin > target->size)
      return std::nullopt;
    begins.push_back(target->begin);
  }
  return begins;
}

}  // namespace

CheckedLaunch::CheckedLaunch(const CheckedKernelInfo& kernel,
                             const Launch& launch)
    : kernel_(kernel),
      launch_(launch),
      layout_(Volume(launch.shape.grid), threads(), kernel.sites.size()),
      handoffs_(layout_),
      written_(AllocationsAt(kernel.arguments.written, launch.arguments)),
      ordered_(AllocationsAt(kernel.arguments.ordered, launch.arguments)) {
  OpenLaunches::Get().AddLaunch();
  FindingLog::Get().Add(
      {.kind = kLaunchEntry, .kernel = kernel.name, .profile = kernel.profile});
}

CheckedLaunch::~CheckedLaunch() {
  for (const auto& [site, finding] : uninitialized_) {
    if (!raced_.contains(site)) FindingLog::Get().Add(finding);
  }
  if (needs_footprint() && !may_synchronize_)
    launch_.submission->End(DescribeWork());
  OpenLaunches::Get().EndLaunch();
}

void CheckedLaunch::AddToFootprint(FootprintRecorder part) {
  const MutexLock lock(mutex_);
  footprint_.Merge(std::move(part));
}

// The module's sites may be gone before the result is.
Work CheckedLaunch::DescribeWork() const {
  const MutexLock lock(mutex_);
  Work work = {.subject = "the kernel " + kernel_.name,
               .kernel = kernel_.name,
               .footprint = footprint_.Build()};
  for (const uint32_t site : work.footprint.Sites()) {
    if (const Sites::Path& path = kernel_.sites.At(site); !path.empty())
      work.places[site] = path.front();
  }
  return work;
}

bool CheckedLaunch::MayRace(const Allocation& allocation) const {
  const Space space = allocation.space;
  const auto is_in = [&](const std::optional<std::vector<uintptr_t>>& begins) {
    return !begins || std::ranges::count(*begins, allocation.begin) != 0;
  };
  return space == Space::kVariable || space == Space::kHeap ||
         IsExternal(space) || (is_in(written_) && is_in(ordered_));
}

void CheckedLaunch::HoldUninitialized(uint32_t site, Finding finding) {
  const MutexLock lock(mutex_);
  uninitialized_.emplace_back(site, std::move(finding));
}

void CheckedLaunch::NoteRace(uint32_t site) {
  const MutexLock lock(mutex_);
  raced_.insert(site);
}

void CheckedLaunch::NoteFinding(Kind kind) {
  has_findings_ = true;
  if (kind == Kind::kDeadlock) is_fault_reported_ = true;
}

void CheckedLaunch::NoteFault(const absl::Status& fault) {
  if (is_fault_reported_.exchange(true)) return;
  // No hook sees a stack overflow, or a call through a wild pointer.
  if (KindOf(fault) == ErrorKind::kIllegalAddress && !has_findings_ &&
      kernel_.kinds.Has(Kind::kOutOfBounds)) {
    FindingLog::Get().Add({.kind = NameOf(Kind::kOutOfBounds),
                           .kernel = kernel_.name,
                           .profile = kernel_.profile,
                           .message = std::string(fault.message())});
  } else {
    FindingLog::Get().Add(
        {.kind = kStatusEntry,
         .kernel = kernel_.name,
         .profile = kernel_.profile,
         .message = absl::StrFormat("A launch of %s failed: %s", kernel_.name,
                                    fault.message())});
  }
}

}  // namespace gpurtc::cpu::check
