// What differs between the two families of random-number libraries. cuRAND and
// acRAND are NVIDIA's; rocRAND, hipRAND and muRAND are AMD's.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_FAMILIES_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_FAMILIES_H_

namespace __gpurtc_random {

typedef unsigned long long wide;

struct nvidia {
  // XORWOW scrambles each half of a seed as (half ^ mask) * factor.
  static const unsigned low_mask = 0xaad26b49, low_factor = 1099087573u;
  static const unsigned high_mask = 0xf7dcefdd, high_factor = 2591861531u;

  // MRG32k3a's first state is a multiple of the seed, and not of 12345.
  static const bool mrg_multiplies_seed = false;
  // MRG32k3a's integers come from its residues less 1.
  static const bool mrg_counts_from_zero = false;
  // An integer stands for the upper end of its interval, and not the middle.
  static const bool rounds_up = false;
  // A uniform double always takes two words, and the second's low bits go.
  static const bool doubles_concatenate = false;
  // Normal and log-normal draws use each other's left-over value.
  static const bool shares_spare = false;
  // Quasi-random normal numbers have only three correct digits.
  static const bool approximates_quantile = false;
  // Every pseudo-random generator has skipahead_subsequence.
  static const bool all_skip_subsequences = false;
  // MRG32k3a's skipahead_sequence skips 2^127 steps, and not 2^76.
  static const bool mrg_has_sequences = true;
  // Quasi-random discrete numbers rise with the point's coordinate.
  static const bool discrete_keeps_order = false;
  // Poisson's distribution in a kernel: the method for a mean from 64 to 4000
  // is Atkinson's, and four numbers are just four draws of one.
  static const bool poisson_is_atkinsons = false;
  static const bool poisson4_repeats_one = false;

  typedef float poisson_product;
};

struct amd {
  static const unsigned low_mask = 0x2c7f967f, low_factor = 1228688033u;
  static const unsigned high_mask = 0xa03697cb, high_factor = 2073658381u;
  static const bool mrg_multiplies_seed = true;
  static const bool mrg_counts_from_zero = true;
  static const bool rounds_up = true;
  static const bool doubles_concatenate = true;
  static const bool shares_spare = true;
  static const bool approximates_quantile = true;
  static const bool all_skip_subsequences = true;
  static const bool mrg_has_sequences = true;
  static const bool discrete_keeps_order = true;
  static const bool poisson_is_atkinsons = true;
  static const bool poisson4_repeats_one = true;

  typedef double poisson_product;
};

// hipRAND's own states.
struct amd_through_hip : amd {
  static const bool mrg_has_sequences = false;
};

}  // namespace __gpurtc_random

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_FAMILIES_H_
