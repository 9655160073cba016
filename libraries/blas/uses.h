// The arrays that an operation reads and writes, and their shapes.
#ifndef GPURTC_LIBRARIES_BLAS_USES_H_
#define GPURTC_LIBRARIES_BLAS_USES_H_

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "backends/operand.h"
#include "libraries/blas/problem.h"

namespace gpurtc::blas {

struct Use {
  enum Layout : uint8_t {
    kScalars,  // Adjacent, and on the host or the device by the pointer mode.
    kAdjacent,
    kVector,
    kMatrix,
    kPackedTriangle,  // Of which it skips the diagonal.
  };

  // The elements that it touches, of one item of a batch.
  Operand ToOperand(const Array& array) const;

  Array Problem::* array = nullptr;
  const char* name = "";
  Operand::Access access = Operand::kRead;
  Layout layout = kScalars;
  int64_t rows = 1;
  int64_t columns = 1;
  std::optional<Operand::Band> band{};
  // Rows at the top and bottom that hold a unit diagonal, and are not read.
  int skipped_top = 0;
  int skipped_bottom = 0;
  // While this scalar is zero, it is not read.
  Array Problem::* factor = nullptr;
  bool may_be_null = false;
  bool is_pageable = false;  // It is in host memory, and used in place.
  bool is_on_host = false;   // Of scalars, once the pointer mode is known.
};

// rotm's flag, and then its matrix by columns.
inline constexpr int64_t kRotationParameters = 5;

using Uses = absl::InlinedVector<Use, 8>;

// A scalar comes before the arrays that it is a factor of. The problem's sizes
// are not negative.
Uses UsesOf(const Problem& problem);

// Whether it has no effect at all.
bool IsEmpty(const Problem& problem);

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_USES_H_
