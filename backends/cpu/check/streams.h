// Finds commands that race because they are in different queues,
// whether or not they overlapped in this run.
//
// Queues and the host have vector clocks, which advance as commands are
// submitted: a queue learns what the host knows, and what a marker that it
// waits for stands for, and the host learns whatever it has waited for or seen
// finished. All host threads share one clock. When a command ends, its
// footprint is compared with those of the ended commands that its clock does
// not cover.
#ifndef GPURTC_BACKENDS_CPU_CHECK_STREAMS_H_
#define GPURTC_BACKENDS_CPU_CHECK_STREAMS_H_

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "backends/cpu/check/footprint.h"
#include "support/finding.h"

namespace gpurtc::cpu::check {

// Two counts for each queue: of its commands that come before, and then of its
// waits for host code. A queue's number is the index of the first.
using VectorClock = absl::InlinedVector<uint64_t, 6>;

// What a command did.
struct Work {
  std::string subject;   // "a copy", "the kernel add"
  std::string kernel{};  // If it is one, or else a library's function.
  Footprint footprint{};
  absl::flat_hash_map<uint32_t, SourcePlace> places{};  // By site.
  std::vector<std::string> operands{};  // By site, for a library's call.
};

// A command, from its submission until it has ended.
class Submission {
 public:
  Submission(const Submission&) = delete;
  Submission& operator=(const Submission&) = delete;
  ~Submission();

  // Reports its races with the commands that have ended before it.
  void End(Work work);
  // The same for a copy, or for a fill if `from` is null.
  void EndTransfer(const void* to, const void* from, size_t size);

 private:
  friend class Stream;

  // The caller holds the lock.
  Submission(std::string profile, size_t queue, VectorClock clock,
             bool continues);

  const std::string profile_;
  const size_t queue_;
  const VectorClock clock_;
  // Nothing can wait for its queue's previous command without waiting for it.
  const bool continues_;
  const std::list<VectorClock>::iterator host_at_submission_;
};

// One queue's clock. Thread-safe: one lock guards those of the whole process.
class Stream {
 public:
  // `profile` names its device in findings.
  explicit Stream(std::string profile);
  // For the commands that take the place of `whole`, which outlives it.
  explicit Stream(const Submission& whole);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  // If there are none, launches are spared a footprint.
  static bool HasOtherQueues();

  std::unique_ptr<Submission> Submit();
  // Stands for all its commands so far.
  VectorClock Now();
  void WaitFor(const VectorClock& clock);
  // Host code may wait for anything that the host learns before it returns.
  void WaitForHostCode();
  void NoteHostCodeReturned() const;
  // All that `clock` stands for has ended. The host learns that, except during
  // Bookkeeping. Returns whether it now knows.
  bool Learn(const VectorClock& clock) const;

 private:
  const std::string profile_;
  const bool is_part_;  // Of one command, so that its clock stands still.
  size_t number_ = 0;
  VectorClock clock_;
  bool is_clock_given_ = true;  // Since its last command.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_STREAMS_H_
