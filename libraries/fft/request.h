// A transform as a program describes it, and the vendors' rules for that.
#ifndef GPURTC_LIBRARIES_FFT_REQUEST_H_
#define GPURTC_LIBRARIES_FFT_REQUEST_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "libraries/fft/shape.h"

namespace gpurtc::fft {

// Where the vendors differ. mappings/apis/unified/fft.yaml explains each.
struct Rules {
  bool takes_calls_in_any_order = false;
  bool takes_zero_strides = false;
  bool takes_any_half_length = false;
  bool aligns_reals_as_complex = false;
  bool checks_real_direction = false;
  bool needs_work_area = false;
};

// A number for each of up to three dimensions, from the outermost inwards.
using Dimensions = std::array<int64_t, 3>;

struct Request {
  struct Embedding {
    std::optional<Dimensions> sizes;  // Without them, the rest is ignored.
    int64_t stride = 1;
    int64_t distance = 0;
  };

  Precision precision = Precision::kSingle;
  Kind kind = Kind::kComplex;
  int rank = 1;  // From 1 to 3.
  Dimensions lengths{};
  int64_t batch = 1;
  std::array<Embedding, 2> sides;  // The input's and the output's.
};

// No offset in the shape's layouts overflows.
absl::StatusOr<Shape> ShapeOf(const Request& request, const Rules& rules);

// The bytes that a program is asked to provide. They are never touched.
uint64_t WorkSize(const Shape& shape, const Rules& rules);

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_REQUEST_H_
