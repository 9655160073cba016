#include "tools/pto/linter/dialect.h"

#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace gpurtc::pto {
namespace {

using llvm::is_contained;
using llvm::StringRef;

constexpr StringRef kMarks[] = {"__tf__", "__in__", "__out__", "__global__"};
constexpr StringRef kAddressSpaces[] = {"__gm__",   "__ubuf__",    "__cbuf__",
                                        "__ca__",   "__cb__",      "__cc__",
                                        "__fbuf__", "__biasbuf__", "__ssbuf__"};
constexpr StringRef kIgnoredKeywords[] = {"__aicore__", "__simt_vf__",
                                          "__simt_callee__", "__VEC_SCOPE__"};
// The rules look for calls of these, which a macro would hide.
constexpr StringRef kPrimitives[] = {
    "__cce_get_tile_ptr", "set_flag", "wait_flag", "pipe_barrier",
    "PtoSetWaitFlag",     "TSYNC",    "TASSIGN"};

// A tile's data is made a pointer, so that code which mistakes it for one still
// has a whole syntax tree. The library's macros are for a file that lacks it.
constexpr char kOtherDefinitions[] = R"(
#define tile_size(...) *
#define __pto_tile_size_after_name(...) __attribute__((vector_size(32)))
#define LAUNCH_BOUND(...)
#define AICORE
#define PTO_INLINE inline __attribute__((always_inline))
#define PTO_INST __pto_mark("PTO_INST") PTO_INLINE
#define PTO_INTERNAL __pto_mark("PTO_INTERNAL") PTO_INLINE
)";

std::vector<StringRef> Tokens(const std::string& source) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  language.CUDA = true;  // For <<< and >>>.
  clang::Lexer lexer({}, language, source.data(), source.data(),
                     source.data() + source.size());
  std::vector<StringRef> tokens;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof);
       lexer.LexFromRawLexer(token)) {
    tokens.emplace_back(lexer.getBufferLocation() - token.getLength(),
                        token.getLength());
  }
  return tokens;
}

StringRef FirstAddressSpace(StringRef text) {
  for (const StringRef space : kAddressSpaces) {
    if (text.contains(space)) return space;
  }
  return "";
}

}  // namespace

std::string KeywordDefinitions() {
  std::string text = "#define __pto_mark(x) __attribute__((annotate(x)))\n";
  for (const StringRef mark : kMarks) {
    text += ("#define " + mark + " __pto_mark(\"" + mark + "\")\n").str();
  }
  for (const StringRef word :
       llvm::concat<const StringRef>(kAddressSpaces, kIgnoredKeywords)) {
    text += ("#define " + word + "\n").str();
  }
  for (const StringRef name : kPrimitives)
    text += ("#undef " + name + "\n").str();
  return text + kOtherDefinitions;
}

std::string ToStandardSyntax(const std::string& source) {
  const std::vector<StringRef> tokens = Tokens(source);
  // Past either end, it is empty.
  const auto at = [&](size_t i) { return i < tokens.size() ? tokens[i] : ""; };
  std::string result;
  const char* copied = source.data();
  const auto replace = [&](size_t first, size_t last, const llvm::Twine& text) {
    result.append(copied, tokens[first].begin()).append(text.str());
    copied = tokens[last].end();
    for (const char* byte = tokens[first].begin(); byte != copied; ++byte) {
      if (*byte == '\n') result += "\\\n";
    }
  };
  for (size_t i = 0; i < tokens.size(); ++i) {
    const StringRef token = tokens[i];
    const bool defined = at(i - 2) == "#" && at(i - 1) == "define";
    if (defined || (at(i - 2) == "#" && at(i - 1) == "undef")) {
      if (is_contained(kMarks, token) || is_contained(kPrimitives, token) ||
          is_contained(kAddressSpaces, token)) {
        replace(i, i, "__pto_disarmed" + token);
      } else if (defined && (token == "PTO_INTERNAL" || token == "PTO_INST")) {
        replace(i, i, token + " __pto_mark(\"" + token + "\") ");
      }
    } else if (token == "[" && at(i + 1) == "aicore" && at(i + 2) == "]") {
      replace(i, i + 2, " ");
    } else if (token == "tile_size" && at(i - 1) == "TileDType") {
      replace(i, i, "__pto_tile_size_after_name");
    } else if (token == "<<<" && at(i - 1) != "operator") {
      size_t end = i;
      while (!is_contained({">>>", ";", ""}, at(end))) ++end;
      if (at(end) != ">>>") continue;
      replace(i, end, "");
      i = end;
    }
  }
  return result.append(copied, source.data() + source.size());
}

bool IsMarked(const clang::Decl& declaration, std::string_view keyword) {
  for (const clang::Decl* written : declaration.redecls()) {
    for (const auto* mark : written->specific_attrs<clang::AnnotateAttr>()) {
      if (mark->getAnnotation() == StringRef(keyword)) return true;
    }
  }
  return false;
}

bool NamesAddressSpace(const clang::SourceManager& sources,
                       clang::SourceLocation start) {
  const StringRef text =
      StringRef(sources.getCharacterData(sources.getSpellingLoc(start)))
          .take_until([](char c) { return c == '{' || c == ';'; });
  return !FirstAddressSpace(text).empty();
}

bool IsInGlobalMemory(const clang::Decl& parameter) {
  const clang::SourceManager& sources =
      parameter.getASTContext().getSourceManager();
  const auto [file, offset] =
      sources.getDecomposedSpellingLoc(parameter.getLocation());
  const StringRef before = sources.getBufferData(file).take_front(offset);
  return before.substr(before.find_last_of(",(") + 1).contains("__gm__");
}

std::string_view AddressSpaceOf(const clang::SourceManager& sources,
                                const clang::ExplicitCastExpr& cast) {
  const StringRef text =
      sources.getCharacterData(sources.getSpellingLoc(cast.getBeginLoc()));
  return FirstAddressSpace(
      text.take_until([](char c) { return c == '*' || c == ')'; }));
}

}  // namespace gpurtc::pto
