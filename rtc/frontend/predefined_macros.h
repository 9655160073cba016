#ifndef GPURTC_RTC_FRONTEND_PREDEFINED_MACROS_H_
#define GPURTC_RTC_FRONTEND_PREDEFINED_MACROS_H_

#include <string>
#include <vector>

#include "rtc/compile_job.h"

namespace gpurtc {

// The dialect's, as NAME or NAME=VALUE.
std::vector<std::string> PredefinedMacros(const CompileJob& job);

// Directives for the options' macros and the dialect's. The latter come last,
// so that -U cannot remove them.
std::string MacroDefinitions(const CompileJob& job);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_PREDEFINED_MACROS_H_
