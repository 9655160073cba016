// Words the finding for memory or printed text that differs.
#ifndef GPURTC_TOOLS_DIFF_MISMATCH_H_
#define GPURTC_TOOLS_DIFF_MISMATCH_H_

#include <cstdint>
#include <string>

#include "support/finding.h"
#include "tools/diff/contents.h"
#include "tools/diff/printed.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

struct Mismatch {
  const Run& expected;
  const Run& actual;
  uint64_t launch;  // The thread's latest, counting from 1.
  const Elements& elements;
  const Difference& difference;
};

Finding DescribeBuffer(const Mismatch& mismatch, const journal::Kernel& kernel,
                       const journal::Buffer& buffer);
// `kernel` wrote what was copied. It is empty if none is known to have.
Finding DescribeCopy(const Mismatch& mismatch, const std::string& kernel,
                     uint64_t size);
Finding DescribePrinted(const Launched& expected, const Launched& actual,
                        uint64_t launch, const PrintDifference& difference);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_MISMATCH_H_
