#include "rtc/frontend/token_rewriting.h"

#include <string>

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

class TokenRewriter {
 public:
  TokenRewriter(const AssemblySpelling::Table& constraints, bool follows_edg,
                clang::Preprocessor& preprocessor)
      : constraints_(constraints),
        follows_edg_(follows_edg),
        preprocessor_(preprocessor) {}

  void operator()(clang::Token& token) {
    MendAssembly(token);
    if (follows_edg_ && token.is(tok::annot_pragma_loop_hint))
      MendUnrollPragma(token);
  }

 private:
  enum class Assembly : uint8_t { kOutside, kTemplate, kOperands };

  void MendAssembly(clang::Token& token) {
    if (token.is(tok::kw_asm)) {
      assembly_ = Assembly::kTemplate;
    } else if (assembly_ == Assembly::kOutside) {
      return;
    } else if (token.isOneOf(tok::colon, tok::coloncolon, tok::semi)) {
      assembly_ =
          token.is(tok::semi) ? Assembly::kOutside : Assembly::kOperands;
    } else if (token.is(tok::r_paren) && assembly_ == Assembly::kTemplate) {
      assembly_ = Assembly::kOutside;
    } else if (token.is(tok::string_literal)) {
      const std::string text = preprocessor_.getSpelling(token);
      if (assembly_ == Assembly::kOperands) {
        Respell(token, WithClangsConstraint(text));
      } else if (follows_edg_) {
        Respell(token, WithEscapedPercents(text));
      }
    }
  }

  std::string WithClangsConstraint(const std::string& text) const {
    const llvm::StringRef letter = llvm::StringRef(text).trim("\"=+&");
    const auto found = constraints_.find(letter.str());
    if (found == constraints_.end()) return text;
    return std::string(text).replace(text.find(found->first), letter.size(),
                                     found->second);
  }

  // Doubles the % of "%laneid" or "%p", which Clang would take for an operand.
  static std::string WithEscapedPercents(const std::string& text) {
    std::string escaped;
    for (size_t i = 0; i < text.size(); ++i) {
      escaped += text[i];
      if (text[i] == '%' &&
          (text[i + 1] == '%' || llvm::isAlpha(text[i + 1]))) {
        escaped += '%';
        i += text[i + 1] == '%' ? 1 : 0;
      }
    }
    return escaped;
  }

  void Respell(clang::Token& token, const std::string& text) {
    if (text == preprocessor_.getSpelling(token)) return;
    preprocessor_.CreateString(text, token, token.getLocation(),
                               token.getLocation());
    token.clearFlag(clang::Token::NeedsCleaning);
  }

  // Drops a pragma that no loop follows, and makes a count below 1 mean 1.
  void MendUnrollPragma(clang::Token& pragma) {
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

  llvm::ArrayRef<clang::Token> Keep(llvm::ArrayRef<clang::Token> tokens) {
    return tokens.copy(preprocessor_.getPreprocessorAllocator());
  }

  AssemblySpelling::Table constraints_;
  bool follows_edg_;
  clang::Preprocessor& preprocessor_;
  Assembly assembly_ = Assembly::kOutside;
};

}  // namespace

std::function<void(clang::Token&)> RewriteTokens(
    const AssemblySpelling::Table& constraints, bool follows_edg,
    clang::Preprocessor& preprocessor) {
  if (follows_edg) {
    for (const unsigned error : {clang::diag::err_pragma_loop_compatibility,
                                 clang::diag::err_pragma_loop_precedes_nonloop})
      preprocessor.getDiagnostics().setSeverity(
          error, clang::diag::Severity::Ignored, {});
  }
  return TokenRewriter(constraints, follows_edg, preprocessor);
}

}  // namespace gpurtc
