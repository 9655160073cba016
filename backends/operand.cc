#include "backends/operand.h"

#include <algorithm>
#include <utility>

namespace gpurtc {
namespace {

// The elements that run `i` of the first axis has, as [begin, end).
std::pair<int64_t, int64_t> PartOfRun(const Operand& operand, int64_t i) {
  if (!operand.band) return {0, operand.length};
  const int64_t shift = i * operand.band->slope;
  return {std::max<int64_t>(0, operand.band->begin + shift),
          std::min(operand.length, operand.band->end + shift)};
}

bool IsEmpty(const Operand& operand) {
  return operand.length <= 0 ||
         std::ranges::any_of(operand.axes, [](const Operand::Axis& axis) {
           return axis.count <= 0;
         });
}

}  // namespace

std::optional<AddressRange> ExtentOf(const Operand& operand) {
  if (IsEmpty(operand)) return AddressRange();
  // A band's first and last runs may be shorter than the others, or empty.
  int64_t first = 0;
  int64_t last = operand.axes[0].count - 1;
  if (operand.band && operand.band->slope != 0) {
    const auto [begin, end, slope] = *operand.band;
    first = std::max(first, slope > 0 ? 1 - end : begin - operand.length + 1);
    last = std::min(last, slope > 0 ? operand.length - 1 - begin : end - 1);
    if (first > last) return AddressRange();
  }
  const __int128 pitch = operand.axes[0].stride;
  const auto [first_begin, first_end] = PartOfRun(operand, first);
  const auto [last_begin, last_end] = PartOfRun(operand, last);
  __int128 low =
      std::min(first * pitch + first_begin, last * pitch + last_begin);
  __int128 high = std::max(first * pitch + first_end, last * pitch + last_end);
  constexpr __int128 kLimit = INT64_MAX;
  for (size_t axis = 1; axis < operand.axes.size(); ++axis) {
    if (high - low > kLimit) return std::nullopt;
    const auto [count, stride] = operand.axes[axis];
    (stride < 0 ? low : high) += __int128{count - 1} * stride;
  }
  if (low < -kLimit || high > kLimit) return std::nullopt;
  const __int128 base = reinterpret_cast<uintptr_t>(operand.address);
  low = base + low * SizeOf(operand.type);
  high = base + high * SizeOf(operand.type);
  if (low < 0 || high > kLimit) return std::nullopt;
  return AddressRange{static_cast<uintptr_t>(low),
                      static_cast<uintptr_t>(high)};
}

void ForEachRun(const Operand& operand,
                absl::FunctionRef<void(AddressRange)> visit) {
  if (IsEmpty(operand)) return;
  const auto& axes = operand.axes;
  const auto address = [&](int64_t element) {
    return reinterpret_cast<uintptr_t>(operand.address) +
           element * SizeOf(operand.type);
  };
  AddressRange joined;
  const auto visit_plane = [&](int64_t start) {
    for (int64_t i = 0; i < axes[0].count; ++i, start += axes[0].stride) {
      const auto [begin, end] = PartOfRun(operand, i);
      if (begin >= end) continue;
      if (address(start + begin) != joined.end) {
        if (!joined.empty()) visit(joined);
        joined.begin = address(start + begin);
      }
      joined.end = address(start + end);
    }
  };
  // An axis with no stride only repeats the same elements.
  const auto count = [&](size_t axis) {
    return axes[axis].stride == 0 ? 1 : axes[axis].count;
  };
  for (int64_t l = 0; l < count(3); ++l) {
    for (int64_t k = 0; k < count(2); ++k) {
      for (int64_t j = 0; j < count(1); ++j) {
        visit_plane(l * axes[3].stride + k * axes[2].stride +
                    j * axes[1].stride);
      }
    }
  }
  if (!joined.empty()) visit(joined);
}

}  // namespace gpurtc
