#include "rtc/frontend/implied_templates.h"

#include <utility>

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace gpurtc {
namespace {

constexpr char kKeyword[] = "template ";

// Host code goes on to GCC, which insists on the keyword.
bool IsInDeviceInstance(const clang::Sema& sema) {
  const clang::FunctionDecl* function =
      sema.getCurFunctionDecl(/*AllowLambda=*/false);
  return sema.inTemplateInstantiation() && function != nullptr &&
         (function->hasAttr<clang::CUDADeviceAttr>() ||
          function->hasAttr<clang::CUDAGlobalAttr>());
}

// Where the error has a template that was used as a value, if it is one such.
clang::SourceLocation TemplateNameIn(const clang::Diagnostic& diagnostic) {
  switch (diagnostic.getID()) {
    case clang::diag::err_template_kw_missing:
      return diagnostic.getLocation();
    case clang::diag::err_ovl_unresolvable:
    case clang::diag::err_bound_member_function:
      if (diagnostic.getNumRanges() == 0) return {};
      return diagnostic.getRange(0).getEnd();
    default:
      return {};
  }
}

bool EndsInAccess(llvm::StringRef text) {
  text = text.rtrim();
  return text.ends_with("::") || text.ends_with(".") || text.ends_with("->");
}

}  // namespace

void ImpliedTemplates::ReplaceFiles(clang::CompilerInstance& compiler) const {
  for (const auto& [name, file] : files_) {
    compiler.getPreprocessorOpts().addRemappedFile(
        name, llvm::MemoryBuffer::getMemBuffer(file.text, name).release());
  }
}

void ImpliedTemplates::WatchErrors(RuleHooks& hooks) {
  if (!hooks.job.dialect.language.follows_edg) return;
  hooks.withdraw_diagnostic.emplace_back(
      [this, &hooks](auto /*level*/, const clang::Diagnostic& diagnostic) {
        const clang::SourceLocation name = TemplateNameIn(diagnostic);
        if (name.isValid()) Note(name, hooks.compiler.getSema());
        return false;
      });
}

void ImpliedTemplates::Note(clang::SourceLocation name,
                            const clang::Sema& sema) {
  if (!IsInDeviceInstance(sema)) return;
  const clang::SourceManager& sources = sema.getSourceManager();
  name = sources.getSpellingLoc(name);
  const auto [id, offset] = sources.getDecomposedLoc(name);
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(id);
  if (!entry || sources.isLoadedSourceLocation(name)) return;
  const llvm::StringRef text = sources.getBufferData(id);
  const std::optional<clang::Token> next =
      clang::Lexer::findNextToken(name, sources, sema.getLangOpts());
  if (!next || next->isNot(clang::tok::less) ||
      !EndsInAccess(text.take_front(offset)))
    return;
  const auto [file, is_new] = files_.try_emplace(entry->getName().str());
  if (is_new) file->second.text = text;
  // Otherwise the file was read by another name, and a new parse would not
  // help.
  if (file->second.text == text) file->second.offsets.insert(offset);
}

bool ImpliedTemplates::InsertKeywords() {
  bool inserted = false;
  for (auto& [name, file] : files_) {
    for (const size_t offset : std::exchange(file.offsets, {})) {
      file.text.insert(offset, kKeyword);
      inserted = true;
    }
  }
  return inserted;
}

}  // namespace gpurtc
