#ifndef GPURTC_RTC_CACHED_COMPILER_H_
#define GPURTC_RTC_CACHED_COMPILER_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "rtc/compiler.h"

namespace gpurtc {

// CompileToImage through the disk cache. `options` are those that the job's
// settings came from, and `log` starts empty.
absl::StatusOr<Compilation> CompileOrReuse(CompileJob job,
                                           std::span<const std::string> options,
                                           std::string& log);

}  // namespace gpurtc

#endif  // GPURTC_RTC_CACHED_COMPILER_H_
