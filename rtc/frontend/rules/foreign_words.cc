// The keywords and other built-in words of Clang that NVRTC does not know.
#include <memory>
#include <utility>

#include "clang/Lex/PPCallbacks.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

void RefuseWord(const RuleHooks& hooks, const clang::Token& word) {
  if (!hooks.IsInLibrary(word.getLocation()))
    hooks.Refuse(word.getLocation(),
                 "'" + word.getIdentifierInfo()->getName() +
                     "' is not available in this dialect's device code");
}

bool IsForeignKeyword(const clang::Token& token) {
  if (token.isOneOf(tok::kw_asm, tok::kw_decltype, tok::kw___alignof,
                    tok::kw_const, tok::kw_signed)) {
    return llvm::is_contained({"__asm", "__asm__", "__decltype", "__alignof",
                               "__const", "__signed__"},
                              token.getIdentifierInfo()->getName());
  }
  return token.isOneOf(
      tok::kw__Alignas, tok::kw__Alignof, tok::kw__Atomic, tok::kw__BitInt,
      tok::kw__Complex, tok::kw__Float16, tok::kw__Generic, tok::kw__Noreturn,
      tok::kw__Static_assert, tok::kw___auto_type, tok::kw___bf16,
      tok::kw___builtin_offsetof, tok::kw___declspec, tok::kw___extension__,
      tok::kw___imag, tok::kw___label__, tok::kw___null, tok::kw___real,
      tok::kw_half, tok::kw_thread_local, tok::kw_typeof);
}

class WordChecker {
 public:
  explicit WordChecker(const RuleHooks& hooks)
      : hooks_(hooks), preprocessor_(hooks.compiler.getPreprocessor()) {
    previous_.startToken();
  }

  void operator()(const clang::Token& token) {
    if (IsForeignKeyword(token)) RefuseWord(hooks_, token);
    const clang::Token word = std::exchange(previous_, token);
    if ((token.is(tok::l_paren) && IsForeignTrait(word)) ||
        (token.is(tok::less) && IsForeignTemplate(word)))
      RefuseWord(hooks_, word);
  }

 private:
  // The prelude defines __GPURTC_HAS_NAME for those that __has_builtin knows.
  // A macro may use any: libraries such as CCCL first ask __is_identifier.
  bool IsForeignTrait(const clang::Token& word) const {
    if (tok::getKeywordSpelling(word.getKind()) == nullptr ||
        word.getLocation().isMacroID())
      return false;
    const llvm::StringRef name = word.getIdentifierInfo()->getName();
    return name.starts_with("__is_") &&
           !llvm::is_contained({"__is_convertible_to", "__is_literal_type"},
                               name) &&
           !preprocessor_.isMacroDefined(("__GPURTC_HAS_" + name).str());
  }

  static bool IsForeignTemplate(const clang::Token& word) {
    return word.is(tok::identifier) && word.getLocation().isFileID() &&
           llvm::is_contained({"__make_integer_seq", "__type_pack_element"},
                              word.getIdentifierInfo()->getName());
  }

  const RuleHooks& hooks_;
  clang::Preprocessor& preprocessor_;
  clang::Token previous_;
};

// Before C++20, __VA_OPT__ is a plain name, which breaks the macro's expansion.
class VaOptChecker : public clang::PPCallbacks {
 public:
  explicit VaOptChecker(const RuleHooks& hooks) : hooks_(hooks) {}

  void MacroExpands(const clang::Token& /*name*/,
                    const clang::MacroDefinition& definition,
                    clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    const clang::MacroInfo& macro = *definition.getMacroInfo();
    // A directive may expand one to find out whether __VA_OPT__ works.
    if (!macro.isVariadic() ||
        hooks_.compiler.getPreprocessor().isParsingIfOrElifDirective())
      return;
    for (const clang::Token& token : macro.tokens()) {
      if (token.is(tok::identifier) &&
          token.getIdentifierInfo()->isStr("__VA_OPT__"))
        RefuseWord(hooks_, token);
    }
  }

 private:
  const RuleHooks& hooks_;
};

}  // namespace

void RefuseForeignWords(RuleHooks& hooks) {
  hooks.token.emplace_back(WordChecker(hooks));
  if (!hooks.compiler.getLangOpts().CPlusPlus20)
    hooks.compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<VaOptChecker>(hooks));
}

}  // namespace gpurtc
