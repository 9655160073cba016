// `gpurtc cache`
#ifndef GPURTC_TOOLS_GPURTC_CACHE_REPORT_H_
#define GPURTC_TOOLS_GPURTC_CACHE_REPORT_H_

#include <string>

#include "absl/status/statusor.h"

namespace gpurtc {

absl::StatusOr<std::string> ReportCache(bool clear_first);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_CACHE_REPORT_H_
