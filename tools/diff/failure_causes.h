// Says why a call may have failed in one run only, and where in the source.
#ifndef GPURTC_TOOLS_DIFF_FAILURE_CAUSES_H_
#define GPURTC_TOOLS_DIFF_FAILURE_CAUSES_H_

#include <string>

#include "tools/diff/causes.h"

namespace gpurtc::diff {

// `other` is a run in which the call succeeds.
Cause CauseOfFailure(const Run& run, const journal::Failure& failure,
                     const Run& other);

// The kernel that a failure is about, or an empty string.
std::string KernelNameIn(const Run& run, const journal::Failure& failure);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_FAILURE_CAUSES_H_
