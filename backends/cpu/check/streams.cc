#include "backends/cpu/check/streams.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/ascii.h"
#include "backends/cpu/check/journal.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/memory.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

// Beyond these, the oldest commands are forgotten.
constexpr size_t kMostEnded = 1024;
constexpr size_t kMostEndedSize = size_t{1} << 22;

uint64_t CountOf(const Moment& moment, size_t queue) {
  return queue < moment.size() ? moment[queue] : 0;
}

void Join(Moment& moment, const Moment& other) {
  moment.resize(std::max(moment.size(), other.size()));
  for (size_t i = 0; i < other.size(); ++i)
    moment[i] = std::max(moment[i], other[i]);
}

}  // namespace

void StreamOrder::Learn(const Moment& moment) {
  const std::scoped_lock lock(mutex_);
  Join(host_, moment);
}

// What the host knew of at the oldest unfinished command is before all others.
void StreamOrder::Forget() {
  const Moment& known = unfinished_.empty() ? host_ : unfinished_.front();
  while (!ended_.empty() &&
         (ended_.size() > kMostEnded || ended_size_ > kMostEndedSize ||
          ended_.front().count <= CountOf(known, ended_.front().queue))) {
    ended_size_ -= ended_.front().work.footprint.size();
    ended_.pop_front();
  }
}

Finding StreamOrder::Describe(const Work& later, const Work& earlier,
                              const Footprint::Conflict& conflict) const {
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
      .profile = profile_,
      .message = absl::StrFormat(
          "%s %s %s %s, which %s %s. They are in different streams, and no "
          "event or wait on the host comes between them.",
          first.first->subject, VerbFor(first.second.use),
          is_known ? absl::StrFormat("offset %d of",
                                     conflict.address - allocation->begin)
                   : absl::StrFormat("address %#x of", conflict.address),
          object, second.first->subject, VerbFor(second.second.use)),
      .details = {{"allocation", object}}};
  finding.message[0] = absl::ascii_toupper(finding.message[0]);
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

Submission::Submission(std::shared_ptr<StreamOrder> order, size_t queue,
                       Moment moment)
    : order_(std::move(order)),
      queue_(queue),
      moment_(std::move(moment)),
      host_then_(order_->unfinished_.insert(order_->unfinished_.end(),
                                            order_->host_)) {}

Submission::~Submission() {
  const std::scoped_lock lock(order_->mutex_);
  order_->unfinished_.erase(host_then_);
  order_->Forget();
}

void Submission::End(Work work) {
  std::vector<Finding> findings;
  {
    const std::scoped_lock lock(order_->mutex_);
    Moment known = moment_;
    for (size_t queue = 0; queue < moment_.size(); queue += 2) {
      if (moment_[queue + 1] > CountOf(*host_then_, queue + 1))
        Join(known, order_->after_host_code_[queue]);
    }
    for (const StreamOrder::Ended& other : order_->ended_) {
      if (other.queue == queue_ || other.count <= CountOf(known, other.queue))
        continue;
      if (const auto conflict =
              work.footprint.FindConflict(other.work.footprint))
        findings.push_back(order_->Describe(work, other.work, *conflict));
    }
    order_->ended_size_ += work.footprint.size();
    order_->ended_.push_back({queue_, moment_[queue_], std::move(work)});
  }
  for (const Finding& finding : findings) Journal::Get().Add(finding);
}

void Submission::EndTransfer(const void* to, const void* from, size_t size) {
  Work work = {.subject = from != nullptr ? "a copy" : "a fill"};
  work.footprint.AddRange(Use::kWrite, AddressOf(to), size);
  if (from != nullptr)
    work.footprint.AddRange(Use::kRead, AddressOf(from), size);
  End(std::move(work));
}

Stream::Stream(std::shared_ptr<StreamOrder> order)
    : order_(std::move(order)), is_part_(false) {
  const std::scoped_lock lock(order_->mutex_);
  ++order_->live_queues_;
  // Clocks stay short, since a queue that is known to be done has a successor.
  const auto done = std::ranges::find_if(order_->retired_, [&](size_t number) {
    return CountOf(order_->host_, number) == order_->submitted_[number];
  });
  if (done != order_->retired_.end()) {
    number_ = *done;
    order_->retired_.erase(done);
  } else {
    number_ = order_->submitted_.size();
    order_->submitted_.resize(number_ + 2);
  }
  clock_.resize(number_ + 2);
}

Stream::Stream(const Submission& whole)
    : order_(whole.order_),
      is_part_(true),
      number_(whole.queue_),
      clock_(whole.moment_) {}

Stream::~Stream() {
  if (is_part_) return;
  const std::scoped_lock lock(order_->mutex_);
  --order_->live_queues_;
  order_->retired_.push_back(number_);
}

bool Stream::HasCompany() const {
  const std::scoped_lock lock(order_->mutex_);
  return order_->live_queues_ > 1;
}

std::unique_ptr<Submission> Stream::Submit() {
  const std::scoped_lock lock(order_->mutex_);
  if (!is_part_) {
    Join(clock_, order_->host_);
    clock_[number_] = ++order_->submitted_[number_];
  }
  return std::unique_ptr<Submission>(new Submission(order_, number_, clock_));
}

Moment Stream::Mark() const {
  const std::scoped_lock lock(order_->mutex_);
  return clock_;
}

void Stream::WaitFor(const Moment& moment) {
  const std::scoped_lock lock(order_->mutex_);
  Join(clock_, moment);
}

void Stream::WaitForHostCode() {
  const std::scoped_lock lock(order_->mutex_);
  clock_[number_ + 1] = ++order_->submitted_[number_ + 1];
}

void Stream::NoteHostCodeReturned() {
  const std::scoped_lock lock(order_->mutex_);
  order_->after_host_code_[number_] = order_->host_;
}

void Stream::Learn(const Moment& moment) const {
  if (!is_part_) order_->Learn(moment);
}

}  // namespace gpurtc::cpu::check
