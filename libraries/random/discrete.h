// Tables of discrete distributions, for the host API and for kernels.
#ifndef GPURTC_LIBRARIES_RANDOM_DISCRETE_H_
#define GPURTC_LIBRARIES_RANDOM_DISCRETE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "libraries/random/rules.h"

namespace gpurtc::random {

// The bytes of a discrete_table of device/library/random/distributions.h.
using DiscreteTable = std::vector<std::byte>;

absl::Status CheckPoissonMean(Family family, double mean);

// `mean` is valid.
DiscreteTable PoissonTable(Family family, double mean);
// A table that stands for the normal approximation.
DiscreteTable NormalPoissonTable(double mean);

// Value `first + i` has a probability in proportion to `weights[i]`.
absl::StatusOr<DiscreteTable> WeightedTable(std::span<const double> weights,
                                            uint32_t first);

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_DISCRETE_H_
