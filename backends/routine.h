// A call of a maths library, as a command of a queue.
#ifndef GPURTC_BACKENDS_ROUTINE_H_
#define GPURTC_BACKENDS_ROUTINE_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "backends/operand.h"

namespace gpurtc {

// What a backend lends to a routine for one run.
class Executor {
 public:
  // Declares an operand, and returns where this process finds its first
  // element, with the same layout, until the run ends. Operands that overlap
  // on the device overlap there too. Fails if the device could not reach it.
  // Only the thread that runs the routine may call this.
  virtual absl::StatusOr<void*> Map(const Operand& operand) = 0;

  // Declares an operand in ordinary host memory, which the routine will use in
  // place, for a caller that waits.
  virtual void NoteHostOperand(const Operand& /*operand*/) {}
  // Declares a result that the routine has stored outside device memory, for a
  // caller that waits, so that `gpurtc diff` can compare it.
  virtual void NoteHostResult(const Operand& /*result*/) {}

  // How many threads ForEach may use.
  virtual int threads() const = 0;
  // Calls `body` with ranges [first, last) that make up [0, count), on several
  // threads at once, and waits. `body` must not throw. Calls do not nest.
  virtual void ForEach(
      uint64_t count,
      absl::FunctionRef<void(uint64_t first, uint64_t last)> body) = 0;

 protected:
  ~Executor() = default;
};

// Work on device memory that the host's processors carry out. It learns its
// operands as it runs, since they may depend on earlier results: a batch's
// addresses and a scalar can lie in device memory.
class Routine {
 public:
  // `name` is the function that the program called, and is never freed.
  explicit Routine(const char* name) : name_(name) {}
  virtual ~Routine() = default;

  const char* name() const { return name_; }

  // Maps every operand before it writes to any, and touches no other device
  // memory. A graph runs it many times, perhaps on several threads at once.
  // A failure is a fault of the device. It may throw std::bad_alloc.
  virtual absl::Status Run(Executor& executor) const = 0;

 private:
  const char* const name_;
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_ROUTINE_H_
