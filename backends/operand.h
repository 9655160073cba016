// An array in device memory that a library's routine reads or writes.
#ifndef GPURTC_BACKENDS_OPERAND_H_
#define GPURTC_BACKENDS_OPERAND_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"

namespace gpurtc {

enum class ElementType : uint8_t {
  kInt8,
  kInt32,
  kInt64,
  kAddress,
  kHalf,
  kBfloat16,
  kFloat,
  kDouble,
  kComplexFloat,
  kComplexDouble,
  // The 8-bit floats, and their variants on AMD's gfx942.
  kE4M3,
  kE5M2,
  kE4M3Fnuz,
  kE5M2Fnuz,
};

constexpr size_t SizeOf(ElementType type) {
  switch (type) {
    case ElementType::kInt8:
    case ElementType::kE4M3:
    case ElementType::kE5M2:
    case ElementType::kE4M3Fnuz:
    case ElementType::kE5M2Fnuz:
      return 1;
    case ElementType::kHalf:
    case ElementType::kBfloat16:
      return 2;
    case ElementType::kInt32:
    case ElementType::kFloat:
      return 4;
    case ElementType::kInt64:
    case ElementType::kAddress:
    case ElementType::kDouble:
    case ElementType::kComplexFloat:
      return 8;
    case ElementType::kComplexDouble:
      return 16;
  }
  __builtin_unreachable();
}

// A run of `length` adjacent elements, repeated along up to four axes. A matrix
// is a column that is repeated along one. All numbers count elements.
struct Operand {
  enum Access : uint8_t { kRead = 1, kWrite = 2, kUpdate = kRead | kWrite };

  struct Axis {
    int64_t count = 1;
    int64_t stride = 0;  // It may be negative.
  };

  // For a triangle or a band. Run `i` of the first axis has only those of its
  // elements that lie in [begin + i * slope, end + i * slope).
  struct Band {
    int64_t begin = 0;
    int64_t end = 0;
    int slope = 0;  // -1, 0 or 1.
    // For a packed triangle: that axis's stride changes by this after each run,
    // and never becomes negative.
    int growth = 0;
  };

  bool reads() const { return (access & kRead) != 0; }
  bool writes() const { return (access & kWrite) != 0; }

  const char* name = "";  // As the vendors' manuals call it. It is never freed.
  const void* address = nullptr;
  Access access = kRead;
  ElementType type = ElementType::kInt8;
  int64_t length = 1;
  std::array<Axis, 4> axes{};
  std::optional<Band> band{};
};

struct AddressRange {
  uintptr_t begin = 0;
  uintptr_t end = 0;

  bool empty() const { return begin == end; }
  size_t size() const { return end - begin; }
  bool Holds(AddressRange other) const {
    return begin <= other.begin && other.end <= end;
  }
  bool operator==(const AddressRange&) const = default;
};

// The least range that holds all its elements. Null if that would leave the
// address space.
std::optional<AddressRange> ExtentOf(const Operand& operand);

// Visits the elements of an operand that has an extent, with adjacent runs
// joined. If its axes overlap, an element may come more than once.
void ForEachRun(const Operand& operand,
                absl::FunctionRef<void(AddressRange)> visit);
// The same, until `test` holds for a run, which it returns.
std::optional<AddressRange> FindRun(const Operand& operand,
                                    absl::FunctionRef<bool(AddressRange)> test);

// Whether an element comes twice, in one of these operands or in two. Each has
// an extent.
bool HasRepeats(std::span<const Operand> operands);

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_OPERAND_H_
