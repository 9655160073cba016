#include "rtc/frontend/warnings.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace gpurtc {
namespace {

namespace diag = clang::diag;

// -Wno-everything, without the time that it spends on what is off already.
void SilenceAll(clang::DiagnosticsEngine& engine) {
  static const auto* const on_by_default = [&] {
    auto* warnings = new std::vector<diag::kind>;
    const clang::DiagnosticIDs& ids = *engine.getDiagnosticIDs();
    clang::DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError,
                                            *warnings);
    std::erase_if(*warnings, [&](diag::kind id) {
      return !ids.isWarningOrExtension(id) ||
             ids.getDefaultMapping(id).getSeverity() == diag::Severity::Ignored;
    });
    return warnings;
  }();
  for (const diag::kind id : *on_by_default)
    engine.setSeverity(id, diag::Severity::Ignored, {});
}

// A number that the dialect does not list is a diagnostic that we never give.
// With no `severity`, the options decide.
void SetSeverity(const CompileJob& job, int number,
                 std::optional<Severity> severity,
                 clang::DiagnosticsEngine& engine,
                 clang::SourceLocation from = {}) {
  const auto groups = job.dialect.diagnostic_numbers.find(number);
  if (groups == job.dialect.diagnostic_numbers.end()) return;
  const auto chosen = job.settings.severities.find(number);
  if (!severity && chosen != job.settings.severities.end())
    severity = chosen->second;
  for (const std::string& group : groups->second) {
    const auto set = [&](diag::Severity to) {
      engine.setSeverityForGroup(diag::Flavor::WarningOrError, group, to, from);
    };
    set(diag::Severity::Ignored);  // Clang never lowers an error to a warning.
    if (severity == Severity::kIgnored) continue;
    set(severity == Severity::kError ? diag::Severity::Error
                                     : diag::Severity::Warning);
  }
}

// #pragma nv_diag_suppress 177, set_but_not_used
class SeverityPragma : public clang::PragmaHandler {
 public:
  SeverityPragma(const CompileJob& job, const char* verb,
                 std::optional<Severity> severity)
      : PragmaHandler(job.dialect.diagnostic_pragma + "_" + verb),
        job_(job),
        severity_(severity) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    const clang::SourceLocation place = token.getLocation();
    for (preprocessor.Lex(token); token.isNot(clang::tok::eod);
         preprocessor.Lex(token)) {
      const std::string word = preprocessor.getSpelling(token);
      const auto tag = job_.dialect.diagnostic_tags.find(word);
      int number = tag == job_.dialect.diagnostic_tags.end() ? 0 : tag->second;
      if (number != 0 || llvm::to_integer(word, number, 10)) {
        SetSeverity(job_, number, severity_, preprocessor.getDiagnostics(),
                    place);
      }
    }
  }

 private:
  const CompileJob& job_;
  std::optional<Severity> severity_;
};

// #pragma nv_diagnostic push
class StackPragma : public clang::PragmaHandler {
 public:
  explicit StackPragma(const CompileJob& job)
      : PragmaHandler(job.dialect.diagnostic_pragma + "nostic") {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    const clang::SourceLocation place = token.getLocation();
    preprocessor.LexUnexpandedToken(token);
    const std::string verb = preprocessor.getSpelling(token);
    if (verb == "push") preprocessor.getDiagnostics().pushMappings(place);
    if (verb == "pop") preprocessor.getDiagnostics().popMappings(place);
  }
};

}  // namespace

void ChooseWarnings(const CompileJob& job, clang::DiagnosticsEngine& engine,
                    llvm::vfs::FileSystem& files) {
  const bool is_edg = job.dialect.log_style == LogStyle::kEdg;
  clang::DiagnosticOptions& options = engine.getDiagnosticOptions();
  options.Warnings = {"no-pragma-clang-attribute"};
  for (const std::string& flag : job.dialect.warnings) {
    if (flag == "no-everything") {
      SilenceAll(engine);
    } else {
      options.Warnings.push_back(flag);
    }
  }
  llvm::append_range(options.Warnings, job.settings.warning_flags);
  // EDG keeps the warnings that were made errors; the log drops the others.
  options.IgnoreWarnings = !job.settings.warnings && !is_edg;
  clang::ProcessWarningOptions(engine, options, files);

  for (const auto& [number, groups] : job.dialect.diagnostic_numbers)
    SetSeverity(job, number, std::nullopt, engine);
  if (is_edg)
    engine.setSeverity(diag::err_pp_hash_error, diag::Severity::Fatal, {});
}

void AddVendorPragmas(const CompileJob& job,
                      clang::Preprocessor& preprocessor) {
  // The preprocessor owns its handlers.
  const Dialect& dialect = job.dialect;
  for (const std::string& name : llvm::concat<const std::string>(
           dialect.ignored_pragmas, dialect.pch.stop_pragmas,
           dialect.pch.forbidding_pragmas))
    preprocessor.AddPragmaHandler(new clang::EmptyPragmaHandler(name));
  if (dialect.diagnostic_pragma.empty()) return;

  constexpr std::pair<const char*, std::optional<Severity>> kVerbs[] = {
      {"suppress", Severity::kIgnored}, {"remark", Severity::kIgnored},
      {"warning", Severity::kWarning},  {"once", Severity::kWarning},
      {"error", Severity::kError},      {"default", std::nullopt}};
  // A command's warnings are the host compiler's, which these do not steer.
  const auto add = [&](std::unique_ptr<clang::PragmaHandler> handler) {
    preprocessor.AddPragmaHandler(
        job.pass == Pass::kRunTime
            ? handler.release()
            : new clang::EmptyPragmaHandler(handler->getName()));
  };
  for (const auto& [verb, severity] : kVerbs)
    add(std::make_unique<SeverityPragma>(job, verb, severity));
  add(std::make_unique<StackPragma>(job));
}

}  // namespace gpurtc
