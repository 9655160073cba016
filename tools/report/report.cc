#include "tools/report/report.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "support/error.h"
#include "support/log.h"
#include "tools/report/formats.h"

namespace gpurtc {
namespace {

using Writer = std::string (*)(const Report&);

Writer WriterFor(const std::string& format) {
  if (format == "text") return ReportAsText;
  if (format == "json") return ReportAsJson;
  if (format == "junit") return ReportAsJUnit;
  if (format == "html") return ReportAsPage;
  return nullptr;
}

bool IsFile(const std::string& output) {
  return !output.empty() && output != "-";
}

absl::Status CannotWrite(const std::string& path, int error) {
  return MakeError(ErrorKind::kFileNotFound, "Cannot write %s: %s.",
                   IsFile(path) ? path : "the output", std::strerror(error));
}

absl::Status Write(const Report& report, const ReportOptions& options) {
  RETURN_IF_ERROR(CheckReportOptions(options));
  if (IsFile(options.output)) {
    // The file matters more, so a closed terminal does not cost it.
    RETURN_IF_ERROR(
        WriteOutput(options.output, WriterFor(options.format)(report)));
    return WriteOutput("-", ReportAsText(report));
  }
  return WriteOutput("-", WriterFor(options.format)(report));
}

}  // namespace

absl::Status CheckReportOptions(const ReportOptions& options) {
  if (WriterFor(options.format) == nullptr) {
    return MakeError(ErrorKind::kInvalidValue,
                     "--format %s is not one of text, json, junit, html.",
                     options.format);
  }
  if (!IsFile(options.output)) return absl::OkStatus();
  const std::filesystem::path path = options.output;
  std::error_code error;
  if (is_directory(path, error)) return CannotWrite(path, EISDIR);
  const std::filesystem::path needed =
      exists(path, error) ? path : absolute(path, error).parent_path();
  if (access(needed.c_str(), W_OK) != 0) return CannotWrite(path, errno);
  return absl::OkStatus();
}

absl::Status WriteOutput(const std::string& path, std::string_view data) {
  std::FILE* file = IsFile(path) ? std::fopen(path.c_str(), "wb") : stdout;
  if (file == nullptr) return CannotWrite(path, errno);
  const bool whole =
      std::fwrite(data.data(), 1, data.size(), file) == data.size();
  const int ended = file == stdout ? std::fflush(file) : std::fclose(file);
  return whole && ended == 0 ? absl::OkStatus() : CannotWrite(path, errno);
}

int Deliver(const absl::StatusOr<Report>& report,
            const ReportOptions& options) {
  ShowProgress("");
  const absl::Status status =
      report.ok() ? Write(*report, options) : report.status();
  if (status.ok()) return report->findings.empty() ? 0 : 1;
  WriteLogLine(Printable(std::string(status.message())));
  return 2;
}

void ShowProgress(const std::string& text) {
  using Clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  static const bool is_terminal = isatty(STDERR_FILENO) != 0;
  static Clock::time_point last = Clock::now();
  static bool is_shown = false;
  if (text.empty()) {
    if (std::exchange(is_shown, false)) std::fputs("\r\033[K", stderr);
    return;
  }
  if (Clock::now() - last < (is_terminal ? 200ms : 10000ms)) return;
  last = Clock::now();
  if (!is_terminal) return WriteLogLine(Printable(text));
  winsize size = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  const size_t width = size.ws_col > 1 ? size.ws_col - 1 : text.size();
  std::fprintf(stderr, "\r\033[K%s", Printable(text.substr(0, width)).c_str());
  is_shown = true;
}

}  // namespace gpurtc
