// Compares what a kernel printed in two runs, whatever the order of its calls.
#ifndef GPURTC_TOOLS_DIFF_PRINTED_H_
#define GPURTC_TOOLS_DIFF_PRINTED_H_

#include <cstdint>
#include <string>

#include "driver/record/events.h"
#include "tools/diff/causes.h"
#include "tools/diff/elements.h"

namespace gpurtc::diff {

struct PrintDifference {
  // Calls that have no like in the other run, on the side that has more.
  uint64_t count = 0;
  uint64_t total = 0;
  double largest_gap = 0;  // Infinite unless only floats differ.
  // Both runs use each format, but not equally often.
  bool is_recount = false;
  bool is_ordered = false;  // The atomics' order may have decided them all.
  // The runs differ in text that none of the kernel's formats accounts for.
  bool has_stray_text = false;
  // The first such call on each side. Either may be empty.
  std::string expected{};
  std::string actual{};
  journal::Line line{};
};

PrintDifference ComparePrinted(const Launched& expected, const Launched& actual,
                               const Elements& floats);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_PRINTED_H_
