// Lowers the two ways in which a prelude, which is compiled once for all
// architectures, depends on a feature in features.yaml. Each is an undefined
// function:
//   gpurtc.has.NAME    returns whether the target has the feature.
//   gpurtc.needs.NAME  is an error without it, unless the call is dead code.
#ifndef GPURTC_RTC_FEATURE_TESTS_H_
#define GPURTC_RTC_FEATURE_TESTS_H_

#include "absl/status/status.h"
#include "rtc/target.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc {

absl::Status LowerFeatureTests(const Target& target, llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FEATURE_TESTS_H_
