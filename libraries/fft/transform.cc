#include "libraries/fft/transform.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "libraries/fft/axis_transform.h"
#include "support/error.h"

namespace gpurtc::fft {
namespace {

class Bfloat16 {
 public:
  // Rounds to the nearest, and ties to even.
  explicit Bfloat16(float value) {
    const auto bits = std::bit_cast<uint32_t>(value);
    bits_ =
        std::isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  explicit operator float() const {
    return std::bit_cast<float>(uint32_t{bits_} << 16);
  }

 private:
  uint16_t bits_;
};

// A dense array in the host's memory.
template <typename T>
class Scratch {
 public:
  explicit Scratch(const Layout& like)
      : numbers_(std::make_unique_for_overwrite<T[]>(
            like.elements() * like.numbers_per_element())),
        array_{numbers_.get(), Layout::Dense(like.counts, like.is_complex)} {}

  const Array<T>& array() const { return array_; }

 private:
  const std::unique_ptr<T[]> numbers_;
  const Array<T> array_;
};

template <typename From, typename To>
void Copy(const Array<From>& from, const Array<To>& to) {
  const PerAxis& counts = from.layout.counts;
  const int parts = from.layout.numbers_per_element();
  for (int64_t row = 0; row < counts[1] * counts[2] * counts[3]; ++row) {
    const auto start = [&](const PerAxis& strides) {
      const int64_t plane = row / counts[1];
      return parts *
             (row % counts[1] * strides[1] + plane % counts[2] * strides[2] +
              plane / counts[2] * strides[3]);
    };
    const From* source = from.numbers + start(from.layout.strides);
    To* target = to.numbers + start(to.layout.strides);
    for (int64_t j = 0; j < counts[0]; ++j) {
      for (int part = 0; part < parts; ++part) {
        target[parts * j * to.layout.strides[0] + part] =
            static_cast<To>(source[parts * j * from.layout.strides[0] + part]);
      }
    }
  }
}

// Whether writing a row of the output could destroy another row of the input.
template <typename T>
bool RowsCollide(const Array<T>& input, const Array<T>& output) {
  const Layout &in = input.layout, &out = output.layout;
  const auto end = [](const Array<T>& array) {
    int64_t elements = 1;
    for (size_t axis = 0; axis <= kBatchAxis; ++axis)
      elements += (array.layout.counts[axis] - 1) * array.layout.strides[axis];
    return array.numbers + elements * array.layout.numbers_per_element();
  };
  if (input.numbers >= end(output) || output.numbers >= end(input))
    return false;
  if (input.numbers != output.numbers || in.strides[0] != out.strides[0] ||
      (in.is_complex != out.is_complex && in.strides[0] != 1))
    return true;
  // Complex rows that are too close for their length reach into the next.
  const int64_t row = (in.is_complex ? in : out).counts[0];
  for (size_t axis = 1; axis <= kBatchAxis; ++axis) {
    const int64_t stride = in.strides[axis] * in.numbers_per_element();
    if (in.counts[axis] > 1 &&
        (stride != out.strides[axis] * out.numbers_per_element() ||
         (in.is_complex != out.is_complex && stride < 2 * row)))
      return true;
  }
  return false;
}

// Device memory holds numbers of type Stored, and the arithmetic is in T.
template <typename Stored, typename T>
class TypedTransform final : public Transform {
 public:
  explicit TypedTransform(const Shape& shape) : Transform(shape) {}

  uint64_t HostBytes() const override {
    uint64_t tables = 0, tiles = 0;
    const Layout input = shape().Dense(Side::kInput);
    for (int axis = 0; axis < kBatchAxis; ++axis) {
      const auto needs =
          AxisTransform<T>::NeedsOf(KindOf(axis), shape().lengths[axis]);
      const uint64_t other_lines = input.elements() / input.counts[axis] - 1;
      const uint64_t other_threads =
          std::min(other_lines, kMostBytesForOtherThreads / needs.tiles);
      tables += needs.tables;
      tiles = std::max(tiles, (1 + other_threads) * needs.tiles);
    }
    return tables + tiles;
  }

  void Run(Executor& executor, const DeviceArray& input,
           const DeviceArray& output, Direction direction) const override {
    const Array<Stored> in = {static_cast<Stored*>(input.address),
                              input.layout};
    const Array<Stored> out = {static_cast<Stored*>(output.address),
                               output.layout};
    if constexpr (std::is_same_v<Stored, T>) {
      if (!RowsCollide(in, out)) return RunAxes(executor, in, out, direction);
    }
    const Scratch<T> copy(in.layout);
    Copy(in, copy.array());
    if constexpr (std::is_same_v<Stored, T>) {
      RunAxes(executor, copy.array(), out, direction);
    } else {
      const Scratch<T> result(out.layout);
      RunAxes(executor, copy.array(), result.array(), direction);
      Copy(result.array(), out);
    }
  }

 private:
  Kind KindOf(int axis) const {
    return axis == 0 ? shape().kind : Kind::kComplex;
  }

  // The innermost axis is the real one, so it comes next to the real array.
  void MakeAxes() const {
    std::vector<AxisTransform<T>> axes;
    for (int i = 0; i < kBatchAxis; ++i) {
      const int axis = shape().kind == Kind::kComplexToReal ? 2 - i : i;
      const int64_t length = shape().lengths[axis];
      if (axis == 0 || length > 1)
        axes.emplace_back(KindOf(axis), axis, length);
    }
    axes_ = std::move(axes);
  }

  void RunAxes(Executor& executor, const Array<T>& in, const Array<T>& out,
               Direction direction) const {
    std::call_once(axes_once_, [&] { MakeAxes(); });
    // A real output has no room for the complex steps before the last.
    std::optional<Scratch<T>> scratch;
    if (!out.layout.is_complex && axes_.size() > 1) scratch.emplace(in.layout);
    const Array<T>& between = scratch ? scratch->array() : out;
    for (size_t i = 0; i < axes_.size(); ++i) {
      const bool is_last = i + 1 == axes_.size();
      axes_[i].Run(executor, i == 0 ? in : between, is_last ? out : between,
                   direction, is_last ? static_cast<T>(shape().scale) : 1);
    }
  }

  // Unlike abseil's, this lets a later call try again after std::bad_alloc.
  mutable std::once_flag axes_once_;
  mutable std::vector<AxisTransform<T>> axes_;
};

class TransformRoutine final : public Routine {
 public:
  TransformRoutine(const char* name, std::shared_ptr<const Transform> transform,
                   const DeviceArray& input, const DeviceArray& output,
                   Direction direction)
      : Routine(name),
        transform_(std::move(transform)),
        input_(input),
        output_(output),
        direction_(direction) {}

  absl::Status Run(Executor& executor) const override {
    const auto map = [&](Side side, const DeviceArray& array) {
      return executor.Map(
          transform_->shape().OperandOf(side, array.layout, array.address));
    };
    ASSIGN_OR_RETURN(void* const input, map(Side::kInput, input_));
    ASSIGN_OR_RETURN(void* const output, map(Side::kOutput, output_));
    transform_->Run(executor, {input, input_.layout}, {output, output_.layout},
                    direction_);
    return absl::OkStatus();
  }

 private:
  const std::shared_ptr<const Transform> transform_;
  const DeviceArray input_;
  const DeviceArray output_;
  const Direction direction_;
};

}  // namespace

std::shared_ptr<const Transform> Transform::Create(const Shape& shape) {
  switch (shape.precision) {
    case Precision::kHalf:
      return std::make_shared<TypedTransform<_Float16, float>>(shape);
    case Precision::kBfloat16:
      return std::make_shared<TypedTransform<Bfloat16, float>>(shape);
    case Precision::kSingle:
      return std::make_shared<TypedTransform<float, float>>(shape);
    case Precision::kDouble:
      return std::make_shared<TypedTransform<double, double>>(shape);
  }
  __builtin_unreachable();
}

std::shared_ptr<const Routine> Transform::Bind(const char* name,
                                               const DeviceArray& input,
                                               const DeviceArray& output,
                                               Direction direction) const {
  return std::make_shared<TransformRoutine>(name, shared_from_this(), input,
                                            output, direction);
}

}  // namespace gpurtc::fft
