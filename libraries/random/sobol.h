// The direction vectors of Sobol's sequence.
#ifndef GPURTC_LIBRARIES_RANDOM_SOBOL_H_
#define GPURTC_LIBRARIES_RANDOM_SOBOL_H_

#include <cstdint>

namespace gpurtc::random {

inline constexpr uint32_t kMostDimensions = 20000;

// Tables for every dimension, which last as long as the process. `Word` is
// uint32_t or uint64_t, and a dimension has a vector for each of its bits.
template <typename Word>
const Word* DirectionVectors(bool scrambled);
template <typename Word>
const Word* ScrambleConstants();

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_SOBOL_H_
