// Runs a routine at once, on this thread, when all its memory is the host's.
#ifndef GPURTC_LIBRARIES_INLINE_EXECUTOR_H_
#define GPURTC_LIBRARIES_INLINE_EXECUTOR_H_

#include "backends/routine.h"

namespace gpurtc {

class InlineExecutor final : public Executor {
 public:
  absl::StatusOr<void*> Map(const Operand& operand) override {
    return const_cast<void*>(operand.address);
  }
  int threads() const override { return 1; }
  void ForEach(uint64_t count,
               absl::FunctionRef<void(uint64_t, uint64_t)> body) override {
    body(0, count);
  }
};

}  // namespace gpurtc

#endif  // GPURTC_LIBRARIES_INLINE_EXECUTOR_H_
