// Stockham's mixed-radix algorithm. A pass of radix r reads `count` interleaved
// sequences of length r * m, and writes r * count interleaved ones of length m
// to the other tile. The last pass leaves the result in natural order. A tile's
// lines are simply the first pass's sequences, and one butterfly treats all
// sequences alike, so it runs on vectors of adjacent numbers.
//
// A length with a large prime factor becomes a cyclic convolution of a longer,
// smooth length (Bluestein's algorithm).
//
// Nothing is fused, and vectors round as single numbers do. So a result does
// not depend on the host, or on the tile's lanes.
#include "libraries/fft/line_transform.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

namespace gpurtc::fft {
namespace {

// A butterfly's cost is quadratic in its radix.
constexpr size_t kLargestRadix = 61;
constexpr size_t kAnyOddRadix = 0;

// Null if the length has a larger prime factor.
std::optional<std::vector<size_t>> RadicesOf(size_t length) {
  std::vector<size_t> radices;
  const auto take = [&](size_t radix) {
    for (; length % radix == 0; length /= radix) radices.push_back(radix);
  };
  take(4);
  for (size_t radix = 2; radix <= kLargestRadix; ++radix) take(radix);
  if (length != 1) return std::nullopt;
  return radices;
}

// The least multiple of 4 from `least` on whose only other factors are 2, 3
// and 5.
size_t SmoothLength(size_t least) {
  size_t best = std::bit_ceil(least);
  for (size_t fives = 4; fives < best; fives *= 5) {
    for (size_t base = fives; base < best; base *= 3)
      best = std::min(best, base * std::bit_ceil((least + base - 1) / base));
  }
  return best;
}

template <typename V, typename T>
Complex<V> Load(Planes<T> from) {
  Complex<V> value;
  std::memcpy(&value.re, from.re, sizeof(V));
  std::memcpy(&value.im, from.im, sizeof(V));
  return value;
}

template <typename V, typename T>
void Store(Planes<T> to, Complex<V> value) {
  std::memcpy(to.re, &value.re, sizeof(V));
  std::memcpy(to.im, &value.im, sizeof(V));
}

// A plain transform of the values `in(j)`, which gives each result to `out`.
template <size_t kRadix, typename T, typename In, typename Out>
[[gnu::always_inline]] inline void Butterfly(size_t radix,
                                             const Complex<T>* roots, In in,
                                             Out out) {
  using Value = decltype(in(0));
  if constexpr (kRadix == 2) {
    const Value a = in(0), b = in(1);
    out(0, a + b);
    out(1, a - b);
  } else if constexpr (kRadix == 4) {
    const Value a = in(0), b = in(1), c = in(2), d = in(3);
    const Value turned = (b - d).TimesI();
    out(0, (a + c) + (b + d));
    out(1, (a - c) - turned);
    out(2, (a + c) - (b + d));
    out(3, (a - c) + turned);
  } else {
    // Inputs j and radix - j meet conjugate roots, and so do outputs.
    constexpr size_t kPairs =
        (kRadix == kAnyOddRadix ? kLargestRadix : kRadix) / 2;
    Value sums[kPairs], differences[kPairs];
    const Value first = in(0);
    Value total = first;
    for (size_t j = 0; j < radix / 2; ++j) {
      const Value a = in(j + 1), b = in(radix - 1 - j);
      sums[j] = a + b;
      differences[j] = a - b;
      total = total + sums[j];
    }
    out(0, total);
    // With a constant radix, this leaves no loop and only constant powers.
#pragma clang loop unroll_count(kRadix == kAnyOddRadix ? 1 : kPairs)
    for (size_t k = 1; k <= radix / 2; ++k) {
      Value even = first + sums[0].Scaled(roots[k].re);
      Value odd = differences[0].Scaled(roots[k].im);
      for (size_t j = 1, power = k; j < radix / 2; ++j) {
        power = power + k < radix ? power + k : power + k - radix;
        even = even + sums[j].Scaled(roots[power].re);
        odd = odd + differences[j].Scaled(roots[power].im);
      }
      out(k, even + odd.TimesI());
      out(radix - k, even - odd.TimesI());
    }
  }
}

// V is T or a vector of at most `count` of them.
template <size_t kRadix, typename V, typename T>
[[gnu::always_inline]] inline void RunButterflies(
    size_t any_radix, size_t butterflies, const Complex<T>* __restrict roots,
    const Complex<T>* __restrict twiddles, Planes<T> from, Planes<T> to,
    size_t count) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): V may be T itself.
  constexpr size_t kWidth = sizeof(V) / sizeof(T);
  const size_t radix = kRadix == kAnyOddRadix ? any_radix : kRadix;
  for (size_t p = 0; p < butterflies; ++p, twiddles += radix - 1) {
    for (size_t next = 0; next < count; next += kWidth) {
      // The last vector may repeat some of the one before it.
      const size_t q = std::min(next, count - kWidth);
      const auto in = [&](size_t j) __attribute__((always_inline)) {
        return Load<V>(from + (q + count * (p + butterflies * j)));
      };
      const auto out = [&](size_t k,
                           Complex<V> value) __attribute__((always_inline)) {
        Store(to + (q + count * (radix * p + k)),
              k == 0 || p == 0 ? value : value * twiddles[k - 1]);
      };
      Butterfly<kRadix>(radix, roots, in, out);
    }
  }
}

template <typename T, size_t kBytes>
using Vector [[gnu::vector_size(kBytes)]] = T;

template <size_t kRadix, typename T>
[[gnu::target("avx2")]] void RunWidePass(
    const typename LineTransform<T>::Pass& pass, Planes<T> from, Planes<T> to,
    size_t count) {
  RunButterflies<kRadix, Vector<T, 32>>(pass.radix, pass.butterflies,
                                        pass.roots.data(), pass.twiddles.data(),
                                        from, to, count);
}

template <size_t kRadix, typename T>
void RunPass(const typename LineTransform<T>::Pass& pass, Planes<T> from,
             Planes<T> to, size_t count) {
  if (count * sizeof(T) >= 32 && __builtin_cpu_supports("avx2"))
    return RunWidePass<kRadix>(pass, from, to, count);
  const auto run = count * sizeof(T) >= 16
                       ? RunButterflies<kRadix, Vector<T, 16>, T>
                       : RunButterflies<kRadix, T, T>;
  run(pass.radix, pass.butterflies, pass.roots.data(), pass.twiddles.data(),
      from, to, count);
}

template <typename T>
auto* PassOfRadix(size_t radix) {
  switch (radix) {
    case 2:
      return RunPass<2, T>;
    case 3:
      return RunPass<3, T>;
    case 4:
      return RunPass<4, T>;
    case 5:
      return RunPass<5, T>;
    case 7:
      return RunPass<7, T>;
    case 11:
      return RunPass<11, T>;
    default:
      return RunPass<kAnyOddRadix, T>;
  }
}

// Multiplies element j of each line by factors[j].
template <typename T>
void Multiply(Planes<T> tile, const std::vector<Complex<T>>& factors,
              size_t lanes) {
  for (size_t j = 0; j < factors.size(); ++j) {
    const Complex<T> factor = factors[j];
    for (size_t i = j * lanes; i < (j + 1) * lanes; ++i)
      tile.Set(i, tile.Get(i) * factor);
  }
}

}  // namespace

template <typename T>
size_t LineTransform<T>::CapacityFor(size_t length) {
  return RadicesOf(length) ? length : SmoothLength(2 * length - 1);
}

// The twiddles, and perhaps the filter and the chirp.
template <typename T>
size_t LineTransform<T>::TableSizeFor(size_t length) {
  const size_t capacity = CapacityFor(length);
  return capacity == length ? length : 2 * capacity + length;
}

template <typename T>
LineTransform<T>::LineTransform(size_t length)
    : capacity_(CapacityFor(length)) {
  const Roots roots(capacity_);
  size_t count = 1;
  for (const size_t radix :
       RadicesOf(capacity_).value_or(std::vector<size_t>())) {
    Pass& pass = passes_.emplace_back();
    pass.radix = radix;
    pass.butterflies = capacity_ / count / radix;
    for (size_t k = 0; k < radix; ++k)
      pass.roots.push_back(roots.Power<T>(capacity_ / radix * k));
    pass.twiddles.reserve(pass.butterflies * (radix - 1));
    for (size_t p = 0; p < pass.butterflies; ++p) {
      for (size_t k = 1; k < radix; ++k)
        pass.twiddles.push_back(roots.Power<T>(count * p * k));
    }
    count *= radix;
  }
  if (capacity_ != length) PrepareConvolution(length);
}

// As 2jk = j^2 + k^2 - (k - j)^2, the transform is a product with the chirp
// exp(-pi i j^2 / n), a convolution with its conjugate, and that product again.
template <typename T>
void LineTransform<T>::PrepareConvolution(size_t length) {
  std::vector<T> numbers(4 * capacity_);
  Planes<T> tile = {&numbers[0], &numbers[capacity_]};
  Planes<T> spare = tile + 2 * capacity_;
  const Roots roots(2 * length);
  chirp_.resize(length);
  for (size_t j = 0, square = 0; j < length; ++j) {
    chirp_[j] = roots.Power<T>(square);
    tile.Set(j, chirp_[j].Conjugate());
    if (j != 0) tile.Set(capacity_ - j, chirp_[j].Conjugate());
    square = (square + 2 * j + 1) % (2 * length);
  }
  RunPasses(tile, spare, 1);
  filter_.resize(capacity_);
  for (size_t k = 0; k < capacity_; ++k)
    filter_[k] = tile.Get(k).Scaled(1 / static_cast<T>(capacity_));
}

template <typename T>
void LineTransform<T>::RunPasses(Planes<T>& tile, Planes<T>& spare,
                                 size_t lanes) const {
  size_t count = lanes;
  for (const Pass& pass : passes_) {
    PassOfRadix<T>(pass.radix)(pass, tile, spare, count);
    std::swap(tile, spare);
    count *= pass.radix;
  }
}

template <typename T>
Planes<T> LineTransform<T>::Run(Planes<T> tile, Planes<T> spare,
                                size_t lanes) const {
  if (chirp_.empty()) {
    RunPasses(tile, spare, lanes);
    return tile;
  }
  Multiply(tile, chirp_, lanes);
  for (T* plane : {tile.re, tile.im})
    std::fill(plane + chirp_.size() * lanes, plane + capacity_ * lanes, 0);
  RunPasses(tile, spare, lanes);
  Multiply(tile, filter_, lanes);
  tile = tile.Swapped();
  RunPasses(tile, spare, lanes);
  tile = tile.Swapped();
  Multiply(tile, chirp_, lanes);
  return tile;
}

template class LineTransform<float>;
template class LineTransform<double>;

}  // namespace gpurtc::fft
