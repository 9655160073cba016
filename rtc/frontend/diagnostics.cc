#include "rtc/frontend/diagnostics.h"

#include <optional>

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/SmallString.h"

namespace gpurtc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

// The format of EDG's front end, which programs such as Jitify parse.
class EdgLogWriter : public clang::DiagnosticConsumer {
 public:
  EdgLogWriter(const CompileJob& job, llvm::raw_ostream& log)
      : job_(job), log_(log) {}

  void HandleDiagnostic(Level level,
                        const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    const clang::FullSourceLoc place = PlaceOf(diagnostic);
    if (place.isValid()) {
      const clang::PresumedLoc presumed = place.getPresumedLoc();
      log_ << presumed.getFilename() << '(' << presumed.getLine() << "): ";
    }
    log_ << LabelOf(level, diagnostic) << ": " << TextOf(diagnostic) << '\n';
    if (job_.settings.brief_diagnostics) return;
    if (place.isValid() && level != Level::Note) QuoteLine(place);
    log_ << '\n';
  }

  void EndSourceFile() override {
    if (NumErrors == 0) return;
    log_ << NumErrors << (NumErrors == 1 ? " error" : " errors")
         << " detected in the compilation of \"" << job_.source.name << "\".\n";
  }

 private:
  static clang::FullSourceLoc PlaceOf(const clang::Diagnostic& diagnostic) {
    if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid())
      return {};
    const clang::FullSourceLoc place =
        clang::FullSourceLoc(diagnostic.getLocation(),
                             diagnostic.getSourceManager())
            .getFileLoc();
    return place.getPresumedLoc().isValid() ? place : clang::FullSourceLoc();
  }

  static std::string TextOf(const clang::Diagnostic& diagnostic) {
    if (diagnostic.getID() == clang::diag::err_pp_file_not_found)
      return "cannot open source file \"" + diagnostic.getArgStdStr(0) + '"';
    llvm::SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    return text.str().str();
  }

  std::string LabelOf(Level level, const clang::Diagnostic& diagnostic) const {
    if (level == Level::Fatal) return "catastrophic error";
    if (level == Level::Error) return "error";
    if (level != Level::Warning) return "note";
    const llvm::StringRef group =
        diagnostic.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
            diagnostic.getID());
    for (const auto& [number, groups] : job_.dialect.diagnostic_numbers) {
      if (job_.settings.diagnostic_numbers && llvm::is_contained(groups, group))
        return "warning #" + std::to_string(number) + "-D";
    }
    return "warning";
  }

  void QuoteLine(const clang::FullSourceLoc& place) {
    constexpr size_t kContext = 200;  // Generated code may be one huge line.
    const llvm::StringRef file = place.getBufferData();
    const auto is_break = [](char c) { return c == '\n' || c == '\r'; };
    llvm::StringRef before =
        file.take_front(place.getFileOffset()).take_back(kContext);
    before = before.substr(before.find_last_of("\r\n") + 1);
    log_ << "  " << before
         << file.substr(place.getFileOffset(), kContext).take_until(is_break)
         << "\n  ";
    for (const char c : before) log_ << (c == '\t' ? c : ' ');
    log_ << "^\n";
  }

  const CompileJob& job_;
  llvm::raw_ostream& log_;
};

const char* PrefixFor(Severity severity) {
  if (severity == Severity::kIgnored) return "-Wno-";
  return severity == Severity::kError ? "-Werror=" : "-W";
}

}  // namespace

std::vector<std::string> WarningArguments(const CompileJob& job) {
  std::vector<std::string> arguments = {"-Wno-pragma-clang-attribute"};
  for (const std::string& flag : job.dialect.warnings)
    arguments.push_back("-W" + flag);
  for (const auto& [number, groups] : job.dialect.diagnostic_numbers) {
    const auto chosen = job.settings.severities.find(number);
    const Severity severity = chosen == job.settings.severities.end()
                                  ? Severity::kWarning
                                  : chosen->second;
    for (const std::string& group : groups)
      arguments.push_back(PrefixFor(severity) + group);
  }
  for (const std::string& flag : job.settings.warning_flags)
    arguments.push_back("-W" + flag);
  if (!job.settings.warnings) arguments.emplace_back("-w");
  return arguments;
}

std::unique_ptr<clang::DiagnosticConsumer> MakeLogWriter(
    const CompileJob& job, clang::DiagnosticOptions& options,
    llvm::raw_ostream& log) {
  if (job.dialect.log_style == LogStyle::kEdg)
    return std::make_unique<EdgLogWriter>(job, log);
  return std::make_unique<clang::TextDiagnosticPrinter>(log, options);
}

}  // namespace gpurtc
