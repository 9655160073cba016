// Builds the finding for memory or printed text that differs.
#ifndef GPURTC_TOOLS_DIFF_MISMATCH_H_
#define GPURTC_TOOLS_DIFF_MISMATCH_H_

#include <cstdint>
#include <string>

#include "support/finding.h"
#include "tools/diff/elements.h"
#include "tools/diff/printed.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

struct Mismatch {
  const Run& expected;
  const Run& actual;
  uint64_t launch;  // The expected run's latest, counting from 1.
  const Elements& elements;
  const Difference& difference;  // If there is none, the sizes differ.
};

Finding DescribeBuffer(const Mismatch& mismatch, const Launched& expected,
                       size_t index);
// `kernel` wrote what was copied. It is empty if none is known to have.
Finding DescribeCopy(const Mismatch& mismatch, const std::string& kernel,
                     const journal::Copy& copy);
Finding DescribePrinted(const Launched& expected, const Launched& actual,
                        uint64_t launch, const PrintDifference& difference);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_MISMATCH_H_
