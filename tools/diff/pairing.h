// Finds which events of two runs do the same work.
//
// Threads may share out work differently each time, and one device may need
// more launches than another, so an event's place says little. Events that have
// the same first key are paired in order, then those of the rest that have the
// same second key, and so on.
#ifndef GPURTC_TOOLS_DIFF_PAIRING_H_
#define GPURTC_TOOLS_DIFF_PAIRING_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "driver/record/events.h"
#include "tools/diff/recording.h"

namespace gpurtc::diff {

struct Pairing {
  Pairing(const Recording& expected, const Recording& actual);

  // Whether the two are a pair, or both kNoEvent.
  bool Correspond(journal::EventNumber expected,
                  journal::EventNumber actual) const;
  // Whether it is an event of the actual run's that has no partner.
  bool IsOnlyInActual(journal::EventNumber actual) const {
    return actual != journal::kNoEvent &&
           of_actual[actual] == journal::kNoEvent;
  }

  // For each event, its partner in the other run, or kNoEvent.
  std::vector<journal::EventNumber> of_expected;
  std::vector<journal::EventNumber> of_actual;
};

// The launches that have no partner and no effect that can be compared: none
// that has one repeats them, or uses or copies what they wrote. `partners` is
// that side of a Pairing.
std::vector<size_t> FindUncomparedLaunches(
    const Recording& recording,
    const std::vector<journal::EventNumber>& partners);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_PAIRING_H_
