// One BLAS call, in terms that belong to no vendor. Matrices are column-major
// unless they say otherwise.
#ifndef GPURTC_LIBRARIES_BLAS_PROBLEM_H_
#define GPURTC_LIBRARIES_BLAS_PROBLEM_H_

#include <cstdint>

#include "backends/operand.h"

namespace gpurtc::blas {

// Each stands for its family: with Problem's `storage` and `conjugates`, kSymv
// is also sbmv, spmv, hemv, hbmv and hpmv.
enum class Operation : uint8_t {
  // Level 1.
  kAmax,
  kAmin,
  kAsum,
  kNrm2,
  kDot,
  kAxpy,
  kCopy,
  kScal,
  kSwap,
  kRot,
  kRotg,
  kRotm,
  kRotmg,
  // Level 2.
  kGemv,
  kSymv,
  kTrmv,
  kTrsv,
  kGer,
  kSyr,
  kSyr2,
  // Level 3.
  kGemm,
  kGemmt,
  kSymm,
  kSyrk,
  kSyr2K,
  kSyrkx,
  kTrmm,
  kTrsm,
  // The vendors' additions.
  kGeam,
  kDgmm,
  kTpttr,
  kTrttp,
  kTrtri,
  kGetrf,
  kGetrs,
  kGetri,
  kMatinv,
  kTransform,  // geam, between any types and orders.
};

constexpr bool IsLevel1(Operation operation) {
  return operation <= Operation::kRotmg;
}

enum class Storage : uint8_t { kFull, kBand, kPacked };
enum class Transpose : uint8_t { kNone, kTranspose, kConjugateTranspose };
enum class Triangle : uint8_t { kUpper, kLower };
enum class Diagonal : uint8_t { kNonUnit, kUnit };
enum class Side : uint8_t { kLeft, kRight };

// How the items of a batch are found from an array's address.
enum class Spacing : uint8_t {
  kStrided,   // A stride of 0 gives them all the same one.
  kAdjacent,  // Each follows the last.
  kIndirect,  // The address is of an array of their addresses.
};

// Only kGemm and kTransform take any but the first. orders.h defines them.
enum class Order : uint8_t {
  kColumns,
  kRows,
  kTilesOf1Row,
  kTilesOf8Rows,
  kTilesOf32Rows,
};

enum class Activation : uint8_t { kNone, kRelu, kGelu, kSwish };

// The bias is added to each column, or else its gradient is stored there: the
// sums of D's rows, of A's rows or of B's columns.
enum class BiasUse : uint8_t { kNone, kAdd, kSumOfD, kSumOfA, kSumOfB };

// What is kept of an activation's input. A mask has a bit for each element.
enum class AuxUse : uint8_t { kNone, kValues, kMask };

// A matrix, a vector or a scalar.
struct Array {
  template <typename T>
  T* As() const {
    return static_cast<T*>(address);
  }

  void* address = nullptr;
  // A matrix's leading dimension, or a vector's increment.
  int64_t step = 1;
  int64_t stride = 0;
  ElementType type = ElementType::kFloat;
  Spacing spacing = Spacing::kStrided;
  Order order = Order::kColumns;
};

struct Problem {
  bool is_upper() const { return triangle == Triangle::kUpper; }
  bool is_left() const { return side == Side::kLeft; }
  bool transposes_a() const { return transpose_a != Transpose::kNone; }
  bool transposes_b() const { return transpose_b != Transpose::kNone; }

  Operation operation = Operation::kGemm;
  Storage storage = Storage::kFull;
  bool conjugates = false;  // It is the Hermitian form, or dotc or gerc.
  Transpose transpose_a = Transpose::kNone;
  Transpose transpose_b = Transpose::kNone;
  Triangle triangle = Triangle::kUpper;
  Diagonal diagonal = Diagonal::kNonUnit;
  Side side = Side::kLeft;
  bool has_d = false;      // A product goes to `d`, and leaves `c` as it is.
  bool repeats_c = false;  // With a D, one column is the whole of C.

  int64_t m = 0;
  int64_t n = 0;
  int64_t k = 0;
  int64_t kl = 0;  // Diagonals below the main one.
  int64_t ku = 0;  // And above it.
  int64_t batch = 1;

  // uses.cc says what each operation keeps in which.
  Array alpha{}, beta{}, a{}, b{}, c{}, d{}, x{}, y{}, result{};

  // The epilogue of a product that has a D. Each array is optional, and a scale
  // with a step of 1 has a factor for each row, or for B each column:
  //
  //   X = alpha * row_alphas * a_scale * b_scale * A * B
  //       + beta * row_betas * c_scale * C + bias
  //   D = d_scale * activation(X), and aux = aux_scale * X
  //
  // Backward, D = d_scale * X * activation'(aux).
  Activation activation = Activation::kNone;
  bool is_backward = false;
  BiasUse bias_use = BiasUse::kNone;
  AuxUse aux_use = AuxUse::kNone;
  Array bias{}, aux{}, row_alphas{}, row_betas{};
  Array a_scale{}, b_scale{}, c_scale{}, d_scale{}, aux_scale{};
  // Floats that get the largest magnitude in each, before it is scaled.
  Array d_largest{}, aux_largest{};
};

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_PROBLEM_H_
