#include "tools/pto/linter/source_file.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

namespace gpurtc::pto {

using llvm::StringRef;

SourceFile::SourceFile(const std::filesystem::path& path,
                       const clang::LangOptions& language) {
  const auto read = llvm::MemoryBuffer::getFile(path.string());
  const std::string text = read ? (*read)->getBuffer().str() : "";
  lines_ = absl::StrSplit(text, '\n');
  clang::Lexer lexer({}, language, text.data(), text.data(),
                     text.data() + text.size());
  lexer.SetCommentRetentionState(true);
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof);
       lexer.LexFromRawLexer(token)) {
    if (token.isNot(clang::tok::comment)) continue;
    NoteComment(text, {lexer.getBufferLocation() - token.getLength(),
                       token.getLength()});
  }
}

void SourceFile::NoteComment(std::string_view text, std::string_view comment) {
  static const llvm::Regex kSilencer("NOLINT([A-Z]*)(\\([^)]*\\))?");
  llvm::SmallVector<StringRef> parts;
  if (!kSilencer.match(comment, &parts)) return;
  const StringRef reach = parts[1];
  const size_t line =
      1 + StringRef(text).take_front(parts[0].data() - text.data()).count('\n');
  llvm::SmallVector<StringRef> list;
  parts[2].trim("()").split(list, ',');
  for (const StringRef item : list) {
    const std::string kinds = item.trim().empty() ? "*" : item.trim().str();
    if (reach.empty()) silences_.push_back({kinds, line, line});
    if (reach == "NEXTLINE") silences_.push_back({kinds, line + 1, line + 1});
    if (reach == "BEGIN") silences_.push_back({kinds, line, 0});
    if (reach != "END") continue;
    const auto open = std::find_if(
        silences_.rbegin(), silences_.rend(), [&](const Silence& silence) {
          return silence.last == 0 && silence.kinds == kinds;
        });
    if (open != silences_.rend()) open->last = line;
  }
}

bool SourceFile::Silences(size_t line, const std::string& kind) const {
  return std::ranges::any_of(silences_, [&](const Silence& silence) {
    StringRef kinds = silence.kinds;
    return silence.first <= line && line <= silence.last &&
           (kinds.consume_back("*") ? kind.starts_with(kinds) : kind == kinds);
  });
}

}  // namespace gpurtc::pto
