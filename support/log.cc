#include "support/log.h"

#include <cstdio>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "support/source_names.h"

namespace gpurtc {
namespace {

LogLevel LevelFromEnvironment() {
  const char* value = std::getenv("GPURTC_LOG");
  const std::string name = absl::AsciiStrToLower(value != nullptr ? value : "");
  if (name == "off") return LogLevel::kOff;
  if (name == "info") return LogLevel::kInfo;
  if (name == "trace") return LogLevel::kTrace;
  if (!name.empty() && name != "warn") {
    WriteLogLine(absl::StrFormat(
        "GPURTC_LOG=%s is not one of off, warn, info, trace; using warn.",
        value));
  }
  return LogLevel::kWarn;
}

}  // namespace

bool LogEnabled(LogLevel level) {
  static const LogLevel threshold = LevelFromEnvironment();
  return level <= threshold;
}

void WriteLogLine(const std::string& message) {
  // With GPURTC_LOG set, symbols stay mangled.
  static const bool is_detailed = std::getenv("GPURTC_LOG") != nullptr;
  std::fprintf(stderr, "gpurtc: %s\n",
               (is_detailed ? message : WithSourceNames(message)).c_str());
}

}  // namespace gpurtc
