#include "backends/operand.h"

#include <algorithm>
#include <span>
#include <vector>

namespace gpurtc {
namespace {

// Holds any product of two of an operand's numbers.
using Wide = __int128;

// The indexes from `begin` to before `end`.
struct Indexes {
  bool empty() const { return begin >= end; }

  int64_t begin = 0;
  int64_t end = 0;
};

Indexes Clip(Wide begin, Wide end, int64_t count) {
  return {static_cast<int64_t>(std::clamp<Wide>(begin, 0, count)),
          static_cast<int64_t>(std::clamp<Wide>(end, 0, count))};
}

// The elements that run `i` of the first axis has.
Indexes PartOfRun(const Operand& operand, int64_t i) {
  if (!operand.band) return {0, operand.length};
  const Wide shift = Wide{i} * operand.band->slope;
  return Clip(operand.band->begin + shift, operand.band->end + shift,
              operand.length);
}

// Where run `i` of the first axis starts, whatever part of it there is.
Wide StartOfRun(const Operand& operand, int64_t i) {
  const int growth = operand.band ? operand.band->growth : 0;
  return Wide{i} * operand.axes[0].stride + growth * (Wide{i} * (i - 1) >> 1);
}

// The runs of the first axis that have any element.
Indexes FilledRuns(const Operand& operand) {
  const auto is_empty = [](const Operand::Axis& axis) {
    return axis.count <= 0;
  };
  if (operand.length <= 0 || std::ranges::any_of(operand.axes, is_empty))
    return {};
  const int64_t count = operand.axes[0].count;
  if (!operand.band) return {0, count};
  const Wide begin = operand.band->begin;
  const Wide end = operand.band->end;
  if (begin >= end) return {};
  if (operand.band->slope > 0)
    return Clip(1 - end, operand.length - begin, count);
  if (operand.band->slope < 0)
    return Clip(begin - operand.length + 1, end, count);
  return {0, PartOfRun(operand, 0).empty() ? 0 : count};
}

// Describes the same elements in as few runs as it easily can, in rising order.
// A band's axis stays as it is.
Operand Simplify(Operand operand) {
  const std::span axes = std::span(operand.axes).subspan(operand.band ? 1 : 0);
  auto address = reinterpret_cast<uintptr_t>(operand.address);
  for (auto& [count, stride] : axes) {
    if (count == 1 || stride == 0) {
      count = 1;
      stride = 0;
    } else if (stride < 0) {
      stride = -stride;
      address -= (count - 1) * stride * SizeOf(operand.type);
    }
  }
  operand.address = reinterpret_cast<const void*>(address);
  std::ranges::sort(axes, {}, &Operand::Axis::stride);
  for (Operand::Axis& axis : axes) {
    if (operand.band || axis.stride > operand.length) break;
    operand.length += (axis.count - 1) * axis.stride;
    axis = {};
  }
  return operand;
}

// Counts an element each time that it comes. A double is exact for any size
// that memory can have, and does not overflow.
double BytesWithRepeats(const Operand& operand) {
  const Indexes runs = FilledRuns(operand);
  if (runs.empty()) return 0;
  double elements = 0;
  if (operand.band) {
    for (int64_t i = runs.begin; i < runs.end; ++i) {
      const auto [begin, end] = PartOfRun(operand, i);
      elements += static_cast<double>(end - begin);
    }
  } else {
    elements =
        static_cast<double>(operand.length) * static_cast<double>(runs.end);
  }
  for (const Operand::Axis& axis : std::span(operand.axes).subspan(1))
    elements *= static_cast<double>(axis.count);
  return elements * static_cast<double>(SizeOf(operand.type));
}

// The size of the union of ranges that come in the order of their starts.
struct Coverage {
  void Add(AddressRange run) {
    if (run.end > end) bytes += run.end - std::max(run.begin, end);
    end = std::max(end, run.end);
  }

  uint64_t bytes = 0;
  uintptr_t end = 0;
};

}  // namespace

std::optional<AddressRange> ExtentOf(const Operand& operand) {
  const Indexes runs = FilledRuns(operand);
  if (runs.empty()) return AddressRange();
  // A band's edges move by at most one element for each run, so the extremes
  // are in its first and last.
  const Wide first = StartOfRun(operand, runs.begin);
  const Wide last = StartOfRun(operand, runs.end - 1);
  const Indexes in_first = PartOfRun(operand, runs.begin);
  const Indexes in_last = PartOfRun(operand, runs.end - 1);
  Wide low = std::min(first + in_first.begin, last + in_last.begin);
  Wide high = std::max(first + in_first.end, last + in_last.end);
  constexpr Wide kLimit = INT64_MAX;
  const auto fits = [&] { return low >= -kLimit && high <= kLimit; };
  for (const auto& [count, stride] : std::span(operand.axes).subspan(1)) {
    if (!fits()) return std::nullopt;
    (stride < 0 ? low : high) += Wide{count - 1} * stride;
  }
  if (!fits()) return std::nullopt;
  const Wide base = reinterpret_cast<uintptr_t>(operand.address);
  low = base + low * SizeOf(operand.type);
  high = base + high * SizeOf(operand.type);
  if (low < 0 || high > kLimit) return std::nullopt;
  return AddressRange{static_cast<uintptr_t>(low),
                      static_cast<uintptr_t>(high)};
}

std::optional<AddressRange> FindRun(
    const Operand& operand, absl::FunctionRef<bool(AddressRange)> test) {
  if (FilledRuns(operand).empty()) return std::nullopt;
  const Operand simple = Simplify(operand);
  const Indexes runs = FilledRuns(simple);
  const auto& axes = simple.axes;
  const size_t size = SizeOf(simple.type);
  AddressRange joined;
  const auto search_plane = [&](uint64_t plane) {
    for (int64_t i = runs.begin; i < runs.end; ++i) {
      const uintptr_t start =
          reinterpret_cast<uintptr_t>(simple.address) +
          (plane + static_cast<uint64_t>(StartOfRun(simple, i))) * size;
      const auto [begin, end] = PartOfRun(simple, i);
      if (start + begin * size != joined.end) {
        if (!joined.empty() && test(joined)) return true;
        joined.begin = start + begin * size;
      }
      joined.end = start + end * size;
    }
    return false;
  };
  for (int64_t l = 0; l < axes[3].count; ++l) {
    for (int64_t k = 0; k < axes[2].count; ++k) {
      for (int64_t j = 0; j < axes[1].count; ++j) {
        if (search_plane(l * axes[3].stride + k * axes[2].stride +
                         j * axes[1].stride))
          return joined;
      }
    }
  }
  return test(joined) ? std::optional(joined) : std::nullopt;
}

void ForEachRun(const Operand& operand,
                absl::FunctionRef<void(AddressRange)> visit) {
  FindRun(operand, [&](AddressRange run) {
    visit(run);
    return false;
  });
}

bool HasRepeats(std::span<const Operand> operands) {
  double total = 0;
  Coverage coverage;
  for (const Operand& operand : operands) {
    total += BytesWithRepeats(operand);
    ForEachRun(operand, [&](AddressRange run) { coverage.Add(run); });
  }
  // Runs out of order make that too small, so only then must they be kept.
  if (static_cast<double>(coverage.bytes) == total) return false;
  std::vector<AddressRange> runs;
  for (const Operand& operand : operands)
    ForEachRun(operand, [&](AddressRange run) { runs.push_back(run); });
  std::ranges::sort(runs, {}, &AddressRange::begin);
  coverage = {};
  for (const AddressRange run : runs) coverage.Add(run);
  return static_cast<double>(coverage.bytes) < total;
}

}  // namespace gpurtc
