// Finds launches, copies and fills that race because they are in different
// queues, whether or not they overlapped in this run.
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
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "backends/cpu/check/footprint.h"
#include "support/finding.h"

namespace gpurtc::cpu::check {

// Two counts for each queue: of its commands that come before, and then of its
// waits for host code. A queue's number is the index of the first.
using Moment = absl::InlinedVector<uint64_t, 6>;

// What a command did.
struct Work {
  std::string subject;   // "a copy", "the kernel add"
  std::string kernel{};  // If it is one.
  Footprint footprint{};
  absl::flat_hash_map<uint32_t, SourcePlace> places{};  // By site.
};

// A device's queues. Thread-safe.
class StreamOrder {
 public:
  explicit StreamOrder(std::string profile) : profile_(std::move(profile)) {}

  // The host knows that everything before `moment` has ended.
  void Learn(const Moment& moment);

 private:
  friend class Stream;
  friend class Submission;

  struct Ended {
    size_t queue;
    uint64_t count;
    Work work;
  };

  void Forget();
  Finding Describe(const Work& later, const Work& earlier,
                   const Footprint::Conflict& conflict) const;

  const std::string profile_;
  std::mutex mutex_;
  Moment host_;
  Moment submitted_;
  // By queue: the host's clock when its host code last returned.
  absl::flat_hash_map<size_t, Moment> after_host_code_;
  size_t live_queues_ = 0;
  std::vector<size_t> retired_;  // Numbers of queues that are gone.
  // The host's clock when each unfinished command came, oldest first.
  std::list<Moment> unfinished_;
  std::deque<Ended> ended_;
  size_t ended_size_ = 0;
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

  // The order's mutex is held.
  Submission(std::shared_ptr<StreamOrder> order, size_t queue, Moment moment);

  const std::shared_ptr<StreamOrder> order_;
  const size_t queue_;
  const Moment moment_;
  const std::list<Moment>::iterator host_then_;
};

// One queue's clock. Thread-safe.
class Stream {
 public:
  explicit Stream(std::shared_ptr<StreamOrder> order);
  // For the commands that take the place of `whole`, which outlives it.
  explicit Stream(const Submission& whole);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  // Whether another queue exists. If not, launches are spared a footprint.
  bool HasCompany() const;

  std::unique_ptr<Submission> Submit();
  // When all its commands so far have ended.
  Moment Mark() const;
  void WaitFor(const Moment& moment);
  // Host code may wait for anything that the host learns before it returns.
  void WaitForHostCode();
  void NoteHostCodeReturned();
  // As StreamOrder::Learn.
  void Learn(const Moment& moment) const;

 private:
  const std::shared_ptr<StreamOrder> order_;
  const bool is_part_;  // Of one command, so that its clock stands still.
  size_t number_ = 0;
  Moment clock_;  // Under the order's mutex.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_STREAMS_H_
