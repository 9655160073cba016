#include "tools/diff/printf_format.h"

#include <algorithm>
#include <cstdlib>

#include "llvm/ADT/StringExtras.h"
#include "support/printf_format.h"

namespace gpurtc::diff {
namespace {

using llvm::StringRef;

// The length of the value that starts `text`, where `next` comes after it.
size_t ValueSize(char type, StringRef text, StringRef next) {
  constexpr size_t kLongest = 4096;
  text = text.take_front(kLongest);
  if (type == 'c') return text.empty() ? StringRef::npos : 1;
  if (type == 's') {
    return next.empty() ? std::min(text.find('\n'), text.size())
                        : text.find(next);
  }
  if (type == 'p' && text.ltrim(' ').starts_with("(nil)")) {
    return text.find(')') + 1;
  }
  constexpr size_t kLongestNumber = 400;
  const std::string number = text.take_front(kLongestNumber).str();
  char* end = nullptr;
  if (StringRef("diouxXp").contains(type)) {
    std::strtoull(number.c_str(), &end,
                  StringRef("xXp").contains(type) ? 16 : 10);
  } else {
    std::strtod(number.c_str(), &end);
  }
  const size_t size = end - number.c_str();
  return size == 0 || text.ltrim(' ').starts_with('\n') ? StringRef::npos
                                                        : size;
}

}  // namespace

PrintfFormat::PrintfFormat(std::string_view format) {
  PrintfParser parser(format);
  while (const std::optional<PrintfPiece> piece = parser.Next()) {
    if (!piece->is_conversion()) {
      fields_.back().literal += piece->literal;
      literal_size_ += piece->literal.size();
      continue;
    }
    Field field = {.argument = piece->value.index, .type = piece->type};
    if (StringRef(piece->flags).contains('-')) {
      field.left_aligned_in = piece->width.written;
    }
    fields_.push_back(std::move(field));
  }
}

std::optional<PrintfFormat::Match> PrintfFormat::MatchStart(
    std::string_view text) const {
  Match match;
  StringRef rest = text;
  for (const Field& field : fields_) {
    if (field.type != 0) {
      const size_t size = ValueSize(field.type, rest, field.literal);
      if (size == StringRef::npos) return std::nullopt;
      match.values.push_back(
          {field.argument, field.type, rest.take_front(size).trim(' ')});
      rest = rest.drop_front(size);
      for (size_t i = size; i < field.left_aligned_in; ++i) {
        rest.consume_front(" ");
      }
    }
    if (!rest.consume_front(field.literal)) return std::nullopt;
  }
  match.text = text.substr(0, text.size() - rest.size());
  if (match.text.empty()) return std::nullopt;
  return match;
}

}  // namespace gpurtc::diff
