// Messages on stderr, filtered by GPURTC_LOG.
#ifndef GPURTC_SUPPORT_LOG_H_
#define GPURTC_SUPPORT_LOG_H_

#include <cstdint>
#include <string>

#include "absl/strings/str_format.h"

namespace gpurtc {

enum class LogLevel : uint8_t { kOff, kWarn, kInfo, kTrace };

bool LogEnabled(LogLevel level);

// Writes one line, whatever the level. Thread-safe.
void WriteLogLine(const std::string& message);

template <typename... Args>
void Log(LogLevel level, const absl::FormatSpec<Args...>& format,
         const Args&... args) {
  if (LogEnabled(level)) WriteLogLine(absl::StrFormat(format, args...));
}

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_LOG_H_
