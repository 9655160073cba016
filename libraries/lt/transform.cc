#include "libraries/lt/transform.h"

#include <string>

#include "libraries/blas/scalars.h"
#include "libraries/lt/matrices.h"
#include "support/error.h"

namespace gpurtc::lt {
namespace {

absl::Status CheckOrderHasType(const blas::Array& matrix) {
  if (matrix.order <= blas::Order::kTilesOf1Row ||
      matrix.type == ElementType::kInt8)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidType, "That order holds only int8.");
}

absl::Status CheckScaleType(ElementType scale, ElementType matrix) {
  const bool fits =
      scale == ElementType::kInt32
          ? matrix == ElementType::kInt32 || matrix == ElementType::kInt8
          : SizeOf(scale) > 1 &&
                blas::IsComplex(scale) == blas::IsComplex(matrix);
  if (fits) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidType,
                   "The scale type does not suit the matrices.");
}

absl::StatusOr<blas::Array> DecodeInput(const Rules& rules, const char* name,
                                        Factor input, blas::Transpose transpose,
                                        Factor output) {
  RETURN_IF_ERROR(CheckShape(name, input.layout, transpose, output.layout.rows,
                             output.layout.columns));
  ASSIGN_OR_RETURN(
      const blas::Array matrix,
      DecodeMatrix(name, input.layout, output.layout, input.address));
  const std::string letters = {LetterOf(input.layout.type),
                               LetterOf(output.layout.type)};
  if (!blas::HasPrefix(rules.transform_types, letters)) {
    return MakeError(ErrorKind::kInvalidType,
                     "There is no transform from the type %d to %d.",
                     input.layout.type, output.layout.type);
  }
  RETURN_IF_ERROR(CheckOrderHasType(matrix));
  return matrix;
}

}  // namespace

absl::StatusOr<Plan> PlanTransform(const Rules& rules,
                                   const Transform& transform,
                                   const void* alpha, std::optional<Factor> a,
                                   const void* beta, std::optional<Factor> b,
                                   Factor c) {
  if (transform.pointer_mode != 0 && transform.pointer_mode != 1) {
    return MakeError(ErrorKind::kNotSupported,
                     "A transform does not take the pointer mode %d.",
                     transform.pointer_mode);
  }
  blas::Problem p = {.operation = blas::Operation::kTransform,
                     .m = c.layout.rows,
                     .n = c.layout.columns,
                     .batch = c.layout.batch};
  ASSIGN_OR_RETURN(const ElementType scale_type,
                   DecodeType(transform.scale_type, "alpha"));
  ASSIGN_OR_RETURN(p.c, DecodeMatrix("C", c.layout, c.layout, c.address));
  RETURN_IF_ERROR(CheckOrderHasType(p.c));
  RETURN_IF_ERROR(CheckScaleType(scale_type, p.c.type));
  p.a = p.b = p.c;
  p.a.address = p.b.address = nullptr;
  p.alpha = {.address = const_cast<void*>(alpha), .type = scale_type};
  p.beta = {.address = const_cast<void*>(beta), .type = scale_type};
  if (a) {
    ASSIGN_OR_RETURN(p.transpose_a,
                     DecodeTranspose(rules, transform.transpose_a));
    ASSIGN_OR_RETURN(p.a, DecodeInput(rules, "A", *a, p.transpose_a, c));
  }
  if (b) {
    ASSIGN_OR_RETURN(p.transpose_b,
                     DecodeTranspose(rules, transform.transpose_b));
    ASSIGN_OR_RETURN(p.b, DecodeInput(rules, "B", *b, p.transpose_b, c));
  }
  return Plan{
      p, {.empty_matrix_needs_no_step = true}, transform.pointer_mode == 1};
}

}  // namespace gpurtc::lt
