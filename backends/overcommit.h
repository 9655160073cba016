#ifndef GPURTC_BACKENDS_OVERCOMMIT_H_
#define GPURTC_BACKENDS_OVERCOMMIT_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/statusor.h"
#include "backends/backend.h"

namespace gpurtc {

// A device whose memory limit is only an account, as a simulated one's is, and
// so can be exceeded.
class OvercommittingDevice : public Device {
 public:
  // As Allocate, but as if `credit` of the bytes in use had been freed.
  virtual absl::StatusOr<void*> Overcommit(MemoryKind kind, size_t size,
                                           uint64_t credit) = 0;
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_OVERCOMMIT_H_
