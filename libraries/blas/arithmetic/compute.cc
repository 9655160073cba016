#include "libraries/blas/arithmetic/compute.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

bool HasElements(const Use& use) {
  return use.layout == Use::kVector || use.layout == Use::kMatrix;
}

// Copies between an array of a narrow type and a dense one of T.
template <typename T>
void CopyElements(const Use& use, const Array& array, T* dense, bool to_dense) {
  const auto copy = [&](int64_t offset, T* run, int64_t count) {
    void* const narrow = array.As<char>() + offset * SizeOf(array.type);
    if (to_dense) {
      ConvertRun(array.type, narrow, kTypeOf<T>, run, count);
    } else {
      ConvertRun(kTypeOf<T>, run, array.type, narrow, count);
    }
  };
  if (use.layout == Use::kMatrix || array.step == 1) {
    for (int64_t j = 0; j < use.columns; ++j)
      copy(j * array.step, dense + j * use.rows, use.rows);
    return;
  }
  const int64_t first = array.step < 0 ? (1 - use.rows) * array.step : 0;
  for (int64_t i = 0; i < use.rows; ++i)
    copy(first + i * array.step, dense + i, 1);
}

// Whether OpenBLAS cannot take an array as it is. It lacks the narrow types and
// a zero increment in level 2. And its complex gemv, which the other routines
// call too, reads an element past the end of a vector, where there may be no
// memory.
template <typename T>
bool NeedsCopy(const Problem& p, const Use& use) {
  const Array& array = p.*use.array;
  if (!HasElements(use) || array.address == nullptr) return false;
  return array.type != kTypeOf<T> ||
         (use.layout == Use::kVector && !IsLevel1(p.operation) &&
          (array.step == 0 || kIsComplex<T>));
}

// Runs an operation on dense copies of those arrays.
template <typename T, typename Function>
void WithCopies(const Problem& p, std::span<const Use> uses, Function run) {
  const auto needs_copy = [&](const Use& use) { return NeedsCopy<T>(p, use); };
  if (std::ranges::none_of(uses, needs_copy)) return run(p);
  Problem dense = p;
  std::vector<std::unique_ptr<T[]>> copies;
  for (const Use& use : uses) {
    if (!needs_copy(use)) continue;
    T* const copy =
        copies.emplace_back(Scratch<T>(use.rows * use.columns + 1)).get();
    CopyElements(use, p.*use.array, copy, /*to_dense=*/true);
    dense.*use.array = {.address = copy,
                        .step = use.layout == Use::kMatrix ? use.rows : 1,
                        .type = kTypeOf<T>};
  }
  run(dense);
  for (const Use& use : uses) {
    if (!needs_copy(use) || use.access == Operand::kRead) continue;
    CopyElements(use, p.*use.array, (dense.*use.array).As<T>(),
                 /*to_dense=*/false);
  }
}

// What is left of an operation whose alpha is zero. Its output is the last use.
template <typename T>
void ScaleOutput(const Problem& p, const Use& output) {
  if (output.factor == nullptr && output.access == Operand::kUpdate) return;
  const T beta = output.factor == &Problem::beta ? Load<T>(p.beta) : T(0);
  ForEachRun(output.ToOperand(p.*output.array), [&](AddressRange run) {
    for (auto* at = reinterpret_cast<T*>(run.begin);
         at != reinterpret_cast<T*>(run.end); ++at)
      *at = Term(beta, *at);
  });
}

template <typename T>
Outcome Compute(const Problem& p, std::span<const Use> uses, Threads threads) {
  if (TryNarrowMove(p) || TryNarrowGemv<T>(p, threads)) return Outcome::kDone;
  switch (p.operation) {
    using enum Operation;
    case kRotg:
    case kRotmg:
      MakeRotation<T>(p);
      break;
    case kGemm:
      RunGemm<T>(p, threads);
      break;
    case kGemmt:
    case kSyrk:
    case kSyr2K:
    case kSyrkx:
      UpdateTriangle<T>(p, threads);
      break;
    case kGeam:
    case kDgmm:
    case kTpttr:
    case kTrttp:
      RunElementwise<T>(p, threads);
      break;
    case kTransform:
      RunTransform<T>(p, threads);
      break;
    case kTrtri:
    case kGetrf:
    case kGetrs:
    case kGetri:
    case kMatinv:
      return RunSolver<T>(p);
    default:
      WithCopies<T>(p, uses, [&](const Problem& dense) {
        const bool has_alpha = std::ranges::any_of(
            uses, [](const Use& use) { return use.factor == &Problem::alpha; });
        if (has_alpha && IsZero(p.alpha))
          return ScaleOutput<T>(dense, uses.back());
        if (IsLevel1(p.operation)) return RunLevel1<T>(dense, threads);
        if (p.operation < kGemm) return RunLevel2<T>(dense, threads);
        ApplySquare<T>(dense, threads);
      });
  }
  return Outcome::kDone;
}

}  // namespace

extern "C" Outcome gpurtcBlasCompute(const Problem& p,
                                     std::span<const Use> uses,
                                     Executor* executor) try {
  const Threads threads(executor);
  const Array& typical = IsLevel1(p.operation)                  ? p.x
                         : p.operation == Operation::kGemm      ? p.c
                         : p.operation == Operation::kTransform ? p.c
                                                                : p.a;
  switch (typical.type) {
    // A double holds every sum of int8 products exactly.
    case ElementType::kInt32:
    case ElementType::kDouble:
      return Compute<double>(p, uses, threads);
    case ElementType::kComplexFloat:
      return Compute<std::complex<float>>(p, uses, threads);
    case ElementType::kComplexDouble:
      return Compute<std::complex<double>>(p, uses, threads);
    default:
      return Compute<float>(p, uses, threads);
  }
} catch (const std::bad_alloc&) {
  return Outcome::kOutOfMemory;
}

static_assert(std::is_same_v<decltype(&gpurtcBlasCompute), ComputeFunction>);

}  // namespace gpurtc::blas
