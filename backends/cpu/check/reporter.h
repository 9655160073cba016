// Builds the findings of the blocks that one host thread runs, and counts their
// repeats.
#ifndef GPURTC_BACKENDS_CPU_CHECK_REPORTER_H_
#define GPURTC_BACKENDS_CPU_CHECK_REPORTER_H_

#include <cstdint>
#include <string>
#include <tuple>

#include "absl/container/node_hash_map.h"
#include "absl/functional/function_ref.h"
#include "backends/cpu/check/launch.h"

namespace gpurtc::cpu::check {

class Reporter {
 public:
  explicit Reporter(CheckedLaunch& launch) : launch_(launch) {}
  ~Reporter();

  void StartBlock(uint64_t block) { block_ = block; }
  uint64_t block() const { return block_; }

  // `describe` is called unless this is a repeat. It gets a finding that lacks
  // only its message and what is particular to the kind.
  void Report(Kind kind, uint32_t thread, uint32_t site, uint32_t other_site,
              absl::FunctionRef<void(Finding&)> describe);
  void ReportDeadlock(const Deadlock& deadlock);
  // Says what limits the result.
  void Note(const std::string& text) const;

  SourcePlace Place(uint32_t site, std::string note) const;
  // "(3, 0, 0)"
  std::string ThreadIndex(uint32_t thread) const;
  std::string BlockIndex(uint64_t block) const;
  // "thread (3, 0, 0) of block (1, 0, 0)"
  std::string Name(uint32_t thread, uint64_t block) const;
  // The same for this block, to start a sentence.
  std::string Subject(uint32_t thread) const;

 private:
  Finding NewFinding(Kind kind, uint32_t thread) const;
  void NoteMissingLines() const;

  CheckedLaunch& launch_;
  uint64_t block_ = 0;
  // The counts are of what has yet to be passed on.
  absl::node_hash_map<std::tuple<Kind, uint32_t, uint32_t>, Finding> findings_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_REPORTER_H_
