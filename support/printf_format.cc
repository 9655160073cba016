#include "support/printf_format.h"

#include <charconv>

namespace gpurtc {
namespace {

bool IsOneOf(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

// Returns 0 if devices have no such conversion.
size_t ValueSize(char type, std::string_view length) {
  if (IsOneOf(type, "aAeEfFgGsp")) return 8;
  if (IsOneOf(type, "diouxX"))
    return length.empty() || length.starts_with('h') ? 4 : 8;
  return type == 'c' ? 4 : 0;
}

}  // namespace

std::optional<PrintfPiece> PrintfParser::Next() {
  if (rest_.empty()) return std::nullopt;
  if (rest_.starts_with('%')) {
    const PrintfParser start = *this;
    if (std::optional<PrintfPiece> piece = TakeConversion()) return piece;
    *this = start;
  }
  return PrintfPiece{.literal = Take(rest_.find('%', 1))};
}

std::optional<PrintfPiece> PrintfParser::TakeConversion() {
  Take(1);
  PrintfPiece piece = {.flags = TakeAnyOf("-+ #0")};
  const std::optional<PrintfNumber> width = TakeNumber();
  std::optional<PrintfNumber> precision = piece.precision;
  if (rest_.starts_with('.')) {
    Take(1);
    precision = TakeNumber();
  }
  piece.length = TakeAnyOf("hlzjtL");
  if (!width || !precision || rest_.empty()) return std::nullopt;
  if (rest_.starts_with('%')) return PrintfPiece{.literal = Take(1)};

  piece.width = *width;
  piece.precision = *precision;
  piece.type = Take(1).front();
  const size_t size = ValueSize(piece.type, piece.length);
  if (size == 0) return std::nullopt;
  piece.value = TakeArgument(size);
  return piece;
}

// No digits give 0, and a number that no int holds gives nothing.
std::optional<PrintfNumber> PrintfParser::TakeNumber() {
  PrintfNumber number;
  if (rest_.starts_with('*')) {
    Take(1);
    number.argument = TakeArgument(sizeof(int));
    return number;
  }
  const std::string_view digits = TakeAnyOf("0123456789");
  if (std::from_chars(digits.begin(), digits.end(), number.written).ec ==
      std::errc::result_out_of_range)
    return std::nullopt;
  return number;
}

PrintfArgument PrintfParser::TakeArgument(size_t size) {
  const size_t offset = (packed_size_ + size - 1) / size * size;
  packed_size_ = offset + size;
  return {.index = argument_count_++, .offset = offset, .size = size};
}

std::string_view PrintfParser::TakeAnyOf(std::string_view characters) {
  return Take(rest_.find_first_not_of(characters));
}

std::string_view PrintfParser::Take(size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  return taken;
}

}  // namespace gpurtc
