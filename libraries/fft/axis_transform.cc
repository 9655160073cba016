// Each thread takes a few lines at a time, gathers them into a tile, transforms
// that, and scatters the result. Layouts and real data are dealt with on the
// way in and out.
#include "libraries/fft/axis_transform.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>

namespace gpurtc::fft {
namespace {

constexpr size_t kCacheLine = 64;
constexpr size_t kMostLanes = kCacheLine / sizeof(float);
// A thread's two tiles. Columns get more, since they share cache lines.
constexpr size_t kBytesForRows = 128 << 10;
constexpr size_t kBytesForColumns = 4 << 20;
// Fewer would not repay waking a thread.
constexpr size_t kLeastElementsPerThread = 8192;

bool IsPacked(Kind kind, size_t length) {
  return kind != Kind::kComplex && length % 2 == 0;
}

}  // namespace

// Consecutive lines of an array.
template <typename T>
struct AxisTransform<T>::Lines {
  Lines(const Array<T>& array, int axis, size_t first, size_t lanes)
      : lanes(lanes),
        step(array.layout.strides[axis] * array.layout.numbers_per_element()),
        are_rows(array.layout.strides[axis] == 1) {
    PerAxis counts = array.layout.counts, index{};
    counts[axis] = 1;
    for (size_t a = 0; a < index.size() && first != 0; ++a) {
      index[a] = static_cast<int64_t>(first % counts[a]);
      first /= counts[a];
    }
    for (size_t lane = 0; lane < lanes; ++lane) {
      int64_t offset = 0;
      for (size_t a = 0; a < index.size(); ++a)
        offset += index[a] * array.layout.strides[a];
      starts[lane] =
          array.numbers + offset * array.layout.numbers_per_element();
      for (size_t a = 0; a < index.size() && ++index[a] == counts[a]; ++a)
        index[a] = 0;
    }
  }

  // Visits elements [begin, end) of each line, in an order that suits the
  // cache.
  template <typename Visit>
  [[gnu::always_inline]] void ForEach(size_t begin, size_t end,
                                      Visit visit) const {
    if (are_rows || lanes == 1) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        for (size_t j = begin; j < end; ++j) visit(j, lane);
      }
    } else {
      for (size_t j = begin; j < end; ++j) {
        for (size_t lane = 0; lane < lanes; ++lane) visit(j, lane);
      }
    }
  }

  T& Real(size_t j, size_t lane) const { return starts[lane][j * step]; }
  Planes<T> At(size_t j, size_t lane) const {
    return {&Real(j, lane), &Real(j, lane) + 1};
  }
  Complex<T> Get(size_t j, size_t lane) const { return At(j, lane).Get(0); }
  void Set(size_t j, size_t lane, Complex<T> value) const {
    At(j, lane).Set(0, value);
  }

  const size_t lanes;
  const size_t step;
  const bool are_rows;
  std::array<T*, kMostLanes> starts;
};

template <typename T>
AxisTransform<T>::AxisTransform(Kind kind, int axis, size_t length)
    : kind_(kind),
      axis_(axis),
      length_(length),
      is_packed_(IsPacked(kind, length)),
      line_(is_packed_ ? length / 2 : length) {
  if (!is_packed_) return;
  const Roots roots(length);
  for (size_t k = 0; k <= length / 4; ++k)
    packing_twiddles_.push_back(roots.Power<T>(k));
}

template <typename T>
auto AxisTransform<T>::NeedsOf(Kind kind, size_t length) -> Needs {
  const size_t line = IsPacked(kind, length) ? length / 2 : length;
  const size_t packing = IsPacked(kind, length) ? length / 4 : 0;
  return {sizeof(Complex<T>) * (LineTransform<T>::TableSizeFor(line) + packing),
          sizeof(Complex<T>) * 2 * LineTransform<T>::CapacityFor(line)};
}

template <typename T>
void AxisTransform<T>::Gather(const Lines& from, Planes<T> tile) const {
  const size_t half = length_ / 2, lanes = from.lanes;
  const auto set = [&](size_t j, size_t lane, Complex<T> value) {
    tile.Set(j * lanes + lane, value);
  };
  if (kind_ == Kind::kComplex) {
    from.ForEach(0, length_,
                 [&](size_t j, size_t l) { set(j, l, from.Get(j, l)); });
  } else if (kind_ == Kind::kRealToComplex && is_packed_) {
    from.ForEach(0, half, [&](size_t j, size_t l) {
      set(j, l, {from.Real(2 * j, l), from.Real(2 * j + 1, l)});
    });
  } else if (kind_ == Kind::kRealToComplex) {
    from.ForEach(0, length_,
                 [&](size_t j, size_t l) { set(j, l, {from.Real(j, l), 0}); });
  } else if (is_packed_) {
    // A real line's spectrum is real at both ends, whatever the input says.
    for (size_t l = 0; l < lanes; ++l) {
      const T first = from.Real(0, l), last = from.Real(half, l);
      set(0, l, {first + last, first - last});
    }
    from.ForEach(1, half / 2 + 1, [&](size_t k, size_t l) {
      const Complex<T> a = from.Get(k, l),
                       b = from.Get(half - k, l).Conjugate();
      const Complex<T> odd =
          ((a - b) * packing_twiddles_[k].Conjugate()).TimesI();
      set(k, l, (a + b) + odd);
      set(half - k, l, ((a + b) - odd).Conjugate());
    });
  } else {
    for (size_t l = 0; l < lanes; ++l) set(0, l, {from.Real(0, l), 0});
    from.ForEach(1, half + 1, [&](size_t k, size_t l) {
      const Complex<T> value = from.Get(k, l);
      set(k, l, value);
      set(length_ - k, l, value.Conjugate());
    });
  }
}

template <typename T>
void AxisTransform<T>::Scatter(Planes<T> tile, const Lines& to, T scale) const {
  const size_t half = length_ / 2, lanes = to.lanes;
  const auto get = [&](size_t j, size_t lane) {
    return tile.Get(j * lanes + lane).Scaled(scale);
  };
  if (kind_ == Kind::kComplex) {
    to.ForEach(0, length_,
               [&](size_t k, size_t l) { to.Set(k, l, get(k, l)); });
  } else if (kind_ == Kind::kComplexToReal && is_packed_) {
    to.ForEach(0, half, [&](size_t j, size_t l) {
      const Complex<T> pair = get(j, l);
      to.Real(2 * j, l) = pair.re;
      to.Real(2 * j + 1, l) = pair.im;
    });
  } else if (kind_ == Kind::kComplexToReal) {
    to.ForEach(0, length_,
               [&](size_t j, size_t l) { to.Real(j, l) = get(j, l).re; });
  } else if (is_packed_) {
    // The tile has the even elements' spectrum plus i times the odd ones'.
    for (size_t l = 0; l < lanes; ++l) {
      const auto [even, odd] = get(0, l);
      to.Set(0, l, {even + odd, 0});
      to.Set(half, l, {even - odd, 0});
    }
    to.ForEach(1, half / 2 + 1, [&](size_t k, size_t l) {
      const Complex<T> a = get(k, l).Scaled(T{0.5});
      const Complex<T> b = get(half - k, l).Scaled(T{0.5}).Conjugate();
      const Complex<T> odd = (b - a).TimesI() * packing_twiddles_[k];
      to.Set(k, l, (a + b) + odd);
      to.Set(half - k, l, (a + b).Conjugate() - odd.Conjugate());
    });
  } else {
    for (size_t l = 0; l < lanes; ++l) to.Set(0, l, {get(0, l).re, 0});
    to.ForEach(1, half + 1,
               [&](size_t k, size_t l) { to.Set(k, l, get(k, l)); });
  }
}

template <typename T>
void AxisTransform<T>::Run(Executor& executor, const Array<T>& from,
                           const Array<T>& to, Direction direction,
                           T scale) const {
  const size_t lines = from.layout.elements() / from.layout.counts[axis_];
  const bool are_rows =
      from.layout.strides[axis_] == 1 && to.layout.strides[axis_] == 1;
  const size_t fitting = (are_rows ? kBytesForRows : kBytesForColumns) /
                         (4 * sizeof(T) * line_.capacity());
  const size_t lanes = std::min({std::bit_floor(std::max<size_t>(fitting, 1)),
                                 kCacheLine / sizeof(T), lines});
  const size_t threads = std::min<size_t>(
      {static_cast<size_t>(executor.threads()),
       1 + kMostBytesForOtherThreads /
               (4 * sizeof(T) * line_.capacity() * lanes),
       (lines + lanes - 1) / lanes,
       std::max<size_t>(lines * length_ / kLeastElementsPerThread, 1)});
  // The padding keeps planes of a power of two's size in different cache sets.
  const size_t plane = line_.capacity() * lanes + 5 * kCacheLine / sizeof(T);
  const auto numbers = std::make_unique_for_overwrite<T[]>(4 * plane * threads);

  std::atomic<size_t> next = 0;
  const auto oriented = [&](Planes<T> tile) {
    return direction == Direction::kInverse ? tile.Swapped() : tile;
  };
  executor.ForEach(threads, [&](uint64_t thread, uint64_t /*last*/) {
    T* const own = &numbers[4 * plane * thread];
    const Planes<T> tile = {own, own + plane};
    for (size_t first; (first = next.fetch_add(lanes)) < lines;) {
      const size_t count = std::min(lanes, lines - first);
      Gather(Lines(from, axis_, first, count), tile);
      const Planes<T> result =
          oriented(line_.Run(oriented(tile), tile + 2 * plane, count));
      Scatter(result, Lines(to, axis_, first, count), scale);
    }
  });
}

template class AxisTransform<float>;
template class AxisTransform<double>;

}  // namespace gpurtc::fft
