// A Lt matmul, as a BLAS product.
#ifndef GPURTC_LIBRARIES_LT_MATMUL_H_
#define GPURTC_LIBRARIES_LT_MATMUL_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/validation.h"
#include "libraries/lt/descriptors.h"
#include "libraries/lt/rules.h"

namespace gpurtc::lt {

// The numbers of the data types of a matmul.
struct Types {
  int32_t a, b, c, d, compute, scale;
};

absl::Status CheckTypes(const Rules& rules, const Types& types);

struct Factor {
  const Layout& layout;
  const void* address = nullptr;
};

struct Plan {
  blas::Problem problem;
  blas::Rules rules{};
  bool scalars_on_device = false;
};

// Checks all but the addresses, which may be null.
absl::StatusOr<Plan> PlanMatmul(const Rules& rules, const Matmul& matmul,
                                const void* alpha, Factor a, Factor b,
                                const void* beta, Factor c, Factor d);

// What a library with kernel limits checks only when the product is called.
absl::Status CheckAddresses(const Matmul& matmul, const Plan& plan);

}  // namespace gpurtc::lt

#endif  // GPURTC_LIBRARIES_LT_MATMUL_H_
