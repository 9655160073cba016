// The forward complex transform of one length.
#ifndef GPURTC_LIBRARIES_FFT_LINE_TRANSFORM_H_
#define GPURTC_LIBRARIES_FFT_LINE_TRANSFORM_H_

#include <cstddef>
#include <vector>

#include "libraries/fft/complex.h"

namespace gpurtc::fft {

// It works on a tile: `lanes` lines side by side, with element j of line l at
// index j * lanes + l. T is float or double. Thread-safe.
template <typename T>
class LineTransform {
 public:
  struct Pass {
    size_t radix = 0;
    size_t butterflies = 0;
    std::vector<Complex<T>> roots;     // Of the radix.
    std::vector<Complex<T>> twiddles;  // radix - 1 for each butterfly.
  };

  explicit LineTransform(size_t length);

  // What one of that length would have, in complex numbers.
  static size_t CapacityFor(size_t length);
  static size_t TableSizeFor(size_t length);

  // The elements of each line that both of Run's tiles need room for.
  size_t capacity() const { return capacity_; }

  // Overwrites both tiles, and returns the one that holds the result.
  Planes<T> Run(Planes<T> tile, Planes<T> spare, size_t lanes) const;

 private:
  // Exchanges its arguments as needed to leave the result in `tile`.
  void RunPasses(Planes<T>& tile, Planes<T>& spare, size_t lanes) const;
  void PrepareConvolution(size_t length);

  size_t capacity_;
  std::vector<Pass> passes_;
  // Both are empty unless the length has a large prime factor.
  std::vector<Complex<T>> chirp_;
  std::vector<Complex<T>> filter_;
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_LINE_TRANSFORM_H_
