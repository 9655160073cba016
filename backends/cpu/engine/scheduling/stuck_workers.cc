#include "backends/cpu/engine/scheduling/stuck_workers.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

#include "backends/cpu/engine/host_writable.h"
#include "support/fork_safe_mutex.h"
#include "support/mutex.h"
#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

constexpr int kConfirmations = 20;

using Futexes = std::set<uintptr_t>;  // Their addresses.

// By thread id. It is never destroyed, since stuck workers may outlive static
// destructors.
std::map<int, StuckWorker*>& StuckWorkers()
    ABSL_EXCLUSIVE_LOCKS_REQUIRED(ForkSafeMutex<StuckWorker>()) {
  static auto* const threads = new std::map<int, StuckWorker*>;
  return *threads;
}

// The futex that `thread` sleeps on, if its sleep has no time limit. The file
// holds the number of the system call that it is blocked in, then that call's
// arguments.
std::optional<uintptr_t> FutexOf(const std::filesystem::path& thread) {
  int64_t call = -1;
  uintptr_t address = 0;
  uint64_t operation = 0;
  uint64_t value = 0;
  uint64_t time_limit = 0;
  std::ifstream file(thread / "syscall");
  file >> call >> std::hex >> address >> operation >> value >> time_limit;
  operation &= FUTEX_CMD_MASK;
  if (!file || call != SYS_futex || time_limit != 0 ||
      (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET))
    return std::nullopt;
  return address;
}

// The futexes of all threads but `ids`, or nothing if one of those threads may
// wake by itself.
std::optional<Futexes> FutexesOfAllBut(const std::set<std::string>& ids) {
  Futexes futexes;
  std::error_code error;
  for (std::filesystem::directory_iterator thread("/proc/self/task", error),
       end;
       !error && thread != end; thread.increment(error)) {
    if (ids.contains(thread->path().filename())) continue;
    const std::optional<uintptr_t> futex = FutexOf(thread->path());
    if (!futex) return std::nullopt;
    futexes.insert(*futex);
  }
  if (error) return std::nullopt;
  return futexes;
}

// Whether a timer is going to call one of the program's signal handlers.
bool AlarmIsSet() {
  itimerval timer = {};
  getitimer(ITIMER_REAL, &timer);
  struct sigaction action = {};
  sigaction(SIGALRM, nullptr, &action);
  return (timerisset(&timer.it_value) && action.sa_handler != SIG_DFL) ||
         std::ifstream("/proc/self/timers").peek() != EOF;
}

// Whether the program handles a signal that can come while it sleeps. Those
// left out are raised by a thread that runs, or are gpurtc's own.
bool HandlesOutsideSignals() {
  constexpr int kLeftOut[] = {SIGSEGV, SIGBUS, SIGILL,  SIGFPE,  SIGTRAP,
                              SIGABRT, SIGSYS, SIGPIPE, SIGXFSZ, SIGURG};
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action = {};
    if (std::ranges::count(kLeftOut, signal) == 0 &&
        sigaction(signal, nullptr, &action) == 0 &&
        action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN)
      return true;
  }
  return false;
}

using Range = std::pair<uintptr_t, uintptr_t>;  // The first address, the end.

// The memory that this process may share with others.
std::vector<Range> SharedMappings() {
  std::vector<Range> shared;
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    std::istringstream fields(line);
    Range range;
    char dash = 0;
    std::string permissions;
    fields >> std::hex >> range.first >> dash >> range.second >> permissions;
    if (permissions.ends_with('s')) shared.push_back(range);
  }
  return shared;
}

// Other processes and signal handlers, which can write memory while all of this
// process's threads wait.
class OutsideWriters {
 public:
  explicit OutsideWriters(bool kernels_reach_host_memory)
      : kernels_reach_host_memory_(kernels_reach_host_memory) {}

  bool MayWake(const Futexes& futexes) const {
    return std::ranges::any_of(shared_, [&](const Range& range) {
      return futexes.lower_bound(range.first) !=
             futexes.lower_bound(range.second);
    });
  }

  bool MayRelease(const PolledMemory& polled) const {
    return polled.Any([this](uintptr_t begin, uintptr_t end) {
      return HandlerMayWrite(begin, end) || ProcessMayWrite(begin, end);
    });
  }

 private:
  bool HandlerMayWrite(uintptr_t begin, uintptr_t end) const {
    return handles_signals_ &&
           (AnyIsHostWritable(begin, end) ||
            (kernels_reach_host_memory_ && !IsReachable(begin)));
  }

  bool ProcessMayWrite(uintptr_t begin, uintptr_t end) const {
    return std::ranges::any_of(shared_, [&](const Range& range) {
      const uintptr_t first = std::max(begin, range.first);
      const uintptr_t last = std::min(end, range.second);
      return first < last &&
             (kernels_reach_host_memory_ || AnyIsReachable(first, last));
    });
  }

  const bool kernels_reach_host_memory_;
  const bool handles_signals_ = HandlesOutsideSignals();
  const std::vector<Range> shared_ = SharedMappings();
};

}  // namespace

StuckWorker::StuckWorker(const Grid& grid, WaitingGroups groups)
    : grid_(grid), groups_(std::move(groups)), id_(gettid()) {
  const MutexLock lock(ForkSafeMutex<StuckWorker>());
  StuckWorkers()[id_] = this;
}

// This worker may now release the others, so their counts start again.
StuckWorker::~StuckWorker() {
  const MutexLock lock(ForkSafeMutex<StuckWorker>());
  StuckWorkers().erase(id_);
  for (const auto& [id, other] : StuckWorkers()) other->confirmations_ = 0;
}

bool StuckWorker::Confirm(bool kernels_reach_host_memory) {
  const MutexLock lock(ForkSafeMutex<StuckWorker>());
  std::set<std::string> stuck;
  for (const auto& [id, thread] : StuckWorkers())
    stuck.insert(std::to_string(id));
  const std::optional<Futexes> futexes = FutexesOfAllBut(stuck);
  ++confirmations_;
  if (futexes && std::ranges::any_of(StuckWorkers(), [](const auto& entry) {
        return entry.second->confirmations_ < kConfirmations;
      }))
    return false;
  for (const auto& [id, thread] : StuckWorkers()) thread->confirmations_ = 0;
  if (!futexes || AlarmIsSet()) return false;
  const OutsideWriters outside(kernels_reach_host_memory);
  return !outside.MayWake(*futexes) &&
         std::ranges::none_of(StuckWorkers(), [&](const auto& entry) {
           return outside.MayRelease(entry.second->polled_);
         });
}

WaitingGroups StuckWorker::GroupsOfGrid() const {
  const MutexLock lock(ForkSafeMutex<StuckWorker>());
  WaitingGroups groups;
  for (const auto& [id, thread] : StuckWorkers()) {
    if (&thread->grid_ != &grid_) continue;
    for (const WaitingGroup& group : thread->groups_.list()) groups.Add(group);
  }
  return groups;
}

}  // namespace gpurtc::cpu
