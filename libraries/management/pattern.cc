#include "libraries/management/pattern.h"

#include <cstdint>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "support/error.h"

namespace gpurtc::management {
namespace {

absl::Status Malformed(const std::string& text) {
  return MakeError(ErrorKind::kInvalidProfile,
                   "'%s' does not make a valid placeholder.", text);
}

absl::StatusOr<std::string> Evaluate(const std::string& expression,
                                     FactFinder find) {
  const size_t sign = expression.find_first_of("+*/");
  ASSIGN_OR_RETURN(std::string fact, find(expression.substr(0, sign)));
  if (sign == std::string::npos) return fact;
  uint64_t left = 0;
  uint64_t right = 0;
  if (!absl::SimpleAtoi(fact, &left) ||
      !absl::SimpleAtoi(expression.substr(sign + 1), &right) || right == 0)
    return Malformed(expression);
  if (expression[sign] == '+') return std::to_string(left + right);
  return std::to_string(expression[sign] == '*' ? left * right : left / right);
}

absl::StatusOr<std::string> Format(const std::string& value,
                                   const std::string& format) {
  const bool is_hex = format.ends_with('x') || format.ends_with('X');
  uint64_t number = 0;
  if (is_hex && !absl::SimpleAtoi(value, &number)) return Malformed(format);
  const std::string conversion = "%" + format + (is_hex ? "" : "s");
  std::string text;
  if (!absl::FormatUntyped(
          &text, absl::UntypedFormatSpec(conversion),
          {is_hex ? absl::FormatArg(number) : absl::FormatArg(value)}))
    return Malformed(format);
  return text;
}

}  // namespace

absl::StatusOr<std::string> Expand(const std::string& pattern,
                                   FactFinder find) {
  std::string text;
  size_t done = 0;
  for (size_t start = pattern.find("${"); start != std::string::npos;
       start = pattern.find("${", done)) {
    const size_t end = pattern.find('}', start);
    if (end == std::string::npos) return Malformed(pattern.substr(start));
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(pattern.substr(start + 2, end - start - 2), ':');
    ASSIGN_OR_RETURN(const std::string value, Evaluate(parts.first, find));
    ASSIGN_OR_RETURN(const std::string formatted, Format(value, parts.second));
    text.append(pattern, done, start - done).append(formatted);
    done = end + 1;
  }
  return text.append(pattern, done);
}

}  // namespace gpurtc::management
