#include "backends/gpu/card.h"

#include <algorithm>
#include <utility>

namespace gpurtc::gpu {
namespace {

thread_local bool postpones_releases = false;

}  // namespace

Result Card::Use(absl::FunctionRef<Result()> calls) {
  Handle ours = context_;
  if (ours == nullptr) {
    if (const Result result = driver_.DevicePrimaryCtxRetain(&ours, device_);
        result != kSuccess)
      return result;
    context_ = ours;
  }
  // The program may be using the real driver too, on another card.
  Handle theirs = nullptr;
  driver_.CtxGetCurrent(&theirs);
  if (theirs != ours) driver_.CtxSetCurrent(ours);
  const Result result = calls();
  if (theirs != ours && theirs != nullptr) driver_.CtxSetCurrent(theirs);
  if (result != kSuccess && IsSticky(result))
    fault_.Raise(driver_.Describe(result, "run a kernel"));
  return result;
}

void Card::Release(std::function<Result()> calls) {
  if (postpones_releases) {
    const MutexLock lock(mutex_);
    postponed_releases_.push_back(std::move(calls));
  } else {
    Use(calls);
  }
}

void Card::PostponeReleasesOnThisThread() { postpones_releases = true; }

void Card::RunPostponedReleases() {
  std::vector<std::function<Result()>> releases;
  {
    const MutexLock lock(mutex_);
    releases.swap(postponed_releases_);
  }
  for (std::function<Result()>& calls : releases) Release(std::move(calls));
}

void Card::RunPostponedReleasesIfIdle() {
  {
    const MutexLock lock(mutex_);
    const auto is_busy = [&](Handle stream) {
      return Use([&] { return driver_.StreamQuery(stream); }) == kNotReady;
    };
    if (postponed_releases_.empty() || std::ranges::any_of(streams_, is_busy))
      return;
  }
  RunPostponedReleases();
}

Result Card::NewStream(Handle& stream) {
  constexpr unsigned kNonBlocking = 1;
  const Result result = driver_.StreamCreate(&stream, kNonBlocking);
  const MutexLock lock(mutex_);
  if (result == kSuccess) streams_.push_back(stream);
  return result;
}

void Card::DestroyStream(Handle stream) {
  {
    const MutexLock lock(mutex_);
    std::erase(streams_, stream);
  }
  Release(
      [destroy = driver_.StreamDestroy, stream] { return destroy(stream); });
}

Result Card::NewEvent(Handle& event, EventKind kind) {
  const MutexLock lock(mutex_);
  std::vector<Handle>& spare = spare_events_[kind];
  if (spare.empty())
    return driver_.EventCreate(&event, static_cast<unsigned>(kind));
  event = spare.back();
  spare.pop_back();
  return kSuccess;
}

void Card::Recycle(Handle event, EventKind kind) {
  const MutexLock lock(mutex_);
  spare_events_[kind].push_back(event);
}

}  // namespace gpurtc::gpu
