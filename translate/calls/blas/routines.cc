// Decodes a call of a BLAS routine.
#include <cstring>
#include <utility>
#include <vector>

#include "libraries/blas/scalars.h"
#include "libraries/blas/submit.h"
#include "libraries/blas/types.h"
#include "translate/generated/blas_calls.h"

namespace gpurtc::calls {
namespace {

using blas::Problem;

constexpr std::pair<gpurtcBlasArray gpurtcBlasCall::*, blas::Array Problem::*>
    kArrays[] = {{&gpurtcBlasCall::c, &Problem::c},  // Others' types follow it.
                 {&gpurtcBlasCall::alpha, &Problem::alpha},
                 {&gpurtcBlasCall::beta, &Problem::beta},
                 {&gpurtcBlasCall::a, &Problem::a},
                 {&gpurtcBlasCall::b, &Problem::b},
                 {&gpurtcBlasCall::d, &Problem::d},
                 {&gpurtcBlasCall::x, &Problem::x},
                 {&gpurtcBlasCall::y, &Problem::y},
                 {&gpurtcBlasCall::result, &Problem::result}};

absl::StatusOr<ElementType> DecodeType(int type) {
  if (const auto* const found = blas::FindType(int64_t{type} - 1))
    return found->type;
  return MakeError(ErrorKind::kInvalidType, "A data type is unknown.");
}

absl::Status DecodeOptions(const gpurtcBlasCall& given, Problem& p) {
  if (given.triangle == GPURTC_BLAS_FULL || given.side == GPURTC_BLAS_BOTH) {
    return MakeError(ErrorKind::kInvalidValue,
                     "It takes one triangle or side, and not both.");
  }
  if (given.algorithm == 0)
    return MakeError(ErrorKind::kInvalidEnum, "The algorithm is unknown.");
  p.storage = given.band     ? blas::Storage::kBand
              : given.packed ? blas::Storage::kPacked
                             : blas::Storage::kFull;
  p.conjugates = given.conjugate;
  ASSIGN_OR_RETURN(p.operation, DecodeBlasOperation(given.operation));
  ASSIGN_OR_RETURN(p.transpose_a, DecodeBlasTranspose(given.transpose_a));
  ASSIGN_OR_RETURN(p.transpose_b, DecodeBlasTranspose(given.transpose_b));
  ASSIGN_OR_RETURN(p.triangle, DecodeBlasTriangle(given.triangle));
  ASSIGN_OR_RETURN(p.diagonal, DecodeBlasDiagonal(given.diagonal));
  ASSIGN_OR_RETURN(p.side, DecodeBlasSide(given.side));
  return absl::OkStatus();
}

// Decodes the sizes and arrays into a problem that has its options.
absl::Status DecodeOperands(const gpurtcBlasCall& given, Problem& p) {
  p.has_d = given.d.spacing != 0;
  p.m = given.m;
  p.n = given.n;
  p.k = given.k;
  p.kl = given.kl;
  p.ku = given.ku;
  p.batch = given.batch;
  ASSIGN_OR_RETURN(
      const ElementType compute,
      DecodeType(given.compute == GPURTC_BLAS_IMPLIED ? given.x.type
                                                      : given.compute));
  for (const auto& [from, to] : kArrays) {
    const gpurtcBlasArray& array = given.*from;
    if (array.spacing == 0) continue;
    blas::Array& decoded = p.*to;
    decoded = {const_cast<void*>(array.address), array.step, array.stride};
    ASSIGN_OR_RETURN(decoded.spacing, DecodeBlasSpacing(array.spacing));
    if (array.type == GPURTC_BLAS_IMPLIED) {
      decoded.type = blas::IsComplex(p.c.type) ? p.c.type : compute;
    } else {
      ASSIGN_OR_RETURN(decoded.type, DecodeType(array.type));
    }
  }
  if (given.allowed == nullptr) return absl::OkStatus();
  return blas::CheckTypes(p, compute, given.allowed);
}

// Minus the position of getrs's first bad argument, or 0.
int VerdictOn(const gpurtcBlasCall& given) {
  const int64_t least_step = std::max<int64_t>(given.n, 1);
  return given.transpose_a == 0      ? -1
         : given.n < 0               ? -2
         : given.k < 0               ? -3
         : given.a.step < least_step ? -5
         : given.b.step < least_step ? -8
                                     : 0;
}

absl::Status SubmitWith(Call& call, blas::Handle& handle,
                        const Problem& problem) {
  const int64_t stream_handle = handle[blas::Setting::kStream];
  ASSIGN_OR_RETURN(
      const driver::Stream stream,
      call.FindStream(reinterpret_cast<gpurtcStream>(stream_handle)));
  return blas::Submit({call.function(), stream, call.driver(), handle.rules(),
                       handle[blas::Setting::kPointerMode] != 0},
                      problem);
}

int64_t ElementOf(const void* array, size_t element_size, int64_t index) {
  return element_size == sizeof(int64_t)
             ? static_cast<const int64_t*>(array)[index]
             : static_cast<const int32_t*>(array)[index];
}

// `first` is how many products the earlier groups have.
absl::StatusOr<Problem> DecodeGroup(const gpurtcBlasGroups& groups, int64_t i,
                                    int64_t first) {
  const auto size = [&](const void* array) {
    return ElementOf(array, groups.size_of_sizes, i);
  };
  const auto transpose = [&](const void* array) {
    return DecodeBlasTranspose(
        static_cast<int>(ElementOf(array, sizeof(int), i) + GPURTC_BLAS_NONE));
  };
  const auto matrices = [&](const void* list, const void* steps, int type) {
    return gpurtcBlasArray{static_cast<void* const*>(list) + first, size(steps),
                           0, type, GPURTC_BLAS_INDIRECT};
  };
  Problem problem = {.operation = blas::Operation::kGemm};
  ASSIGN_OR_RETURN(problem.transpose_a, transpose(groups.transpose_a));
  ASSIGN_OR_RETURN(problem.transpose_b, transpose(groups.transpose_b));
  gpurtcBlasCall given = {};
  given.compute = groups.compute;
  given.allowed = groups.allowed;
  given.m = size(groups.m);
  given.n = size(groups.n);
  given.k = size(groups.k);
  given.batch = size(groups.sizes);
  given.alpha = {groups.alpha, 1, 0, GPURTC_BLAS_IMPLIED, GPURTC_BLAS_STRIDED};
  given.beta = {groups.beta, 1, 0, GPURTC_BLAS_IMPLIED, GPURTC_BLAS_STRIDED};
  given.a = matrices(groups.a, groups.lda, groups.a_type);
  given.b = matrices(groups.b, groups.ldb, groups.b_type);
  given.c = matrices(groups.c, groups.ldc, groups.c_type);
  RETURN_IF_ERROR(DecodeOperands(given, problem));
  for (blas::Array* scalar : {&problem.alpha, &problem.beta})
    scalar->address = scalar->As<char>() + i * SizeOf(scalar->type);
  return problem;
}

}  // namespace

absl::Status BlasRun(Call& call, void* handle,
                     const gpurtcBlasCall* arguments) {
  ASSIGN_OR_RETURN(const auto found, blas::Handles().Find(FromC(handle)));
  if (arguments->operation == GPURTC_BLAS_GETRS) {
    if (arguments->verdict == nullptr)
      return MakeError(ErrorKind::kInvalidPointer, "info is null.");
    *arguments->verdict = VerdictOn(*arguments);
  }
  Problem problem;
  RETURN_IF_ERROR(DecodeOptions(*arguments, problem));
  RETURN_IF_ERROR(DecodeOperands(*arguments, problem));
  return SubmitWith(call, *found, problem);
}

absl::Status BlasRunGroups(Call& call, void* handle,
                           const gpurtcBlasGroups* groups) {
  ASSIGN_OR_RETURN(const auto found, blas::Handles().Find(FromC(handle)));
  if (groups->count < 0)
    return MakeError(ErrorKind::kInvalidSize, "The group count is negative.");
  if (groups->count == 0) return absl::OkStatus();
  if ((*found)[blas::Setting::kPointerMode] != 0) {
    return MakeError(ErrorKind::kNotSupported,
                     "Groups take their scalars from the host only.");
  }
  for (const void* array :
       {groups->sizes, groups->transpose_a, groups->transpose_b, groups->m,
        groups->n, groups->k, groups->alpha, groups->beta, groups->a,
        groups->lda, groups->b, groups->ldb, groups->c, groups->ldc}) {
    if (array == nullptr)
      return MakeError(ErrorKind::kInvalidPointer, "An array is null.");
  }
  // None runs unless all are valid.
  std::vector<Problem> problems;
  for (int64_t i = 0, first = 0; i < groups->count; ++i) {
    ASSIGN_OR_RETURN(Problem problem, DecodeGroup(*groups, i, first));
    RETURN_IF_ERROR(blas::CheckShapes(problem, found->rules()).status());
    first += problem.batch;
    problems.push_back(problem);
  }
  for (const Problem& problem : problems)
    RETURN_IF_ERROR(SubmitWith(call, *found, problem));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
