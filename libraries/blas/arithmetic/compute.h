// The arithmetic of one item of a BLAS call. It is a shared library of its own,
// with a private copy of OpenBLAS, so that only its users load it.
#ifndef GPURTC_LIBRARIES_BLAS_ARITHMETIC_COMPUTE_H_
#define GPURTC_LIBRARIES_BLAS_ARITHMETIC_COMPUTE_H_

#include <cstdint>
#include <span>

#include "backends/routine.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/uses.h"

namespace gpurtc::blas {

enum class Outcome : uint8_t { kDone, kOutOfMemory, kBadPivot };

// `item` is checked and not empty. An array that it does not use, being empty
// or multiplied by zero, has a null address. With no `threads`, it uses the
// calling one alone. Thread-safe.
using ComputeFunction = Outcome (*)(const Problem& item,
                                    std::span<const Use> uses,
                                    Executor* threads);

inline constexpr char kComputeSymbol[] = "gpurtcBlasCompute";

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_ARITHMETIC_COMPUTE_H_
