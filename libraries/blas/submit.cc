#include "libraries/blas/submit.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "driver/compute.h"
#include "libraries/blas/blas_routine.h"
#include "libraries/blas/scalars.h"
#include "support/error.h"

namespace gpurtc::blas {
namespace {

bool IsDeviceOnly(const driver::AddressSpace& memory, const void* address) {
  const std::optional<driver::Allocation> allocation = memory.Find(address);
  return allocation && !allocation->HostCanAccess();
}

// `use.is_on_host` says whether the array's own address is.
absl::Status CheckOnHost(const driver::AddressSpace& memory, const Problem& p,
                         const Use& use) {
  const Array& array = p.*use.array;
  const auto is_bad = [&](const void* item) {
    return item == nullptr || IsDeviceOnly(memory, item);
  };
  if (use.is_on_host &&
      (array.spacing != Spacing::kIndirect ||
       std::none_of(array.As<void*>(), array.As<void*>() + p.batch, is_bad)))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidPointer,
                   "%s is not in host memory, but the pointer mode is host.",
                   use.name);
}

// Whether a null address for it does no harm, whatever the scalars in device
// memory turn out to be.
bool IsUnused(const Problem& p, const Use& use, bool scalars_on_device) {
  if (use.may_be_null || use.rows == 0 || use.columns == 0) return true;
  return use.access == Operand::kRead && use.factor != nullptr &&
         (scalars_on_device || IsZero(p.*use.factor));
}

// Whether its only term is the output times one.
bool LeavesOutput(const Problem& p) {
  return p.operation == Operation::kGemm && !p.has_d &&
         (p.k == 0 || IsZero(p.alpha)) &&
         Load<std::complex<double>>(p.beta) == 1.0;
}

}  // namespace

absl::Status Submit(const Submission& s, Problem problem) {
  ASSIGN_OR_RETURN(Uses uses, CheckShapes(problem, s.rules));
  if (s.scalars_on_device && s.rules.gemv_takes_host_scalars &&
      problem.operation == Operation::kGemv &&
      problem.storage == Storage::kFull) {
    return MakeError(ErrorKind::kNotSupported,
                     "gemv takes its scalars from the host only.");
  }
  if (IsEmpty(problem)) return absl::OkStatus();

  bool writes_for_host = s.rules.takes_pageable_memory;
  for (Use& use : uses) {
    const void* const address = (problem.*use.array).address;
    if (address == nullptr && !IsUnused(problem, use, s.scalars_on_device)) {
      if (use.array == &Problem::c && !s.scalars_on_device &&
          LeavesOutput(problem))
        return absl::OkStatus();
      return MakeError(ErrorKind::kInvalidPointer, "%s is null.", use.name);
    }
    use.is_pageable =
        s.rules.takes_pageable_memory && !s.driver.memory().Find(address);
    if (use.layout != Use::kScalars || s.scalars_on_device) continue;
    writes_for_host |= use.access != Operand::kRead;
    use.is_on_host = !IsDeviceOnly(s.driver.memory(), address);
    // A result is copied to its place, so that may be anywhere.
    if (use.array != &Problem::result)
      RETURN_IF_ERROR(CheckOnHost(s.driver.memory(), problem, use));
  }

  const bool is_host_work = std::ranges::all_of(uses, &Use::is_on_host);
  ASSIGN_OR_RETURN(const ComputeFunction compute, LoadArithmetic());
  const auto routine = std::make_shared<BlasRoutine>(s.function, compute,
                                                     problem, std::move(uses));
  if (is_host_work) return routine->RunOnHost(problem);
  if (writes_for_host) {
    RETURN_IF_ERROR(s.stream.ForbidCapture(
        "A call that returns its result to the host cannot be captured."));
  }
  RETURN_IF_ERROR(driver::Compute(s.driver, s.stream, routine));
  if (!writes_for_host) return absl::OkStatus();
  RETURN_IF_ERROR(s.stream.Synchronize());
  routine->ReturnHostScalars(problem);
  return absl::OkStatus();
}

}  // namespace gpurtc::blas
