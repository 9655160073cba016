// The one pool of threads that all of a process's devices use.
#ifndef GPURTC_BACKENDS_CPU_SHARED_POOL_H_
#define GPURTC_BACKENDS_CPU_SHARED_POOL_H_

#include "absl/status/statusor.h"
#include "backends/cpu/worker_pool.h"

namespace gpurtc::cpu {

// Makes it at the first call, which fails if GPURTC_THREADS is invalid.
// Thread-safe.
absl::StatusOr<WorkerPool*> SharedPool();

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_SHARED_POOL_H_
