// The parts of a matmul descriptor that follow the product: its epilogue and
// its scales.
#ifndef GPURTC_LIBRARIES_LT_EPILOGUE_H_
#define GPURTC_LIBRARIES_LT_EPILOGUE_H_

#include "absl/status/status.h"
#include "libraries/blas/problem.h"
#include "libraries/lt/descriptors.h"
#include "libraries/lt/rules.h"

namespace gpurtc::lt {

// Each adds to a problem that has its matrices and scalars.
absl::Status AddEpilogue(const Rules& rules, const Matmul& matmul,
                         blas::Problem& problem);
absl::Status AddScales(const Rules& rules, const Matmul& matmul,
                       blas::Problem& problem);

}  // namespace gpurtc::lt

#endif  // GPURTC_LIBRARIES_LT_EPILOGUE_H_
