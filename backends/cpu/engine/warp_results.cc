#include "backends/cpu/engine/warp_results.h"

#include <algorithm>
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

uint64_t ResultFor(Operation operation, uint64_t group, const uint64_t* values,
                   uint64_t own) {
  uint64_t result = 0;
  if (operation == Operation::kBallot || operation == Operation::kMatchAny) {
    ForEachLane(group, [&](int lane) {
      const bool counts = operation == Operation::kBallot ? values[lane] != 0
                                                          : values[lane] == own;
      result |= uint64_t{counts} << lane;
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
  ForEachLane(present, [&](int lane) {
    results[lane] =
        ResultFor(operation, masks[lane] & present, values, values[lane]);
  });
}

}  // namespace gpurtc::cpu
