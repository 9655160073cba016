#include "backends/cpu/check/streams.h"

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/memory.h"
#include "support/bookkeeping.h"
#include "support/error.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {
namespace {

// Beyond these, the oldest commands are forgotten.
constexpr size_t kMostEnded = 1024;
constexpr size_t kMostEndedSize = size_t{1} << 22;

uint64_t CountOf(const VectorClock& clock, size_t queue) {
  return queue < clock.size() ? clock[queue] : 0;
}

void Join(VectorClock& clock, const VectorClock& other) {
  clock.resize(std::max(clock.size(), other.size()));
  for (size_t i = 0; i < other.size(); ++i)
    clock[i] = std::max(clock[i], other[i]);
}

// All the process's queues, and the host.
struct Order {
  struct Ended {
    size_t queue;
    uint64_t count;
    Work work;
  };

  static Order& Get() {
    static auto* const order = new Order;
    return *order;
  }

  // A command that the host knew to have ended when it submitted the oldest
  // unfinished one can race with nothing more.
  void ForgetOldCommands() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex) {
    const VectorClock& known = unfinished.empty() ? host : unfinished.front();
    while (!ended.empty() &&
           (ended.size() > kMostEnded || ended_size > kMostEndedSize ||
            ended.front().count <= CountOf(known, ended.front().queue))) {
      ended_size -= ended.front().work.footprint.size();
      ended.pop_front();
    }
  }

  // The rows of a pitched transfer come as commands of their own.
  bool JoinToPrevious(size_t queue, const Work& work)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex) {
    const auto previous =
        std::ranges::find(ended.rbegin(), ended.rend(), queue, &Ended::queue);
    if (previous == ended.rend() || !work.kernel.empty() ||
        previous->work.subject != work.subject)
      return false;
    Footprint& footprint = previous->work.footprint;
    const size_t before = footprint.size();
    const bool joins = footprint.Extend(work.footprint);
    ended_size += footprint.size() - before;
    return joins;
  }

  Mutex mutex;
  VectorClock host ABSL_GUARDED_BY(mutex);
  VectorClock submitted ABSL_GUARDED_BY(mutex);
  // By queue: the host's clock when its host code last returned.
  absl::flat_hash_map<size_t, VectorClock> after_host_code
      ABSL_GUARDED_BY(mutex);
  size_t live_queues ABSL_GUARDED_BY(mutex) = 0;
  std::vector<size_t> retired
      ABSL_GUARDED_BY(mutex);  // Numbers of queues that are gone.
  // The host's clock when each unfinished command came, oldest first.
  std::list<VectorClock> unfinished ABSL_GUARDED_BY(mutex);
  std::deque<Ended> ended ABSL_GUARDED_BY(mutex);
  size_t ended_size ABSL_GUARDED_BY(mutex) = 0;
};

// The program's own memory is read or written before a copy's call returns.
bool IsPageable(const void* address) {
  const std::shared_ptr<Allocation> allocation =
      Memory::Get().Around(AddressOf(address)).first;
  return allocation == nullptr ||
         AddressOf(address) - allocation->begin >= allocation->size;
}

// "the kernel add", "the call cublasSaxpy_v2 (operand y)"
std::string SubjectOf(const Work& work, Footprint::Touch touch) {
  if (work.operands.empty()) return work.subject;
  return work.subject + " (operand " + work.operands[touch.site] + ")";
}

Finding DescribeRace(const Work& later, const Work& earlier,
                     const Footprint::Conflict& conflict) {
  // Which of the two ended first is chance, and must not change the finding.
  std::pair first(&later, conflict.own);
  std::pair second(&earlier, conflict.other);
  const auto rank = [](const auto& side) {
    return std::tuple(side.first->kernel.empty(), side.second.use,
                      side.first->subject, side.second.site);
  };
  if (rank(second) < rank(first)) std::swap(first, second);

  const std::shared_ptr<Allocation> allocation =
      Memory::Get().Around(conflict.address).first;
  const bool is_known = allocation != nullptr &&
                        conflict.address - allocation->begin < allocation->size;
  const std::string object =
      is_known ? check::Describe(*allocation) : "host memory";
  Finding finding = {
      .kind = NameOf(Kind::kStreamRace),
      .kernel = first.first->kernel,
      .message = absl::StrFormat(
          "%s %s %s %s, which %s %s. They are in different streams, and no "
          "event or wait on the host comes between them.",
          SubjectOf(*first.first, first.second), VerbFor(first.second.use),
          is_known ? absl::StrFormat("offset %d of",
                                     conflict.address - allocation->begin)
                   : absl::StrFormat("address %#x of", conflict.address),
          object, SubjectOf(*second.first, second.second),
          VerbFor(second.second.use)),
      .details = {{"allocation", object}}};
  finding.message[0] = absl::ascii_toupper(finding.message[0]);
  if (const auto& operands = first.first->operands; !operands.empty())
    finding.details.emplace_back("operand", operands[first.second.site]);
  for (const auto& [work, touch] : {first, second}) {
    const auto found = work->places.find(touch.site);
    if (found == work->places.end()) continue;
    SourcePlace& place = finding.place.note.empty()
                             ? finding.place
                             : finding.related.emplace_back();
    place = found->second;
    place.note = work->subject + " " + VerbFor(touch.use);
  }
  return finding;
}

}  // namespace

Submission::Submission(std::string profile, size_t queue, VectorClock clock,
                       bool continues)
    : profile_(std::move(profile)),
      queue_(queue),
      clock_(std::move(clock)),
      continues_(continues),
      host_at_submission_(Order::Get().unfinished.insert(
          Order::Get().unfinished.end(), Order::Get().host)) {}

Submission::~Submission() {
  Order& order = Order::Get();
  const MutexLock lock(order.mutex);
  order.unfinished.erase(host_at_submission_);
  order.ForgetOldCommands();
}

void Submission::End(Work work) {
  std::vector<Finding> findings;
  {
    Order& order = Order::Get();
    const MutexLock lock(order.mutex);
    VectorClock known = clock_;
    for (size_t queue = 0; queue < clock_.size(); queue += 2) {
      if (clock_[queue + 1] > CountOf(*host_at_submission_, queue + 1))
        Join(known, order.after_host_code[queue]);
    }
    for (const Order::Ended& other : order.ended) {
      if (other.queue == queue_ || other.count <= CountOf(known, other.queue))
        continue;
      if (const auto conflict =
              work.footprint.FindConflict(other.work.footprint))
        findings.push_back(DescribeRace(work, other.work, *conflict));
    }
    if (!continues_ || !order.JoinToPrevious(queue_, work)) {
      order.ended_size += work.footprint.size();
      order.ended.push_back({queue_, clock_[queue_], std::move(work)});
    }
  }
  for (Finding& finding : findings) {
    finding.profile = profile_;
    FindingLog::Get().Add(finding);
  }
}

void Submission::EndTransfer(const void* to, const void* from, size_t size) {
  Work work = {.subject = from != nullptr ? "a copy" : "a fill"};
  if (!IsPageable(to))
    work.footprint.AddRange(Use::kWrite, AddressOf(to), size);
  if (!IsPageable(from))
    work.footprint.AddRange(Use::kRead, AddressOf(from), size);
  End(std::move(work));
}

Stream::Stream(std::string profile)
    : profile_(std::move(profile)), is_part_(false) {
  Order& order = Order::Get();
  const MutexLock lock(order.mutex);
  ++order.live_queues;
  // A queue that is known to be done hands on its number, to keep clocks short.
  const auto done = std::ranges::find_if(order.retired, [&](size_t number) {
    order.mutex.AssertHeld();
    return CountOf(order.host, number) == order.submitted[number];
  });
  if (done != order.retired.end()) {
    number_ = *done;
    order.retired.erase(done);
  } else {
    number_ = order.submitted.size();
    order.submitted.resize(number_ + 2);
  }
  clock_.resize(number_ + 2);
}

Stream::Stream(const Submission& whole)
    : profile_(whole.profile_),
      is_part_(true),
      number_(whole.queue_),
      clock_(whole.clock_) {}

Stream::~Stream() {
  if (is_part_) return;
  Order& order = Order::Get();
  const MutexLock lock(order.mutex);
  --order.live_queues;
  order.retired.push_back(number_);
}

bool Stream::HasOtherQueues() {
  const MutexLock lock(Order::Get().mutex);
  return Order::Get().live_queues > 1;
}

std::unique_ptr<Submission> Stream::Submit() {
  Order& order = Order::Get();
  const MutexLock lock(order.mutex);
  if (!is_part_) {
    Join(clock_, order.host);
    clock_[number_] = ++order.submitted[number_];
  }
  return std::unique_ptr<Submission>(new Submission(
      profile_, number_, clock_, !std::exchange(is_clock_given_, false)));
}

VectorClock Stream::Now() {
  const MutexLock lock(Order::Get().mutex);
  is_clock_given_ = true;
  return clock_;
}

void Stream::WaitFor(const VectorClock& clock) {
  const MutexLock lock(Order::Get().mutex);
  Join(clock_, clock);
}

void Stream::WaitForHostCode() {
  const MutexLock lock(Order::Get().mutex);
  clock_[number_ + 1] = ++Order::Get().submitted[number_ + 1];
}

void Stream::NoteHostCodeReturned() const {
  const MutexLock lock(Order::Get().mutex);
  Order::Get().after_host_code[number_] = Order::Get().host;
}

bool Stream::Learn(const VectorClock& clock) const {
  if (is_part_) return true;
  Order& order = Order::Get();
  const MutexLock lock(order.mutex);
  if (!Bookkeeping::IsActive()) Join(order.host, clock);
  for (size_t i = 0; i < clock.size(); ++i) {
    if (clock[i] > CountOf(order.host, i)) return false;
  }
  return true;
}

}  // namespace gpurtc::cpu::check
