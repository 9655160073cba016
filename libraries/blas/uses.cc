#include "libraries/blas/uses.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "libraries/blas/orders.h"

namespace gpurtc::blas {
namespace {

using Slot = Array Problem::*;
using enum Operand::Access;

constexpr Slot kAlpha = &Problem::alpha;
constexpr Slot kBeta = &Problem::beta;
constexpr Slot kA = &Problem::a;
constexpr Slot kB = &Problem::b;
constexpr Slot kC = &Problem::c;
constexpr Slot kD = &Problem::d;
constexpr Slot kX = &Problem::x;
constexpr Slot kY = &Problem::y;
constexpr Slot kResult = &Problem::result;

Use Scalars(Slot slot, const char* name, Operand::Access access = kRead,
            int64_t count = 1) {
  return {slot, name, access, Use::kScalars, count};
}

Use Alpha() { return Scalars(kAlpha, "alpha"); }
Use Beta() { return Scalars(kBeta, "beta"); }
Use Result() { return Scalars(kResult, "result", kWrite); }

Use X(int64_t n, Operand::Access access = kRead) {
  return {kX, "x", access, Use::kVector, n};
}

Use Y(int64_t n, Operand::Access access = kRead) {
  return {kY, "y", access, Use::kVector, n};
}

Use Matrix(Slot slot, Operand::Access access, int64_t rows, int64_t columns,
           bool transposed = false) {
  if (transposed) std::swap(rows, columns);
  const char* const name = slot == kA   ? "A"
                           : slot == kB ? "B"
                           : slot == kC ? "C"
                                        : "D";
  return {slot, name, access, Use::kMatrix, rows, columns};
}

Use Times(Slot factor, Use use) {
  use.factor = factor;
  return use;
}

Use Optional(Use use, bool may_be_null = true) {
  use.may_be_null = may_be_null;
  return use;
}

Use Pivots(const Problem& p, Operand::Access access) {
  return Optional({kX, "pivots", access, Use::kAdjacent, p.n});
}

Use Info() { return {kResult, "info", kWrite, Use::kAdjacent}; }

// The problem's triangle of a matrix of order `n`.
Use Half(const Problem& p, Slot slot, Operand::Access access, int64_t n,
         Storage storage) {
  const int unit = p.diagonal == Diagonal::kUnit ? 1 : 0;
  Use use = Matrix(slot, access, n, n);
  use.band =
      p.is_upper() ? Operand::Band{-n, 1 - unit, 1} : Operand::Band{unit, n, 1};
  switch (storage) {
    case Storage::kFull:
      break;
    case Storage::kBand:
      use.rows = p.k + 1;
      use.band = p.is_upper() ? Operand::Band{p.k, p.k + n, -1}
                              : Operand::Band{0, n - unit, -1};
      (p.is_upper() ? use.skipped_bottom : use.skipped_top) = unit;
      break;
    case Storage::kPacked: {
      // No device has the memory for a larger one either.
      const int64_t order = std::min<int64_t>(n, INT32_MAX);
      if (unit == 0)
        return {slot, "AP", access, Use::kAdjacent, order * (order + 1) / 2};
      use.name = "AP";
      use.layout = Use::kPackedTriangle;
      use.band->growth = p.is_upper() ? 1 : -1;
    }
  }
  return use;
}

Use Half(const Problem& p, Slot slot, Operand::Access access, int64_t n) {
  return Half(p, slot, access, n, p.storage);
}

Use General(const Problem& p) {
  if (p.storage == Storage::kFull) return Matrix(kA, kRead, p.m, p.n);
  Use use = Matrix(kA, kRead, p.kl + p.ku + 1, p.n);
  use.band = Operand::Band{p.ku, p.ku + p.m, -1};
  return use;
}

Use Scaled(Use use) { return Times(kAlpha, use); }

// A matrix in whichever order it has.
Use Ordered(const Problem& p, Slot slot, Operand::Access access, int64_t rows,
            int64_t columns, bool transposed = false) {
  if (transposed) std::swap(rows, columns);
  const Runs runs = RunsOf((p.*slot).order, rows, columns);
  return Matrix(slot, access, runs.length, runs.count);
}

void AddEpilogue(const Problem& p, Uses& uses) {
  if (p.bias_use != BiasUse::kNone) {
    uses.push_back(
        {&Problem::bias, "bias", p.bias_use == BiasUse::kAdd ? kRead : kWrite,
         Use::kAdjacent, p.bias_use == BiasUse::kSumOfB ? p.n : p.m});
  }
  if (p.aux_use != AuxUse::kNone) {
    uses.push_back({&Problem::aux, "aux", p.is_backward ? kRead : kWrite,
                    Use::kMatrix,
                    p.aux_use == AuxUse::kMask ? (p.m + 7) / 8 : p.m, p.n});
  }
  for (const auto& [slot, name, access] :
       {std::tuple(&Problem::row_alphas, "alpha", kRead),
        {&Problem::row_betas, "beta", kRead},
        {&Problem::a_scale, "scale of A", kRead},
        {&Problem::b_scale, "scale of B", kRead},
        {&Problem::c_scale, "scale of C", kRead},
        {&Problem::d_scale, "scale of D", kRead},
        {&Problem::aux_scale, "scale of aux", kRead},
        {&Problem::d_largest, "amax of D", kWrite},
        {&Problem::aux_largest, "amax of aux", kWrite}}) {
    if ((p.*slot).address == nullptr) continue;
    const int64_t length = slot == &Problem::b_scale ? p.n : p.m;
    uses.push_back(
        {slot, name, access, Use::kAdjacent, (p.*slot).step == 0 ? 1 : length});
  }
}

Uses ProductUses(const Problem& p) {
  // A factor's sums do not depend on alpha.
  const bool sums_factor =
      p.bias_use == BiasUse::kSumOfA || p.bias_use == BiasUse::kSumOfB;
  const Slot factor = sums_factor ? nullptr : kAlpha;
  Uses uses = {
      Alpha(), Beta(),
      Times(factor, Ordered(p, kA, kRead, p.m, p.k, p.transposes_a())),
      Times(factor, Ordered(p, kB, kRead, p.k, p.n, p.transposes_b())),
      Times(kBeta, Ordered(p, kC, p.has_d ? kRead : kUpdate, p.m, p.n))};
  if (p.repeats_c) {
    uses.back().layout = Use::kAdjacent;
    uses.back().columns = 1;
  }
  if (p.has_d) {
    uses.push_back(Ordered(p, kD, kWrite, p.m, p.n));
    AddEpilogue(p, uses);
  }
  return uses;
}

}  // namespace

Operand Use::ToOperand(const Array& array) const {
  Operand operand = {name, array.address, access, array.type, rows};
  if (layout == kVector && std::abs(array.step) != 1) {
    operand.length = 1;
    operand.axes[0] = {rows, std::abs(array.step)};
  } else if (layout == kMatrix) {
    operand.address = array.As<char>() + skipped_top * SizeOf(array.type);
    operand.length -= skipped_top + skipped_bottom;
    operand.axes[0] = {columns, array.step};
    operand.band = band;
  } else if (layout == kPackedTriangle && band) {
    operand.axes[0] = {columns, band->growth > 0 ? 1 : rows - 1};
    operand.band = band;
  }
  return operand;
}

Uses UsesOf(const Problem& p) {
  const int64_t m = p.m;
  const int64_t n = p.n;
  const int64_t k = p.k;
  const int64_t order = p.is_left() ? m : n;  // Of a square factor.
  const bool ta = p.transposes_a();
  const bool tb = p.transposes_b();
  switch (p.operation) {
    using enum Operation;
    case kAmax:
    case kAmin:
    case kAsum:
    case kNrm2:
      return {X(n), Result()};
    case kDot:
      return {X(n), Y(n), Result()};
    case kAxpy:
      return {Alpha(), Scaled(X(n)), Y(n, kUpdate)};
    case kCopy:
      return {X(n), Y(n, kWrite)};
    case kScal:
      return {Alpha(), X(n, kUpdate)};
    case kSwap:
      return {X(n, kUpdate), Y(n, kUpdate)};
    case kRot:
      return {Scalars(kAlpha, "c"), Scalars(kBeta, "s"), X(n, kUpdate),
              Y(n, kUpdate)};
    case kRotg:
      return {Scalars(kX, "a", kUpdate), Scalars(kY, "b", kUpdate),
              Scalars(kAlpha, "c", kWrite), Scalars(kBeta, "s", kWrite)};
    case kRotm:
      return {Scalars(kAlpha, "param", kRead, kRotationParameters),
              X(n, kUpdate), Y(n, kUpdate)};
    case kRotmg:
      return {Scalars(kA, "d1", kUpdate), Scalars(kB, "d2", kUpdate),
              Scalars(kX, "x1", kUpdate), Scalars(kY, "y1"),
              Scalars(kAlpha, "param", kWrite, kRotationParameters)};

    case kGemv:
      return {Alpha(), Beta(), Scaled(General(p)), Scaled(X(ta ? m : n)),
              Times(kBeta, Y(ta ? n : m, kUpdate))};
    case kSymv:
      return {Alpha(), Beta(), Scaled(Half(p, kA, kRead, n)), Scaled(X(n)),
              Times(kBeta, Y(n, kUpdate))};
    case kTrmv:
    case kTrsv:
      return {Half(p, kA, kRead, n), X(n, kUpdate)};
    case kGer:
      return {Alpha(), Scaled(X(m)), Scaled(Y(n)), Matrix(kA, kUpdate, m, n)};
    case kSyr:
      return {Alpha(), Scaled(X(n)), Half(p, kA, kUpdate, n)};
    case kSyr2:
      return {Alpha(), Scaled(X(n)), Scaled(Y(n)), Half(p, kA, kUpdate, n)};

    case kGemm:
      return ProductUses(p);
    case kGemmt:
      return {Alpha(), Beta(), Scaled(Matrix(kA, kRead, n, k, ta)),
              Scaled(Matrix(kB, kRead, k, n, tb)),
              Times(kBeta, Half(p, kC, kUpdate, n))};
    case kSymm:
      return {Alpha(), Beta(), Scaled(Half(p, kA, kRead, order)),
              Scaled(Matrix(kB, kRead, m, n)),
              Times(kBeta, Matrix(kC, kUpdate, m, n))};
    case kSyrk:
      return {Alpha(), Beta(), Scaled(Matrix(kA, kRead, n, k, ta)),
              Times(kBeta, Half(p, kC, kUpdate, n))};
    case kSyr2K:
    case kSyrkx:
      return {Alpha(), Beta(), Scaled(Matrix(kA, kRead, n, k, ta)),
              Scaled(Matrix(kB, kRead, n, k, ta)),
              Times(kBeta, Half(p, kC, kUpdate, n))};
    case kTrmm:
      return {Alpha(), Scaled(Half(p, kA, kRead, order)),
              Scaled(Matrix(kB, kRead, m, n)), Matrix(kC, kWrite, m, n)};
    case kTrsm:
      return {Alpha(), Scaled(Half(p, kA, kRead, order)),
              Scaled(Matrix(kB, kUpdate, m, n))};

    case kGeam:
    case kTransform:
      return {Alpha(), Beta(), Scaled(Ordered(p, kA, kRead, m, n, ta)),
              Times(kBeta, Ordered(p, kB, kRead, m, n, tb)),
              Ordered(p, kC, kWrite, m, n)};
    case kDgmm:
      return {Matrix(kA, kRead, m, n), X(order), Matrix(kC, kWrite, m, n)};
    case kTpttr:
      return {Half(p, kB, kRead, n, Storage::kPacked), Half(p, kA, kWrite, n)};
    case kTrttp:
      return {Half(p, kA, kRead, n), Half(p, kB, kWrite, n, Storage::kPacked)};
    case kTrtri:
      return {Half(p, kA, kRead, n), Matrix(kC, kWrite, n, n)};
    case kGetrf:
      return {Matrix(kA, kUpdate, n, n), Pivots(p, kWrite),
              Optional(Info(), p.x.address == nullptr)};
    case kGetrs:
      return {Matrix(kA, kRead, n, n), Pivots(p, kRead),
              Matrix(kB, kUpdate, n, k)};
    case kGetri:
      return {Matrix(kA, kRead, n, n), Pivots(p, kRead),
              Matrix(kC, kWrite, n, n), Info()};
    case kMatinv:
      return {Matrix(kA, kRead, n, n), Matrix(kC, kWrite, n, n), Info()};
  }
  __builtin_unreachable();
}

bool IsEmpty(const Problem& p) {
  if (p.batch == 0) return true;
  switch (p.operation) {
    using enum Operation;
    case kAmax:
    case kAmin:
    case kAsum:
    case kNrm2:
    case kDot:
    case kRotg:
    case kRotmg:
      return false;
    case kGemv:
    case kGer:
    case kGemm:
    case kSymm:
    case kTrmm:
    case kTrsm:
    case kGeam:
    case kTransform:
    case kDgmm:
      return p.m == 0 || p.n == 0;
    case kGetrs:
      return p.n == 0 || p.k == 0;
    default:
      return p.n == 0;
  }
}

}  // namespace gpurtc::blas
