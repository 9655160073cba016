#include "rtc/timing.h"

#include <fstream>

#include "support/error.h"

namespace gpurtc {
namespace {

constexpr char kTableHeading[] = "File name, phase name, metric, unit\n";

absl::Status AppendToTable(const std::string& path, const std::string& row) {
  std::ofstream file(path, std::ios::app | std::ios::ate);
  if (file.tellp() == 0) file << kTableHeading;
  if (file << row << std::flush) return absl::OkStatus();
  return MakeError(ErrorKind::kTimeFileWriteFailed,
                   "cannot write the time file '%s'", path);
}

// In Chrome's trace format.
absl::Status WriteTrace(std::string path, std::chrono::microseconds time) {
  if (!path.ends_with(".json")) path += ".json";
  std::ofstream file(path);
  file
      << R"({"traceEvents": [{"name": "Compile", "ph": "X", "pid": 0, "tid": 0, "ts": 0, "dur": )"
      << time.count() << "}]}\n";
  if (file.flush()) return absl::OkStatus();
  return MakeError(ErrorKind::kTimeTraceFileWriteFailed,
                   "cannot write the trace file '%s'", path);
}

}  // namespace

absl::Status ReportTime(const Settings& settings,
                        const std::string& program_name,
                        std::chrono::microseconds time, std::string& log) {
  const std::string row =
      absl::StrFormat("%s, Compile, %.3f, ms\n", program_name,
                      static_cast<double>(time.count()) / 1000);
  if (settings.time_file == "-") {
    log += kTableHeading + row;
  } else if (!settings.time_file.empty()) {
    RETURN_IF_ERROR(AppendToTable(settings.time_file, row));
  }
  return settings.time_trace_file.empty()
             ? absl::OkStatus()
             : WriteTrace(settings.time_trace_file, time);
}

}  // namespace gpurtc
