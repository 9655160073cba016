// The checks that the vendors' libraries make of a call's arguments.
#ifndef GPURTC_LIBRARIES_BLAS_VALIDATION_H_
#define GPURTC_LIBRARIES_BLAS_VALIDATION_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/uses.h"

namespace gpurtc::blas {

// No address space holds more, and sums of a few sizes cannot overflow.
inline constexpr int64_t kLargestSize = int64_t{1} << 48;

// Where those checks differ. unified/blas.yaml explains each.
struct Rules {
  bool empty_matrix_needs_no_step = false;
  bool exact_transposes = false;
  bool gemv_repeats_x = false;
  bool gemv_takes_host_scalars = false;
  bool int8_is_aligned = false;
  bool takes_pageable_memory = false;
};

// Checks options, sizes and steps. It makes `problem` empty where the BLAS
// convention does so rather than fail, as for a vector of negative length.
absl::StatusOr<Uses> CheckShapes(Problem& problem, const Rules& rules);

// For a call that is told its types. `allowed` lists the combinations, as
// docs/internals/libraries.md explains.
absl::Status CheckTypes(const Problem& problem, ElementType compute,
                        std::string_view allowed);

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_VALIDATION_H_
