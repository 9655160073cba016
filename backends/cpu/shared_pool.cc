#include "backends/cpu/shared_pool.h"

#include <pthread.h>

#include <atomic>

#include "backends/cpu/settings.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

std::atomic<WorkerPool*> shared_pool = nullptr;

}  // namespace

// The child of a fork has none of its parent's workers. It cannot use devices
// that the parent opened, as with real drivers, but it can open its own.
absl::StatusOr<WorkerPool*> SharedPool() {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { shared_pool = nullptr; });
  WorkerPool* pool = shared_pool;
  if (pool != nullptr) return pool;
  ASSIGN_OR_RETURN(const int threads, ChosenThreadCount());
  Log(LogLevel::kInfo, "Kernels run on %d threads.", threads);
  auto* const fresh = new WorkerPool(threads);
  return shared_pool.compare_exchange_strong(pool, fresh) ? fresh : pool;
}

}  // namespace gpurtc::cpu
