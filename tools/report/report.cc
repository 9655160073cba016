#include "tools/report/report.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "support/log.h"
#include "support/paths.h"
#include "support/source_names.h"
#include "tools/report/formats.h"
#include "tools/report/suppressions.h"

namespace gpurtc {
namespace {

using Writer = std::string (*)(const Report&);

Writer WriterFor(const std::string& format) {
  if (format == "text") return ReportAsText;
  if (format == "json") return ReportAsJson;
  if (format == "junit") return ReportAsJUnit;
  if (format == "sarif") return ReportAsSarif;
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

absl::Status CheckWritable(const std::string& output) {
  if (!IsFile(output)) return absl::OkStatus();
  const std::filesystem::path path = output;
  std::error_code error;
  if (is_directory(path, error)) return CannotWrite(path, EISDIR);
  const std::filesystem::path needed =
      exists(path, error) ? path : absolute(path, error).parent_path();
  if (access(needed.c_str(), W_OK) != 0) return CannotWrite(path, errno);
  return absl::OkStatus();
}

// Only the run shows which source files the program was built from.
absl::Status CheckSourcesAreNotOutputs(const Report& report,
                                       const ReportOptions& options) {
  std::vector<std::string> files;
  files.reserve(report.sources.size());
  for (const auto& [name, text] : report.sources) files.push_back(name);
  for (const Finding& finding : report.findings) {
    files.push_back(finding.place.file);
    for (const SourcePlace& place : finding.related)
      files.push_back(place.file);
  }
  RETURN_IF_ERROR(CheckSpares(options.output, files));
  return CheckSpares(options.write_suppressions, files);
}

void Demangle(Report& report) {
  const auto demangle = [](std::string& text) { text = WithSourceNames(text); };
  for (auto* const findings :
       {&report.findings, &report.failures, &report.consequences}) {
    for (Finding& finding : *findings) {
      demangle(finding.kernel);
      demangle(finding.message);
      demangle(finding.place.note);
      for (SourcePlace& place : finding.related) demangle(place.note);
    }
  }
  std::ranges::for_each(report.notes, demangle);
  demangle(report.error);
}

absl::Status HandleSuppressions(Report& report, const ReportOptions& options) {
  // An unfinished run would leave out known findings.
  if (!options.write_suppressions.empty() && report.error.empty()) {
    std::vector<Finding> all = report.findings;
    all.insert(all.end(), report.consequences.begin(),
               report.consequences.end());
    RETURN_IF_ERROR(
        WriteOutput(options.write_suppressions, SuppressionsFor(all)));
    report.notes.push_back(absl::StrCat("Suppressions were written to ",
                                        options.write_suppressions, "."));
  }
  if (options.suppress.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<Suppression> entries,
                   ReadSuppressions(options.suppress));
  Suppress(entries, report);
  return absl::OkStatus();
}

void AddFailures(Report& report) {
  for (const Finding& failure : report.failures)
    report.notes.push_back(failure.message);
  if (report.findings.empty() && report.error.empty())
    report.findings = report.failures;
}

absl::Status Write(const Report& report, const ReportOptions& options) {
  if (IsFile(options.output)) {
    // The file matters more, so a closed terminal does not cost it.
    RETURN_IF_ERROR(
        WriteOutput(options.output, WriterFor(options.format)(report)));
  } else if (options.format != "text") {
    return WriteOutput("-", WriterFor(options.format)(report));
  }
  const bool is_only_error =
      !report.error.empty() && report.findings.empty() && report.tables.empty();
  return is_only_error ? absl::OkStatus()
                       : WriteOutput("-", ReportAsText(report));
}

}  // namespace

absl::Status CheckReportOptions(const ReportOptions& options) {
  if (WriterFor(options.format) == nullptr) {
    return MakeError(
        ErrorKind::kInvalidValue,
        "--format %s is not one of text, json, junit, sarif, html.",
        options.format);
  }
  RETURN_IF_ERROR(CheckWritable(options.output));
  if (options.write_suppressions == "-") {
    return MakeError(ErrorKind::kInvalidValue,
                     "--write-suppressions needs the name of a file.");
  }
  RETURN_IF_ERROR(CheckWritable(options.write_suppressions));
  RETURN_IF_ERROR(CheckHoldsOnlySuppressions(options.write_suppressions));
  return options.suppress.empty() ? absl::OkStatus()
                                  : ReadSuppressions(options.suppress).status();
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
  Report finished = report.value_or(Report{
      .title = "gpurtc", .error = std::string(report.status().message())});
  Demangle(finished);
  absl::Status written = CheckSourcesAreNotOutputs(finished, options);
  if (written.ok()) {
    if (const absl::Status handled = HandleSuppressions(finished, options);
        !handled.ok())
      finished.error = std::string(handled.message());
    AddFailures(finished);
    written = Write(finished, options);
  }
  if (!finished.error.empty()) WriteLogLine(Printable(finished.error));
  if (!written.ok()) WriteLogLine(Printable(std::string(written.message())));
  if (!finished.error.empty() || !written.ok()) return 2;
  return finished.findings.empty() ? 0 : 1;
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
