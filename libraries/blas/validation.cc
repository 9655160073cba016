#include "libraries/blas/validation.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>

#include "libraries/blas/scalars.h"
#include "libraries/blas/types.h"
#include "support/error.h"

namespace gpurtc::blas {
namespace {

constexpr int64_t kLargestMatinvOrder = 32;
constexpr int64_t kInt8Alignment = 4;

bool NeedsPositiveIncrement(Operation operation) {
  using enum Operation;
  return operation == kAmax || operation == kAmin || operation == kAsum ||
         operation == kNrm2 || operation == kScal;
}

absl::Status CheckSizes(const Problem& p) {
  for (const auto& [name, size] : {std::pair("m", p.m),
                                   {"n", p.n},
                                   {"k", p.k},
                                   {"kl", p.kl},
                                   {"ku", p.ku},
                                   {"the batch count", p.batch}}) {
    if (size < 0 || size > kLargestSize)
      return MakeError(ErrorKind::kInvalidSize, "%s is %d.", name, size);
  }
  if (p.operation == Operation::kMatinv && p.n > kLargestMatinvOrder) {
    return MakeError(ErrorKind::kInvalidSize, "n is %d; the most is %d.", p.n,
                     kLargestMatinvOrder);
  }
  return absl::OkStatus();
}

// A symmetric update takes a transpose, and a Hermitian one its conjugate.
absl::Status CheckUpdateTranspose(const Problem& p) {
  using enum Operation;
  const bool is_update =
      p.operation == kSyrk || p.operation == kSyr2K || p.operation == kSyrkx;
  const Transpose other =
      p.conjugates ? Transpose::kTranspose : Transpose::kConjugateTranspose;
  if (!is_update || !IsComplex(p.c.type) || p.transpose_a != other)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "It does not take %s transpose.",
                   p.conjugates ? "a plain" : "a conjugate");
}

absl::Status CheckStep(const Problem& p, const Use& use, const Rules& rules) {
  const Array& array = p.*use.array;
  if (use.layout == Use::kMatrix) {
    const int64_t least =
        std::max<int64_t>(use.rows, rules.empty_matrix_needs_no_step ? 0 : 1);
    if (array.step >= least) return absl::OkStatus();
    return MakeError(ErrorKind::kInvalidSize,
                     "The leading dimension of %s is %d; the least is %d.",
                     use.name, array.step, least);
  }
  const bool may_be_zero = IsLevel1(p.operation) ||
                           p.operation == Operation::kDgmm ||
                           (rules.gemv_repeats_x && use.array == &Problem::x &&
                            p.operation == Operation::kGemv);
  if (array.step != INT64_MIN && (array.step != 0 || may_be_zero))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidSize, "The increment of %s is %d.",
                   use.name, array.step);
}

absl::Status CheckInPlace(const Array& input, bool transposed,
                          const Array& output) {
  if (input.address == nullptr || input.address != output.address ||
      (!transposed && input.step == output.step &&
       input.order == output.order &&
       SizeOf(input.type) == SizeOf(output.type)))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidSize,
                   "An input that is also the output must have the output's "
                   "layout, and no transpose.");
}

absl::Status CheckInt8Alignment(const Array& matrix) {
  const auto address = reinterpret_cast<intptr_t>(matrix.address);
  if (matrix.step % kInt8Alignment == 0 && address % kInt8Alignment == 0)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidType,
                   "An int8 matrix's address and leading dimension must be "
                   "multiples of %d.",
                   kInt8Alignment);
}

// The input's type and the other that may differ from it, or null if two that
// must agree do not.
std::optional<std::pair<ElementType, ElementType>> TypesOf(const Problem& p) {
  const auto pair_if = [](bool agree, const Array& input, const Array& other) {
    return agree ? std::optional(std::pair(input.type, other.type))
                 : std::nullopt;
  };
  const bool vectors_agree = p.x.type == p.y.type;
  switch (p.operation) {
    using enum Operation;
    case kAmax:
    case kAmin:
      return pair_if(true, p.x, p.x);
    case kAsum:
    case kNrm2:
      return pair_if(true, p.x, p.result);
    case kDot:
      return pair_if(vectors_agree, p.x, p.result);
    case kScal:
      return pair_if(true, p.x, p.alpha);
    case kAxpy:
    case kRot:
    case kRotm:
      return pair_if(vectors_agree, p.x, p.alpha);
    case kCopy:
    case kSwap:
      return pair_if(true, p.x, p.y);
    case kGemm:
      return pair_if(p.a.type == p.b.type && (!p.has_d || p.c.type == p.d.type),
                     p.a, p.c);
    case kTrsm:
      return pair_if(true, p.a, p.b);
    default:
      return pair_if(true, p.a, p.c);
  }
}

}  // namespace

absl::StatusOr<Uses> CheckShapes(Problem& p, const Rules& rules) {
  if (IsLevel1(p.operation)) {
    if (p.n < 0 || (p.x.step <= 0 && NeedsPositiveIncrement(p.operation)))
      p.n = 0;
    p.batch = std::max<int64_t>(p.batch, 0);
  }
  if (rules.exact_transposes) RETURN_IF_ERROR(CheckUpdateTranspose(p));
  RETURN_IF_ERROR(CheckSizes(p));
  Uses uses = UsesOf(p);
  for (const Use& use : uses) {
    if (use.layout == Use::kMatrix || use.layout == Use::kVector)
      RETURN_IF_ERROR(CheckStep(p, use, rules));
  }
  if (p.operation == Operation::kGeam || p.operation == Operation::kTransform) {
    RETURN_IF_ERROR(CheckInPlace(p.a, p.transposes_a(), p.c));
    RETURN_IF_ERROR(CheckInPlace(p.b, p.transposes_b(), p.c));
  }
  if (p.operation == Operation::kTrmm)
    RETURN_IF_ERROR(CheckInPlace(p.b, false, p.c));
  if (p.has_d) RETURN_IF_ERROR(CheckInPlace(p.c, false, p.d));
  if (rules.int8_is_aligned && p.c.type == ElementType::kInt32) {
    RETURN_IF_ERROR(CheckInt8Alignment(p.a));
    RETURN_IF_ERROR(CheckInt8Alignment(p.b));
  }
  return uses;
}

absl::Status CheckTypes(const Problem& p, ElementType compute,
                        std::string_view allowed) {
  const auto types = TypesOf(p);
  if (!types) {
    return MakeError(ErrorKind::kInvalidType,
                     "Two arrays that must have one type differ.");
  }
  const TypeName input = NameOf(types->first);
  const TypeName other = NameOf(types->second);
  // A product's compute type need not say that it is complex.
  const TypeName arithmetic =
      NameOf(p.operation == Operation::kGemm ? RealPartOf(compute) : compute);
  const std::array letters = {input.letter, other.letter, arithmetic.letter};
  if (HasPrefix(allowed, {letters.data(), letters.size()}))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidType,
                   "It does not take %s with %s, computed in %s.", input.word,
                   other.word, arithmetic.word);
}

}  // namespace gpurtc::blas
