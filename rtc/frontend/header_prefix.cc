#include "rtc/frontend/header_prefix.h"

#include <optional>
#include <utility>

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace gpurtc {
namespace {

struct Directive {
  llvm::StringRef Word(size_t index) const {
    return index < words.size() ? words[index] : "";
  }

  std::vector<llvm::StringRef> words;  // After the #.
  std::string tokens;
  size_t end = 0;
};

class DirectiveReader {
 public:
  explicit DirectiveReader(const std::string& source)
      : source_(source),
        lexer_({}, options_, source.data(), source.data(),
               source.data() + source.size()) {
    lexer_.LexFromRawLexer(token_);
  }

  // Empty at the first code.
  std::optional<Directive> Next() {
    if (token_.isNot(clang::tok::hash)) return std::nullopt;
    Directive directive;
    for (lexer_.LexFromRawLexer(token_);
         token_.isNot(clang::tok::eof) && !token_.isAtStartOfLine();
         lexer_.LexFromRawLexer(token_)) {
      const llvm::StringRef word(Start(), token_.getLength());
      directive.words.push_back(word);
      // "#define F(x)" is not "#define F (x)".
      if (token_.hasLeadingSpace()) directive.tokens += ' ';
      directive.tokens += word;
    }
    // An unfinished comment at the end must still be reported.
    directive.end = (token_.is(clang::tok::eof) && !directive.words.empty()
                         ? directive.words.back().end()
                         : Start()) -
                    source_.data();
    return directive;
  }

 private:
  static clang::LangOptions Options() {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = true;
    options.LineComment = options.RawStringLiterals = true;
    return options;
  }

  const char* Start() const {
    return lexer_.getBufferLocation() - token_.getLength();
  }

  const std::string& source_;
  const clang::LangOptions options_ = Options();
  clang::Lexer lexer_;
  clang::Token token_;
};

// The others depend on where they stand, or leave state that a PCH drops.
bool CanBePrecompiled(const Directive& directive) {
  constexpr llvm::StringLiteral kKinds[] = {
      "include", "define", "undef", "if",     "ifdef", "ifndef",
      "elif",    "else",   "endif", "pragma", "error", "warning"};
  return llvm::is_contained(kKinds, directive.Word(0)) &&
         !llvm::is_contained(directive.words, "push_macro") &&
         (directive.Word(0) == "define" ||
          !llvm::is_contained(directive.words, "__LINE__"));
}

}  // namespace

HeaderPrefix FindHeaderPrefix(const std::string& source,
                              const PchRules& rules) {
  HeaderPrefix prefix;
  DirectiveReader reader(source);
  std::string step;
  int depth = 0;
  bool has_ended = false;
  while (const std::optional<Directive> directive = reader.Next()) {
    const llvm::StringRef kind = directive->Word(0);
    if (kind == "pragma" &&
        llvm::is_contained(rules.forbidding_pragmas, directive->Word(1))) {
      prefix.forbids_pch = true;
      break;
    }
    if (kind == "pragma" &&
        llvm::is_contained(rules.stop_pragmas, directive->Word(1)))
      break;
    has_ended |= !CanBePrecompiled(*directive);
    if (has_ended) continue;
    step += directive->tokens + '\n';
    if (kind.starts_with("if")) ++depth;
    if (kind == "endif") --depth;
    if (depth == 0)
      prefix.steps.push_back({std::exchange(step, ""), directive->end});
  }
  return prefix;
}

}  // namespace gpurtc
