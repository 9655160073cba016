#include "rtc/frontend/diagnostics.h"

#include <string>

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/SmallString.h"

namespace gpurtc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

// The format of EDG's front end, which programs such as Jitify parse.
class EdgLogWriter : public clang::DiagnosticConsumer {
 public:
  EdgLogWriter(llvm::raw_ostream& log, const CompileJob& job)
      : job_(job), log_(log) {}

  void HandleDiagnostic(Level level,
                        const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    was_fatal_ |= level == Level::Fatal;
    const std::string text = TextOf(diagnostic);  // May pass a limit.
    const clang::FullSourceLoc place = PlaceOf(diagnostic);
    if (place.isValid()) {
      const clang::PresumedLoc presumed = place.getPresumedLoc();
      log_ << presumed.getFilename() << '(' << presumed.getLine() << "): ";
    }
    log_ << LabelOf(level, diagnostic) << ": " << text << '\n';
    if (job_.settings.brief_diagnostics) return;
    if (place.isValid() && level != Level::Note) QuoteLine(place);
    log_ << '\n';
  }

  void EndSourceFile() override {
    if (NumErrors == 0) return;
    const unsigned errors = NumErrors - (was_fatal_ ? 1 : 0);
    if (errors > 0) log_ << errors << (errors == 1 ? " error" : " errors");
    if (was_fatal_)
      log_ << (errors > 0 ? " and " : "") << "1 catastrophic error";
    log_ << " detected in the compilation of \"" << job_.source.name << "\".\n";
    if (was_fatal_) log_ << "Compilation terminated.\n";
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

  // Clang's text, except where programs search for EDG's.
  static std::string TextOf(const clang::Diagnostic& diagnostic) {
    const auto format = [&](llvm::StringRef pattern) {
      llvm::SmallString<128> text;
      diagnostic.FormatDiagnostic(pattern.begin(), pattern.end(), text);
      return text.str().str();
    };
    const auto name = [&] {
      return '"' + llvm::StringRef(format("%0")).trim('\'').str() + '"';
    };
    switch (diagnostic.getID()) {
      case clang::diag::err_pp_file_not_found:
        return format("cannot open source file \"%0\"");
      case clang::diag::err_pp_hash_error:
        return format("#error directive: %0");
      case clang::diag::pp_hash_warning:
        return format("#warning directive: %0");
      case clang::diag::warn_pragma_message:
        return format("#pragma message: \"%0\"");
      case clang::diag::err_undeclared_var_use:
      case clang::diag::err_unknown_typename:
        return "identifier " + name() + " is undefined";
      case clang::diag::warn_unused_variable:
        return "variable " + name() + " was declared but never referenced";
      default:
        llvm::SmallString<128> text;
        diagnostic.FormatDiagnostic(text);
        return text.str().str();
    }
  }

  std::string LabelOf(Level level, const clang::Diagnostic& diagnostic) const {
    if (level == Level::Fatal) return "catastrophic error";
    if (level == Level::Error) return "error";
    if (level != Level::Warning) return "note";
    const llvm::StringRef group =
        diagnostic.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
            diagnostic.getID());
    std::string label = diagnostic.getID() == clang::diag::warn_pragma_message
                            ? "remark"
                            : "warning";
    for (const auto& [number, groups] : job_.dialect.diagnostic_numbers) {
      if (job_.settings.diagnostic_numbers && llvm::is_contained(groups, group))
        return label + " #" + std::to_string(number) + "-D";
    }
    return label;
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
  bool was_fatal_ = false;
};

// Keeps generated code from filling the log.
template <typename Writer>
class WarningFilter : public Writer {
 public:
  template <typename... Arguments>
  WarningFilter(bool warnings, llvm::raw_ostream& log, Arguments&... arguments)
      : Writer(log, arguments...), log_(log), warnings_(warnings) {}

  void HandleDiagnostic(Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level == Level::Warning && warnings_ && ++count_ > kMostWarnings) {
      log_ << "Warnings after the first " << kMostWarnings
           << " are left out.\n";
      warnings_ = false;
    }
    if (level != Level::Note) is_shown_ = level != Level::Warning || warnings_;
    if (is_shown_) Writer::HandleDiagnostic(level, diagnostic);
  }

 private:
  static constexpr int kMostWarnings = 1000;

  llvm::raw_ostream& log_;
  bool warnings_;
  bool is_shown_ = true;  // A note is shown only if its diagnostic was.
  int count_ = 0;
};

}  // namespace

std::unique_ptr<clang::DiagnosticConsumer> MakeLogWriter(
    const CompileJob& job, clang::DiagnosticOptions& options,
    llvm::raw_ostream& log) {
  const bool warnings = job.settings.warnings;
  if (job.dialect.log_style == LogStyle::kEdg)
    return std::make_unique<WarningFilter<EdgLogWriter>>(warnings, log, job);
  return std::make_unique<WarningFilter<clang::TextDiagnosticPrinter>>(
      warnings, log, options);
}

}  // namespace gpurtc
