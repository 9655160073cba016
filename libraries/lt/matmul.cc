#include "libraries/lt/matmul.h"

#include <cstdint>
#include <string>
#include <utility>

#include "libraries/blas/scalars.h"
#include "libraries/lt/epilogue.h"
#include "libraries/lt/matrices.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::lt {
namespace {

using blas::Order;
using blas::Problem;
using blas::Transpose;

enum PointerMode : int32_t {
  kHost,
  kDevice,
  kVectors,
  kAlphaVectorAndNoBeta,
  kAlphaVectorAndHostBeta,
};

constexpr int64_t kFloat8Alignment = 16;

blas::Array Constant(bool is_one) {
  static constexpr float kValues[] = {0, 1};
  return {.address = const_cast<float*>(&kValues[is_one ? 1 : 0])};
}

absl::Status AddScalars(const Rules& rules, const Matmul& matmul, Plan& plan) {
  Problem& p = plan.problem;
  const int32_t mode = matmul.pointer_mode;
  if (!HasNumber(rules.pointer_modes, mode))
    return MakeError(ErrorKind::kInvalidValue, "No pointer mode is %d.", mode);
  plan.scalars_on_device = mode == kDevice;
  if (mode == kHost || mode == kDevice) return absl::OkStatus();
  const bool has_kernel = p.d.type == ElementType::kInt8 &&
                          (mode == kAlphaVectorAndHostBeta || IsTiled(p.d));
  if (p.alpha.type == ElementType::kInt32 ||
      (rules.has_kernel_limits && !has_kernel)) {
    return MakeError(ErrorKind::kNotSupported,
                     "The pointer mode %d does not go with these types.", mode);
  }
  // A null one stays, to be refused.
  if (p.alpha.address != nullptr) {
    p.row_alphas = std::exchange(p.alpha, Constant(true));
    p.row_alphas.stride = matmul.alpha_stride;
  }
  if (mode == kAlphaVectorAndNoBeta) p.beta = Constant(false);
  if (mode == kVectors && p.beta.address != nullptr)
    p.row_betas = std::exchange(p.beta, Constant(true));
  return absl::OkStatus();
}

// Makes a row-major factor the transpose of a column-major one. A conjugated
// one has D's order, and so changes with it.
void ToColumnMajor(blas::Array& factor, Transpose& transpose) {
  if (!blas::IsComplex(factor.type) && transpose != Transpose::kNone)
    transpose = Transpose::kTranspose;
  if (factor.order != Order::kRows ||
      transpose == Transpose::kConjugateTranspose)
    return;
  factor.order = Order::kColumns;
  transpose =
      transpose == Transpose::kNone ? Transpose::kTranspose : Transpose::kNone;
}

// A row-major D is the column-major transpose of it, which is the product of
// the transposed factors in the other order.
void TransposeProduct(Problem& p) {
  std::swap(p.m, p.n);
  std::swap(p.a, p.b);
  std::swap(p.transpose_a, p.transpose_b);
  std::swap(p.a_scale, p.b_scale);
  for (blas::Array* matrix : {&p.a, &p.b, &p.c, &p.d}) {
    matrix->order =
        matrix->order == Order::kRows ? Order::kColumns : Order::kRows;
  }
}

absl::Status CheckOrders(const Rules& rules, const Problem& p) {
  if (p.c.order != p.d.order)
    return MakeError(ErrorKind::kInvalidValue, "C's order is not D's.");
  for (const auto& [factor, transpose] :
       {std::pair(p.a, p.transpose_a), {p.b, p.transpose_b}}) {
    if (blas::IsComplex(factor.type) && factor.order != p.d.order &&
        transpose == Transpose::kConjugateTranspose) {
      return MakeError(ErrorKind::kNotSupported,
                       "A conjugated factor must have D's order.");
    }
  }
  if (!IsTiled(p.a) && !IsTiled(p.b) && !IsTiled(p.d)) return absl::OkStatus();
  if (rules.has_tiled_products && p.a.type == ElementType::kInt8 &&
      p.d.type != ElementType::kFloat && p.a.order == Order::kTilesOf1Row &&
      p.d.order == Order::kTilesOf1Row && p.b.order > Order::kTilesOf1Row &&
      !p.transposes_a() && p.transposes_b())
    return absl::OkStatus();
  return MakeError(ErrorKind::kNotSupported,
                   "The device has no product of these tiled orders.");
}

absl::Status CheckNarrowFactors(const Rules& rules, const Problem& p) {
  const bool is_float8 = IsFloat8(p.a.type);
  const bool needs_transposed_a =
      is_float8 ? rules.fp8_needs_transposed_a
                : rules.has_kernel_limits && p.d.type == ElementType::kInt8 &&
                      !IsTiled(p.d);
  if (needs_transposed_a && (!p.transposes_a() || p.transposes_b())) {
    return MakeError(ErrorKind::kNotSupported,
                     "These types need a transposed A and a plain B.");
  }
  if (!is_float8 || !rules.has_kernel_limits) return absl::OkStatus();
  for (const blas::Array* matrix : {&p.a, &p.b, &p.c, &p.d}) {
    if (matrix->step * SizeOf(matrix->type) % kFloat8Alignment != 0) {
      return MakeError(ErrorKind::kNotSupported,
                       "With FP8, each leading dimension must be a multiple of "
                       "%d bytes.",
                       kFloat8Alignment);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckOptions(const Rules& rules, const Matmul& matmul) {
  const Emulation* const emulation = matmul.emulation;
  if (emulation != nullptr && !IsKind(emulation, Kind::kEmulation)) {
    return MakeError(ErrorKind::kInvalidPointer,
                     "The emulation descriptor is not valid.");
  }
  for (const auto& [is_used, name] :
       {std::pair(matmul.transpose_c != rules.no_transpose,
                  "MATMUL_DESC_TRANSC"),
        {matmul.fill_mode != kBothTriangles, "MATMUL_DESC_FILL_MODE"},
        {emulation != nullptr && emulation->mantissa_output != nullptr,
         "EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER"}}) {
    if (is_used) {
      return MakeRefusal(ErrorKind::kNotSupported, "Lt does not support %s.",
                         name);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Problem> DecodeProduct(const Rules& rules, const Matmul& matmul,
                                      Factor a, Factor b, Factor c, Factor d) {
  Problem p = {.has_d = true,
               .m = d.layout.rows,
               .n = d.layout.columns,
               .batch = d.layout.batch};
  ASSIGN_OR_RETURN(p.transpose_a, DecodeTranspose(rules, matmul.transpose_a));
  ASSIGN_OR_RETURN(p.transpose_b, DecodeTranspose(rules, matmul.transpose_b));
  p.k = p.transposes_a() ? a.layout.rows : a.layout.columns;
  RETURN_IF_ERROR(CheckShape("A", a.layout, p.transpose_a, p.m, p.k));
  RETURN_IF_ERROR(CheckShape("B", b.layout, p.transpose_b, p.k, p.n));
  RETURN_IF_ERROR(CheckShape("C", c.layout, Transpose::kNone, p.m, p.n));
  ASSIGN_OR_RETURN(p.a, DecodeMatrix("A", a.layout, d.layout, a.address));
  ASSIGN_OR_RETURN(p.b, DecodeMatrix("B", b.layout, d.layout, b.address));
  ASSIGN_OR_RETURN(p.c, DecodeMatrix("C", c.layout, d.layout, c.address));
  ASSIGN_OR_RETURN(p.d, DecodeMatrix("D", d.layout, d.layout, d.address));
  RETURN_IF_ERROR(CheckOrders(rules, p));
  p.repeats_c = p.c.step == 0 && !IsTiled(p.c);
  return p;
}

}  // namespace

absl::Status CheckTypes(const Rules& rules, const Types& types) {
  const int64_t index = int64_t{types.compute} - rules.first_compute_type;
  const bool is_known = index >= 0 && index < std::ssize(rules.compute_types);
  const std::string letters = {LetterOf(types.a),
                               LetterOf(types.b),
                               LetterOf(types.c),
                               LetterOf(types.d),
                               is_known ? rules.compute_types[index] : '?',
                               LetterOf(types.scale)};
  const bool is_ocp = letters.find_first_of("ef") != letters.npos;
  const bool is_fnuz = letters.find_first_of("no") != letters.npos;
  if ((is_ocp && !rules.has_fp8) || (is_fnuz && !rules.has_fnuz_fp8)) {
    return MakeError(ErrorKind::kInvalidType,
                     "The device's architecture lacks this FP8 format.");
  }
  if (blas::HasPrefix(rules.product_types, letters)) return absl::OkStatus();
  const bool is_mistake =
      (types.a != types.b && !is_ocp && !is_fnuz) ||
      blas::HasPrefix(rules.product_types,
                      letters.substr(0, letters.size() - 1));
  return MakeError(
      is_mistake ? ErrorKind::kInvalidValue : ErrorKind::kInvalidType,
      "There is no product of the types %d, %d, %d and %d with the compute "
      "type %d and the scale type %d.",
      types.a, types.b, types.c, types.d, types.compute, types.scale);
}

absl::StatusOr<Plan> PlanMatmul(const Rules& rules, const Matmul& matmul,
                                const void* alpha, Factor a, Factor b,
                                const void* beta, Factor c, Factor d) {
  RETURN_IF_ERROR(CheckOptions(rules, matmul));
  Plan plan = {.problem = {},
               .rules = {.empty_matrix_needs_no_step = true,
                         .int8_is_aligned = rules.has_kernel_limits}};
  Problem& p = plan.problem;
  ASSIGN_OR_RETURN(p, DecodeProduct(rules, matmul, a, b, c, d));
  RETURN_IF_ERROR(CheckTypes(
      rules, {a.layout.type, b.layout.type, c.layout.type, d.layout.type,
              matmul.compute_type, matmul.scale_type}));
  ASSIGN_OR_RETURN(const ElementType scale_type,
                   DecodeType(matmul.scale_type, "alpha"));
  p.alpha = {.address = const_cast<void*>(alpha), .type = scale_type};
  p.beta = {.address = const_cast<void*>(beta), .type = scale_type};
  ToColumnMajor(p.a, p.transpose_a);
  ToColumnMajor(p.b, p.transpose_b);
  RETURN_IF_ERROR(CheckNarrowFactors(rules, p));
  RETURN_IF_ERROR(AddEpilogue(rules, matmul, p));
  RETURN_IF_ERROR(AddScales(rules, matmul, p));
  RETURN_IF_ERROR(AddScalars(rules, matmul, plan));
  // A vector of alphas follows the rows, which are then read one by one.
  if (p.d.order == Order::kRows && p.row_alphas.address == nullptr) {
    TransposeProduct(p);
    ToColumnMajor(p.a, p.transpose_a);
    ToColumnMajor(p.b, p.transpose_b);
  }
  RETURN_IF_ERROR(blas::CheckShapes(p, plan.rules).status());
  return plan;
}

absl::Status CheckAddresses(const Matmul& matmul, const Plan& plan) {
  if (matmul.bias != nullptr && plan.problem.bias_use == blas::BiasUse::kNone) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A bias is set, and the epilogue has none.");
  }
  for (const void* scale : {matmul.a_scale, matmul.b_scale}) {
    if (reinterpret_cast<uintptr_t>(scale) % kFloat8Alignment != 0) {
      return MakeError(ErrorKind::kNotSupported,
                       "A factor's scale must be aligned to %d bytes.",
                       kFloat8Alignment);
    }
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::lt
