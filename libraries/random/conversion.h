// Turns a source's words into the numbers that a call asks for.
#ifndef GPURTC_LIBRARIES_RANDOM_CONVERSION_H_
#define GPURTC_LIBRARIES_RANDOM_CONVERSION_H_

#include <cstddef>
#include <cstdint>
#include <functional>

#include "libraries/random/rules.h"

namespace gpurtc::random {

struct Distribution {
  enum Kind : uint8_t { kBits, kUniform, kNormal, kLogNormal, kPoisson };

  bool operator==(const Distribution&) const = default;

  Kind kind = kBits;
  size_t size = 4;  // Of one number, in bytes.
  double mean = 0;
  double deviation = 1;
};

// It works in steps, each of which makes `numbers` numbers of `words` words.
struct Conversion {
  int words = 1;
  int numbers = 1;
  bool reuses_pairs = false;  // As in source.h.
  // Thread-safe. `output` needs no alignment.
  std::function<void(const uint32_t* words, size_t steps, void* output)> run;
};

// The generator has this distribution, and its parameters are valid.
Conversion MakeConversion(Family family, Type type,
                          const Distribution& distribution);

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_CONVERSION_H_
