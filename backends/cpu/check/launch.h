// What the blocks of a checked launch share.
#ifndef GPURTC_BACKENDS_CPU_CHECK_LAUNCH_H_
#define GPURTC_BACKENDS_CPU_CHECK_LAUNCH_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "backends/cpu/check/handoffs.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/locks.h"
#include "backends/cpu/check/shadow.h"
#include "backends/cpu/check/sites.h"
#include "backends/cpu/check/streams.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/engine/shared_memory.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

// It outlives its launches.
struct CheckedKernelInfo {
  std::string name;  // As in the source.
  std::string profile;
  Kinds kinds;
  uint32_t lanes;
  const Sites& sites;
  const std::vector<SharedVariable>& shared_variables;
  ArgumentUses arguments;
};

// Thread-safe.
class CheckedLaunch {
 public:
  CheckedLaunch(const CheckedKernelInfo& kernel, const Launch& launch);
  ~CheckedLaunch();

  const CheckedKernelInfo& kernel() const { return kernel_; }
  const Launch& launch() const { return launch_; }
  uint32_t threads() const { return Volume(launch_.shape.block); }
  const StampLayout& layout() const { return layout_; }
  Shadow& shadow() { return shadow_; }
  Handoffs& handoffs() { return handoffs_; }
  CriticalSections& critical_sections() { return critical_sections_; }

  // It cannot if the launch only reads it, or only updates it atomically.
  bool MayRace(const Allocation& allocation) const;

  // For races between streams. A launch that may synchronise, through a fence
  // or a volatile access, may order itself against others and is left out.
  bool needs_footprint() const { return launch_.submission != nullptr; }
  void AddToFootprint(FootprintRecorder part);
  void NoteMaySynchronize() {
    may_synchronize_.store(true, std::memory_order_relaxed);
  }

  // A read that lost a race with the write looks uninitialised too. Such
  // findings wait for the end, and are dropped if their site has raced.
  void HoldUninitialized(uint32_t site, Finding finding);
  void NoteRace(uint32_t site);

  void NoteFinding(Kind kind);
  // Says why the launch has failed, unless its findings do.
  void NoteFault(const absl::Status& fault);

 private:
  Work DescribeWork() const;

  const CheckedKernelInfo& kernel_;
  const Launch& launch_;
  const StampLayout layout_;
  Shadow shadow_;
  Handoffs handoffs_;
  CriticalSections critical_sections_;
  // Where the allocations of ArgumentUses begin, if known.
  const std::optional<std::vector<uintptr_t>> written_;
  const std::optional<std::vector<uintptr_t>> ordered_;

  std::atomic<bool> may_synchronize_ = false;
  std::atomic<bool> has_findings_ = false;
  std::atomic<bool> is_fault_reported_ = false;

  mutable Mutex mutex_;
  std::vector<std::pair<uint32_t, Finding>> uninitialized_
      ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_set<uint32_t> raced_ ABSL_GUARDED_BY(mutex_);
  FootprintRecorder footprint_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_LAUNCH_H_
