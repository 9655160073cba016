#include "libraries/fft/request.h"

#include <algorithm>
#include <bit>

#include "support/error.h"

namespace gpurtc::fft {
namespace {

// Far more elements than any memory has, and far fewer than overflow.
constexpr int64_t kMostElements = int64_t{1} << 54;
// From this length on, cuFFT needs a work area for every type of transform. It
// needs one for some shorter lengths too, by no documented rule.
constexpr int64_t kShortestWithWork = 32768;

absl::StatusOr<int64_t> Product(int64_t a, int64_t b) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > kMostElements) {
    return MakeError(ErrorKind::kInvalidSize,
                     "%d times %d elements do not fit in any memory.", a, b);
  }
  return product;
}

absl::StatusOr<PerAxis> StridesOf(const Request::Embedding& side,
                                  const Dimensions& sizes, int rank,
                                  const PerAxis& lengths, const Rules& rules) {
  const int64_t least = rules.takes_zero_strides ? 0 : 1;
  if (side.stride < least || side.distance < least) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The stride %d or the distance %d is less than %d.",
                     side.stride, side.distance, least);
  }
  PerAxis strides = {side.stride, 0, 0, side.distance};
  // The outermost size has no effect.
  for (int axis = 1; axis < rank; ++axis) {
    const int64_t size = sizes[rank - axis];
    if (size < 0) {
      return MakeError(ErrorKind::kInvalidSize,
                       "The embedding size %d is negative.", size);
    }
    ASSIGN_OR_RETURN(strides[axis], Product(strides[axis - 1], size));
  }
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    if (lengths[axis] == 1 && axis != 0) strides[axis] = 0;
    RETURN_IF_ERROR(Product(strides[axis], lengths[axis]).status());
  }
  return strides;
}

}  // namespace

absl::StatusOr<Shape> ShapeOf(const Request& request, const Rules& rules) {
  Shape shape;
  shape.precision = request.precision;
  shape.kind = request.kind;
  std::reverse_copy(request.lengths.begin(),
                    request.lengths.begin() + request.rank,
                    shape.lengths.begin());
  shape.lengths[kBatchAxis] = request.batch;
  int64_t elements = 1;
  for (const int64_t length : shape.lengths) {
    if (length < 1) {
      return MakeError(ErrorKind::kInvalidSize,
                       "A length or the batch is %d, which is not positive.",
                       length);
    }
    ASSIGN_OR_RETURN(elements, Product(elements, length));
  }

  const auto& [input, output] = request.sides;
  if (input.sizes && output.sizes) {
    auto& [in, out] = shape.strides.emplace();
    ASSIGN_OR_RETURN(
        in, StridesOf(input, *input.sizes, request.rank, shape.lengths, rules));
    ASSIGN_OR_RETURN(out, StridesOf(output, *output.sizes, request.rank,
                                    shape.lengths, rules));
  } else if (input.sizes || output.sizes) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only one of inembed and onembed is null.");
  }

  if (SizeOf(shape.NumberType()) == 2 && !rules.takes_any_half_length &&
      !std::has_single_bit<uint64_t>(elements / request.batch)) {
    return MakeError(ErrorKind::kNotSupported,
                     "The lengths of a 16-bit transform must be powers of 2.");
  }
  return shape;
}

uint64_t WorkSize(const Shape& shape, const Rules& rules) {
  const int64_t longest =
      std::max({shape.lengths[0], shape.lengths[1], shape.lengths[2]});
  if (!rules.needs_work_area || longest < kShortestWithWork) return 0;
  return shape.BytesOf(shape.Dense(Side::kInput));
}

}  // namespace gpurtc::fft
