// The kinds of generator, and how the two families' host APIs differ.
#ifndef GPURTC_LIBRARIES_RANDOM_RULES_H_
#define GPURTC_LIBRARIES_RANDOM_RULES_H_

#include <cstdint>

namespace gpurtc::random {

// As in device/library/random/families.h.
enum class Family : uint8_t { kNvidia, kAmd };

enum class Type : uint8_t {
  kXorwow,
  kMrg32k3a,
  kPhilox,
  kMt19937,
  kMtgp32,
  kSobol32,
  kScrambledSobol32,
  kSobol64,
  kScrambledSobol64,
};

constexpr bool IsQuasi(Type type) { return type >= Type::kSobol32; }
constexpr bool Has64Bits(Type type) { return type >= Type::kSobol64; }
constexpr bool IsScrambled(Type type) {
  return type == Type::kScrambledSobol32 || type == Type::kScrambledSobol64;
}
constexpr bool IsTwister(Type type) {
  return type == Type::kMt19937 || type == Type::kMtgp32;
}

enum class Ordering : uint8_t {
  kBest,
  kDefault,
  kSeeded,
  kLegacy,
  kDynamic,
  kQuasi,
};

struct Rules {
  // How many subsequences take turns. See source.h.
  uint32_t xorwow_lanes;
  uint32_t mrg_lanes;
  uint32_t legacy_mrg_lanes;
  uint32_t philox_lanes;  // With 0, the output is one subsequence in order.
  // In the seeded ordering each lane's seed is this much above the last one's.
  // With 0, that ordering is the default one.
  uint64_t seed_spacing;
  // MT19937's copies are 2 to this power steps apart.
  int log_twister_spacing;
  // MT19937's seed is the two halves' exclusive or, and not the lower half.
  bool twister_folds_seed;
  // A new seed or ordering goes on at the offset that has been reached.
  bool keeps_position;
  // XORWOW and MRG32k3a store normal numbers in pairs. They refuse an odd
  // count, and fault at an address that is not aligned to a pair.
  bool needs_whole_pairs;
  // The numbers depend on the output's alignment. See generation.cc.
  bool aligns_vectors;
  // A call with a null output succeeds and does nothing.
  bool ignores_null_output;
  // Whether a host generator of MT19937 has the best ordering.
  bool host_twister_has_best;
  // The Mersenne twisters make each number of one word, as Sobol's does.
  bool twisters_invert;
  // Poisson's distribution: the largest mean, the least for which it is taken
  // as normal, and the least probability that its table holds.
  double largest_mean;
  double normal_mean;
  double least_probability;
};

inline constexpr Rules kNvidiaRules = {.xorwow_lanes = 4096,
                                       .mrg_lanes = 81920,
                                       .legacy_mrg_lanes = 4096,
                                       .philox_lanes = 65536,
                                       .seed_spacing = 3133713,
                                       .log_twister_spacing = 2048,
                                       .twister_folds_seed = false,
                                       .keeps_position = true,
                                       .needs_whole_pairs = true,
                                       .aligns_vectors = false,
                                       .ignores_null_output = false,
                                       .host_twister_has_best = false,
                                       .twisters_invert = true,
                                       .largest_mean = 400000,
                                       .normal_mean = 2000,
                                       .least_probability = 0x1p-1074};

inline constexpr Rules kAmdRules = {.xorwow_lanes = 131072,
                                    .mrg_lanes = 131072,
                                    .legacy_mrg_lanes = 131072,
                                    .philox_lanes = 0,
                                    .seed_spacing = 0,
                                    .log_twister_spacing = 1000,
                                    .twister_folds_seed = true,
                                    .keeps_position = false,
                                    .needs_whole_pairs = false,
                                    .aligns_vectors = true,
                                    .ignores_null_output = true,
                                    .host_twister_has_best = true,
                                    .twisters_invert = false,
                                    .largest_mean = UINT32_MAX,
                                    .normal_mean = 4000.000000000001,
                                    .least_probability = 1e-12};

constexpr const Rules& RulesOf(Family family) {
  return family == Family::kNvidia ? kNvidiaRules : kAmdRules;
}

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_RULES_H_
