// The files in which a compilation reports how long it took.
#ifndef GPURTC_RTC_TIMING_H_
#define GPURTC_RTC_TIMING_H_

#include <chrono>
#include <string>

#include "absl/status/status.h"
#include "rtc/options.h"

namespace gpurtc {

// Writes the files that `settings` names, if any.
absl::Status ReportTime(const Settings& settings,
                        const std::string& program_name,
                        std::chrono::microseconds time, std::string& log);

}  // namespace gpurtc

#endif  // GPURTC_RTC_TIMING_H_
