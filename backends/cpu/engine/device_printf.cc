#include "backends/cpu/engine/device_printf.h"

#include <cstdint>
#include <cstdio>

#include "support/printf_format.h"

namespace gpurtc::cpu {
namespace {

// Formats the piece's value as a T, which `length` names to the C library.
template <typename T>
void Append(const PrintfPiece& piece, const char* length,
            const std::byte* arguments, std::string& text) {
  std::string conversion = "%";
  conversion.append(piece.flags).append("*.*").append(length) += piece.type;
  const auto print = [&](char* buffer, size_t size) {
    return std::snprintf(
        buffer, size, conversion.c_str(), piece.width.Read(arguments),
        piece.precision.Read(arguments), piece.value.Read<T>(arguments));
  };
  const int size = print(nullptr, 0);
  if (size <= 0) return;
  const size_t start = text.size();
  text.resize(start + size);
  print(text.data() + start, size + 1);
}

void AppendConversion(const PrintfPiece& piece, const std::byte* arguments,
                      std::string& text) {
  switch (piece.type) {
    case 's':
    case 'p':
      return Append<const char*>(piece, "", arguments, text);
    case 'c':
      return Append<int32_t>(piece, "", arguments, text);
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X':
      if (piece.value.size == sizeof(int64_t))
        return Append<int64_t>(piece, "l", arguments, text);
      if (piece.length == "hh")
        return Append<int32_t>(piece, "hh", arguments, text);
      return Append<int32_t>(piece, piece.length.empty() ? "" : "h", arguments,
                             text);
    default:
      return Append<double>(piece, "", arguments, text);
  }
}

}  // namespace

int FormatDevicePrintf(const char* format, const std::byte* arguments,
                       std::string& text) {
  if (format == nullptr) return -1;
  PrintfParser parser(format);
  while (const std::optional<PrintfPiece> piece = parser.Next()) {
    if (piece->is_conversion()) {
      AppendConversion(*piece, arguments, text);
    } else {
      text += piece->literal;
    }
  }
  return static_cast<int>(parser.argument_count());
}

}  // namespace gpurtc::cpu
