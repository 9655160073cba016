// What EDG lets programs do with #pragma unroll.
#include <memory>
#include <string>

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/PPCallbacks.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

// Drops a pragma that no loop follows, and makes a count below 1 mean 1.
class UnrollRewriter {
 public:
  explicit UnrollRewriter(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor) {}

  void operator()(clang::Token& pragma) {
    if (pragma.isNot(tok::annot_pragma_loop_hint)) return;
    // The parser will read these tokens again, from a copy.
    if (preprocessor_.isBacktrackEnabled()) return;
    clang::Token next;
    preprocessor_.Lex(next);
    if (!next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) {
      pragma = next;
      return;
    }
    preprocessor_.EnterTokenStream(Keep({next}), /*DisableMacroExpansion=*/true,
                                   /*IsReinject=*/true);
    auto& hint =
        *static_cast<clang::PragmaLoopHintInfo*>(pragma.getAnnotationValue());
    if (hint.Toks.size() < 2 ||
        !hint.PragmaName.getIdentifierInfo()->isStr("unroll"))
      return;

    // (count) > 1 ? (count) : 1
    llvm::SmallVector<clang::Token> tokens;
    const auto add = [&](tok::TokenKind kind) {
      clang::Token& token = tokens.emplace_back();
      token.startToken();
      token.setKind(kind);
      token.setFlag(clang::Token::IsReinjected);
      token.setLocation(pragma.getLocation());
      if (kind == tok::numeric_constant)
        preprocessor_.CreateString("1", token, pragma.getLocation(),
                                   pragma.getLocation());
    };
    const auto add_count = [&] {
      add(tok::l_paren);
      llvm::append_range(tokens, hint.Toks.drop_back());
      add(tok::r_paren);
    };
    add_count();
    for (const tok::TokenKind kind :
         {tok::greater, tok::numeric_constant, tok::question})
      add(kind);
    add_count();
    for (const tok::TokenKind kind : {tok::colon, tok::numeric_constant})
      add(kind);
    tokens.push_back(hint.Toks.back());
    hint.Toks = Keep(tokens);
  }

 private:
  llvm::ArrayRef<clang::Token> Keep(llvm::ArrayRef<clang::Token> tokens) {
    return tokens.copy(preprocessor_.getPreprocessorAllocator());
  }

  clang::Preprocessor& preprocessor_;
};

// nvcc preprocesses in a step of its own, so `#define U #pragma unroll` works.
// This redefines such a macro as _Pragma("unroll").
class PragmaMacroRewriter : public clang::PPCallbacks {
 public:
  explicit PragmaMacroRewriter(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor) {}

  void MacroDefined(const clang::Token& name,
                    const clang::MacroDirective* directive) override {
    const clang::MacroInfo& macro = *directive->getMacroInfo();
    const llvm::ArrayRef<clang::Token> body = macro.tokens();
    if (body.size() < 2 || body[0].isNot(tok::hash) ||
        preprocessor_.getSpelling(body[1]) != "pragma" ||
        macro.isFunctionLike())
      return;
    std::string text;
    for (const clang::Token& token : body.drop_front(2))
      text += preprocessor_.getSpelling(token) + " ";

    const clang::SourceLocation place = body[0].getLocation();
    clang::Token tokens[] = {body[1], Make(tok::l_paren, place),
                             Make(tok::string_literal, place),
                             Make(tok::r_paren, place)};
    tokens[0].setIdentifierInfo(preprocessor_.getIdentifierInfo("_Pragma"));
    preprocessor_.CreateString('"' + clang::Lexer::Stringify(text) + '"',
                               tokens[2]);
    clang::MacroInfo& rewritten =
        *preprocessor_.AllocateMacroInfo(macro.getDefinitionLoc());
    rewritten.setDefinitionEndLoc(macro.getDefinitionEndLoc());
    rewritten.setTokens(tokens, preprocessor_.getPreprocessorAllocator());
    rewritten.setIsAllowRedefinitionsWithoutWarning(true);
    preprocessor_.appendDefMacroDirective(name.getIdentifierInfo(), &rewritten);
  }

 private:
  static clang::Token Make(tok::TokenKind kind, clang::SourceLocation place) {
    clang::Token token;
    token.startToken();
    token.setKind(kind);
    token.setLocation(place);
    token.setLength(1);
    return token;
  }

  clang::Preprocessor& preprocessor_;
};

}  // namespace

void RelaxUnrollPragmas(RuleHooks& hooks) {
  hooks.Ignore({clang::diag::err_pragma_loop_compatibility,
                clang::diag::err_pragma_loop_precedes_nonloop});
  hooks.token.emplace_back(UnrollRewriter(hooks.compiler.getPreprocessor()));
}

void AllowPragmasInMacros(RuleHooks& hooks) {
  clang::Preprocessor& preprocessor = hooks.compiler.getPreprocessor();
  preprocessor.addPPCallbacks(
      std::make_unique<PragmaMacroRewriter>(preprocessor));
}

}  // namespace gpurtc
