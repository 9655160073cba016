// Transforms every line of an array along one axis.
#ifndef GPURTC_LIBRARIES_FFT_AXIS_TRANSFORM_H_
#define GPURTC_LIBRARIES_FFT_AXIS_TRANSFORM_H_

#include <cstddef>
#include <vector>

#include "backends/routine.h"
#include "libraries/fft/line_transform.h"
#include "libraries/fft/shape.h"

namespace gpurtc::fft {

// Numbers that this process can reach. A complex element is two of them.
template <typename T>
struct Array {
  T* numbers = nullptr;
  Layout layout;
};

// Very long lines get fewer threads, so that the tiles of all but the first fit
// in this.
inline constexpr size_t kMostBytesForOtherThreads = size_t{1} << 30;

// T is float or double. Thread-safe.
template <typename T>
class AxisTransform {
 public:
  AxisTransform(Kind kind, int axis, size_t length);

  // About how many bytes of host memory one takes: for its tables, and for each
  // thread's tiles if its lines are long.
  struct Needs {
    uint64_t tables;
    uint64_t tiles;
  };
  static Needs NeedsOf(Kind kind, size_t length);

  // A line of `to` may overlap the same line of `from`, and no other.
  void Run(Executor& executor, const Array<T>& from, const Array<T>& to,
           Direction direction, T scale) const;

 private:
  struct Lines;

  void Gather(const Lines& from, Planes<T> tile) const;
  void Scatter(Planes<T> tile, const Lines& to, T scale) const;

  const Kind kind_;
  const int axis_;
  const size_t length_;
  // A real line of even length is transformed as a complex one of half that.
  const bool is_packed_;
  const LineTransform<T> line_;
  std::vector<Complex<T>> packing_twiddles_;
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_AXIS_TRANSFORM_H_
