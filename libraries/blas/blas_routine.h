// A checked BLAS call as a command of a queue: it finds each item of the batch,
// and hands it to the arithmetic.
#ifndef GPURTC_LIBRARIES_BLAS_BLAS_ROUTINE_H_
#define GPURTC_LIBRARIES_BLAS_BLAS_ROUTINE_H_

#include <complex>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "backends/routine.h"
#include "libraries/blas/arithmetic/compute.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/uses.h"

namespace gpurtc::blas {

// The first call loads the library that holds it.
absl::StatusOr<ComputeFunction> LoadArithmetic();

class BlasRoutine final : public Routine {
 public:
  // Copies the scalars that are on the host.
  BlasRoutine(const char* name, ComputeFunction compute, const Problem& problem,
              Uses uses);

  absl::Status Run(Executor& executor) const override;

  // After a run, stores the scalars that it wrote for the host. `original` is
  // the problem that it was made from.
  void ReturnHostScalars(const Problem& original) const;
  // Runs it and does the same, if all its arrays are on the host.
  absl::Status RunOnHost(const Problem& original) const;

 private:
  // `mapped` has the addresses that this process can reach.
  Outcome RunItems(Executor& executor, const Problem& mapped) const;

  const ComputeFunction compute_;
  Problem problem_;
  const Uses uses_;
  // The problem's arrays on the host point into this. Its elements are only
  // the largest and most aligned type.
  absl::InlinedVector<std::complex<double>, 4> host_scalars_;
};

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_BLAS_ROUTINE_H_
