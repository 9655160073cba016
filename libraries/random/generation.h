// One call that generates numbers, as work for a queue.
#ifndef GPURTC_LIBRARIES_RANDOM_GENERATION_H_
#define GPURTC_LIBRARIES_RANDOM_GENERATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "backends/routine.h"
#include "libraries/random/conversion.h"
#include "libraries/random/source.h"

namespace gpurtc::random {

// How the vendor's kernel stores its numbers, which decides what an output that
// is not aligned gets.
enum class Stores : uint8_t {
  kAnywhere,
  kAlignedTurns,   // Any other address is a fault.
  kHeadAfterBody,  // rocRAND's lanes.
  kHeadFirst,      // rocRAND's Philox.
};

struct Work {
  std::shared_ptr<Source> source;
  std::shared_ptr<const Conversion> conversion;
  Turns turns;
  int steps_in_turn;
  uint64_t skipped;  // Numbers of the first turn that an earlier call gave.
  size_t size;       // Of one number.
  Stores stores;
  Operand output;
};

// `name` is never freed.
std::shared_ptr<const Routine> MakeGeneration(const char* name, Work work);

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_GENERATION_H_
