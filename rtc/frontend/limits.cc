#include "rtc/frontend/limits.h"

#include <string>
#include <utility>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/Lex/Preprocessor.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

// Clang's time grows with the square of these.
constexpr int kLongestChain = 10'000;
// The later stages recurse as deeply, on a stack four times this size.
constexpr ptrdiff_t kParserStackMib = 64;

// After a fatal error Clang instantiates no template and generates no code.
void ReportLimit(const Budget& budget, clang::DiagnosticsEngine& diagnostics,
                 clang::SourceLocation place) {
  if (diagnostics.hasFatalErrorOccurred()) return;
  diagnostics.Report(
      place, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal, "%0"))
      << budget.Explanation();
}

// Measures the chains that the parser builds by iteration or with little stack.
class ChainCounter {
 public:
  void Count(const clang::Token& token, Budget& budget) {
    if (statement_ended_ && token.isNot(tok::kw_else))
      chains_.branches = enclosing_.back().branches;
    statement_ended_ = token.isOneOf(tok::semi, tok::r_brace);

    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      enclosing_.push_back(chains_);
    } else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      chains_ = enclosing_.back();
      if (enclosing_.size() > 1) enclosing_.pop_back();
      if (token.is(tok::r_brace))
        chains_.operators = enclosing_.back().operators;
    } else if (token.isOneOf(tok::semi, tok::comma)) {
      chains_.operators = enclosing_.back().operators;
    } else if (token.is(tok::kw_else) && ++chains_.branches > kLongestChain) {
      budget.Exceed("nested else branches", std::to_string(kLongestChain));
    } else if (IsCostly(token) && ++chains_.operators > kLongestChain) {
      budget.Exceed("chained operators", std::to_string(kLongestChain));
    }
  }

 private:
  struct Chains {
    int operators = 0;
    int branches = 0;
  };

  static bool IsCostly(const clang::Token& token) {
    return token.isOneOf(tok::ampamp, tok::pipepipe, tok::question, tok::amp,
                         tok::pipe, tok::caret, tok::lessless,
                         tok::greatergreater, tok::equalequal,
                         tok::exclaimequal, tok::equal);
  }

  Chains chains_;
  std::vector<Chains> enclosing_ = {{}};
  bool statement_ended_ = false;
};

class TokenLimiter {
 public:
  TokenLimiter(Budget& budget, clang::Preprocessor& preprocessor,
               std::function<void(const clang::Token&)> next)
      : budget_(budget), preprocessor_(preprocessor), next_(std::move(next)) {}

  // Sees the tokens of directives and of macros' arguments too.
  void operator()(const clang::Token& token) {
    if (token.isAnnotation() || token.isOneOf(tok::eod, tok::eof)) {
      if (IsForParser()) next_(token);
      return;
    }
    // Pasting and quoting make few tokens, but long ones.
    constexpr unsigned kUsualLength = 8;
    budget_.CountTokens(1 + token.getLength() / (kUsualLength + 1));
    if (first_frame_ - Frame() > kParserStackMib << 20)
      budget_.Exceed("nesting",
                     std::to_string(kParserStackMib) + " MiB of stack");
    const bool is_for_parser = IsForParser();
    if (is_for_parser) chains_.Count(token, budget_);
    if (budget_.exceeded()) {
      EndInput(const_cast<clang::Token&>(token));  // It is the caller's own.
    } else if (is_for_parser) {
      next_(token);
    }
  }

 private:
  static const char* Frame() {
    return static_cast<const char*>(__builtin_frame_address(0));
  }

  bool IsForParser() {
    return std::exchange(parser_tokens_, preprocessor_.getTokenCount()) !=
           preprocessor_.getTokenCount();
  }

  // Whoever is reading then unwinds, and frees what it holds.
  void EndInput(clang::Token& token) {
    const clang::SourceLocation place = token.getLocation();
    ReportLimit(budget_, preprocessor_.getDiagnostics(),
                preprocessor_.getSourceManager().getExpansionLoc(place));
    token.startToken();
    token.setKind(tok::eof);
    token.setLocation(place);
  }

  Budget& budget_;
  clang::Preprocessor& preprocessor_;
  std::function<void(const clang::Token&)> next_;
  const char* first_frame_ = Frame();
  unsigned parser_tokens_ = preprocessor_.getTokenCount();
  ChainCounter chains_;
};

// Macros may multiply without ever yielding a token.
class ExpansionLimiter : public clang::PPCallbacks {
 public:
  explicit ExpansionLimiter(Budget& budget) : budget_(budget) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&,
                    clang::SourceRange, const clang::MacroArgs*) override {
    budget_.CountTokens(1);
    if (budget_.exceeded())
      name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

 private:
  Budget& budget_;
};

class InstantiationLimiter : public clang::ASTConsumer {
 public:
  InstantiationLimiter(Budget& budget, clang::DiagnosticsEngine& diagnostics)
      : budget_(budget), diagnostics_(diagnostics) {}

  void HandleTagDeclDefinition(clang::TagDecl*) override { Check(); }
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl*) override {
    Check();
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl*) override {
    Check();
  }

 private:
  void Check() {
    if (budget_.exceeded()) ReportLimit(budget_, diagnostics_, {});
  }

  Budget& budget_;
  clang::DiagnosticsEngine& diagnostics_;
};

}  // namespace

void LimitTokens(Budget& budget, clang::Preprocessor& preprocessor,
                 std::function<void(const clang::Token&)> next) {
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher(
      TokenLimiter(budget, preprocessor, std::move(next)));
  preprocessor.addPPCallbacks(std::make_unique<ExpansionLimiter>(budget));
}

std::unique_ptr<clang::ASTConsumer> LimitInstantiation(
    Budget& budget, clang::Preprocessor& preprocessor) {
  return std::make_unique<InstantiationLimiter>(budget,
                                                preprocessor.getDiagnostics());
}

}  // namespace gpurtc
