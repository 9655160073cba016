// Precompiles the headers at the start of a source, and reuses the result.
#ifndef GPURTC_RTC_PCH_H_
#define GPURTC_RTC_PCH_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "rtc/compile_job.h"
#include "rtc/pch_report.h"

namespace gpurtc {

// Finds or creates the PCH that the job's options ask for. It is empty if there
// is none that is sure to give the same result as the source. `report` is
// filled in even on failure.
absl::StatusOr<std::optional<PrecompiledPrefix>> PreparePch(
    const CompileJob& job, PchReport& report, std::string& log);

// Parsing a built-in header takes far longer than the rest of most
// compilations. So, unasked and in memory, this precompiles those that the
// source starts with, the second time that they are met with the same options.
std::optional<PrecompiledPrefix> PrecompileBuiltinHeaders(
    const CompileJob& job);

}  // namespace gpurtc

#endif  // GPURTC_RTC_PCH_H_
