#include "backends/cpu/engine/warp_results.h"

#include <algorithm>
#include <array>
#include <bit>

namespace gpurtc::cpu {
namespace {

uint32_t Combine(Operation operation, uint32_t a, uint32_t b) {
  switch (operation) {
    case Operation::kReduceAdd:
      return a + b;
    case Operation::kReduceSignedMin:
      return std::min(static_cast<int32_t>(a), static_cast<int32_t>(b));
    case Operation::kReduceSignedMax:
      return std::max(static_cast<int32_t>(a), static_cast<int32_t>(b));
    case Operation::kReduceUnsignedMin:
      return std::min(a, b);
    case Operation::kReduceUnsignedMax:
      return std::max(a, b);
    case Operation::kReduceAnd:
      return a & b;
    case Operation::kReduceOr:
      return a | b;
    default:
      return a ^ b;
  }
}

// Sorts the lanes into classes of equal values, in a small hash table.
void Match(uint64_t present, const uint64_t* masks, const uint64_t* values,
           uint64_t* results) {
  constexpr int kHashBits = 8;
  constexpr uint8_t kVacant = 0xff;
  std::array<uint8_t, 1 << kHashBits> table;  // The first lane of each class.
  table.fill(kVacant);
  std::array<uint8_t, 64> leaders;
  std::array<uint64_t, 64> classes;  // By leader.
  ForEachLane(present, [&](int lane) {
    uint8_t slot = values[lane] * 0x9e3779b97f4a7c15 >> (64 - kHashBits);
    while (table[slot] != kVacant && values[table[slot]] != values[lane])
      ++slot;
    if (table[slot] == kVacant) classes[table[slot] = lane] = 0;
    classes[leaders[lane] = table[slot]] |= uint64_t{1} << lane;
  });
  ForEachLane(present, [&](int lane) {
    results[lane] = classes[leaders[lane]] & masks[lane];
  });
}

uint64_t ResultFor(Operation operation, uint64_t group,
                   const uint64_t* values) {
  uint64_t result = 0;
  if (operation == Operation::kBallot) {
    ForEachLane(group, [&](int lane) {
      result |= uint64_t{values[lane] != 0} << lane;
    });
  } else if (group != 0) {
    result = values[std::countr_zero(group)];
    ForEachLane(group & (group - 1), [&](int lane) {
      result = Combine(operation, result, values[lane]);
    });
  }
  return result;
}

}  // namespace

void ResolveWarp(Operation operation, uint64_t present, const uint64_t* masks,
                 const uint64_t* values, uint64_t* results) {
  if (operation == Operation::kMatchAny)
    return Match(present, masks, values, results);
  uint64_t group = 0;
  uint64_t result = 0;
  ForEachLane(present, [&](int lane) {
    if (const uint64_t own = masks[lane] & present; own != group)
      result = ResultFor(operation, group = own, values);
    results[lane] = result;
  });
}

}  // namespace gpurtc::cpu
