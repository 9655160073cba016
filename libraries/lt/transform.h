// A Lt matrix transform, as a BLAS problem.
#ifndef GPURTC_LIBRARIES_LT_TRANSFORM_H_
#define GPURTC_LIBRARIES_LT_TRANSFORM_H_

#include <optional>

#include "libraries/lt/matmul.h"

namespace gpurtc::lt {

// An input may be absent if its factor is zero.
absl::StatusOr<Plan> PlanTransform(const Rules& rules,
                                   const Transform& transform,
                                   const void* alpha, std::optional<Factor> a,
                                   const void* beta, std::optional<Factor> b,
                                   Factor c);

}  // namespace gpurtc::lt

#endif  // GPURTC_LIBRARIES_LT_TRANSFORM_H_
