// As in AMD's assembler, a line holds one instruction, commas are optional, and
// operators have the GNU assembler's precedence.
#include "ir/gcn/parser.h"

#include <map>

#include "ir/ptx/opcode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace gpurtc::gcn {
namespace {

using llvm::StringRef;
using ptx::Error;

constexpr int kMostNesting = 64;
constexpr int64_t kRegistersInBank = 256;

bool IsNameCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
}

std::string WithoutComments(StringRef text) {
  std::string code;
  while (!text.empty()) {
    if (text.starts_with(";") || text.starts_with("//")) {
      text = text.substr(text.find('\n'));
    } else if (text.consume_front("/*")) {
      code += ' ';
      text = text.split("*/").second;
    } else {
      code += text.front();
      text = text.drop_front();
    }
  }
  return code;
}

absl::StatusOr<uint64_t> Apply(StringRef op, uint64_t a, uint64_t b) {
  const auto left = static_cast<int64_t>(a);
  const auto right = static_cast<int64_t>(b);
  switch (op[0]) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    case '<':
      return a << b % 64;
    case '>':
      return a >> b % 64;
    default:
      if (right == 0) return Error("an expression divides by zero");
      if (right == -1) return op == "/" ? -a : 0;
      return op == "/" ? left / right : left % right;
  }
}

// The offset of ds_swizzle that swizzle(MODE, ...) stands for.
absl::StatusOr<int64_t> SwizzlePattern(StringRef mode, StringRef bits,
                                       const std::vector<int64_t>& numbers) {
  const auto masks = [](int64_t kept, int64_t set, int64_t flipped) {
    return kept | set << 5 | flipped << 10;
  };
  const auto below = [&](size_t count, int64_t limit) {
    return numbers.size() == count && llvm::all_of(numbers, [&](int64_t each) {
             return each >= 0 && each < limit;
           });
  };
  if (mode == "QUAD_PERM" && below(4, 4))
    return 0x8000 | numbers[0] | numbers[1] << 2 | numbers[2] << 4 |
           numbers[3] << 6;
  if (mode == "BITMASK_PERM" && bits.size() == 5 &&
      bits.find_first_not_of("01pi") == StringRef::npos) {
    int64_t pattern = 0;
    for (const char c : bits)
      pattern = pattern << 1 | masks(llvm::isAlpha(c), c == '1', c == 'i');
    return pattern;
  }
  if (!numbers.empty() && llvm::isPowerOf2_64(numbers[0])) {
    if (mode == "SWAP" && below(1, 17)) return masks(31, 0, numbers[0]);
    if (mode == "REVERSE" && below(1, 33)) return masks(31, 0, numbers[0] - 1);
    if (mode == "BROADCAST" && below(2, 33) && numbers[1] < numbers[0])
      return masks(32 - numbers[0], numbers[1], 0);
  }
  return Error("gpurtc cannot read this swizzle(%s, ...)", mode.str());
}

class Parser {
 public:
  absl::Status ReadLine(StringRef line, int number,
                        std::vector<Statement>& statements) {
    rest_ = line;
    if (Next("#")) return absl::OkStatus();
    while (!AtEnd()) {
      Statement& statement = statements.emplace_back(Statement{.line = number});
      const StringRef name = TakeName();
      if (name.empty()) return Unexpected();
      if (Take(":")) {
        statement.is_label = true;
        statement.name = llvm::isDigit(name[0])
                             ? NumberedLabel(name, ++definitions_[name.str()])
                             : name.str();
        continue;
      }
      statement.name = name.lower();
      if (name.starts_with("."))
        return MakeError(ErrorKind::kNotSupported,
                         "gpurtc does not support the directive '%s'",
                         statement.name);
      while (!AtEnd()) {
        if (!Take(",") && !Take("&")) RETURN_IF_ERROR(ReadItem(statement));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Operand> ReadOnlyRegister(StringRef text) {
    rest_ = text;
    if (!IsAtRegister()) return Unexpected();
    return ReadRegister();
  }

 private:
  // A label such as "1" may be defined often. "1b" and "1f" name the nearest.
  static std::string NumberedLabel(StringRef number, int definition) {
    return number.str() + "#" + std::to_string(definition);
  }

  bool AtEnd() {
    rest_ = rest_.ltrim();
    return rest_.empty();
  }
  bool Next(StringRef text) { return !AtEnd() && rest_.starts_with(text); }
  bool Take(StringRef text) { return Next(text) && rest_.consume_front(text); }
  absl::Status Expect(StringRef text) {
    return Take(text) ? absl::OkStatus() : Unexpected();
  }
  absl::Status Unexpected() {
    return AtEnd() ? Error("the line ends too early")
                   : Error("'%s' is unexpected", rest_.rtrim().str());
  }
  StringRef NextName() {
    return AtEnd() ? StringRef() : rest_.take_while(IsNameCharacter);
  }
  StringRef TakeName() {
    const StringRef name = NextName();
    rest_ = rest_.substr(name.size());
    return name;
  }
  bool IsAtName() { return !NextName().empty() && !llvm::isDigit(rest_[0]); }
  bool IsAtNumberedOperand() {
    return Next("%") && rest_.size() > 1 && llvm::isDigit(rest_[1]);
  }
  bool IsAtRegister() {
    const StringRef name = NextName();
    if (IsAtNumberedOperand() ||
        llvm::is_contained({"vcc", "vcc_lo", "vcc_hi", "exec", "exec_lo",
                            "exec_hi", "m0", "null", "off"},
                           name))
      return true;
    if (name.empty() || !StringRef("vsa").contains(name[0])) return false;
    return name.size() == 1 ? rest_.drop_front().ltrim().starts_with("[")
                            : llvm::all_of(name.drop_front(), llvm::isDigit);
  }
  bool IsAtFunction(StringRef name) {
    return NextName() == name &&
           rest_.substr(name.size()).ltrim().starts_with("(");
  }
  bool TakeFunction(StringRef name) {
    return IsAtFunction(name) && Take(name) && Take("(");
  }
  bool IsAtFloat() {
    const StringRef name = NextName();
    return !name.empty() && llvm::isDigit(name[0]) &&
           !name.starts_with_insensitive("0x") &&
           name.find_first_of(".eE") != StringRef::npos;
  }

  absl::StatusOr<uint64_t> ReadTerm(int depth) {
    if (depth > kMostNesting)
      return Error("an expression is nested too deeply");
    if (Take("(")) {
      ASSIGN_OR_RETURN(const uint64_t value, ReadLevel(0, depth + 1));
      RETURN_IF_ERROR(Expect(")"));
      return value;
    }
    for (const StringRef sign : {"-", "~", "+"}) {
      if (!Take(sign)) continue;
      ASSIGN_OR_RETURN(const uint64_t value, ReadTerm(depth + 1));
      return sign == "-" ? -value : sign == "~" ? ~value : value;
    }
    uint64_t value = 0;
    if (NextName().getAsInteger(0, value)) return Unexpected();
    TakeName();
    return value;
  }

  absl::StatusOr<uint64_t> ReadLevel(size_t level, int depth) {
    constexpr StringRef kOperators[] = {"+ -", "| & ^", "* / % << >>"};
    if (level == std::size(kOperators)) return ReadTerm(depth);
    ASSIGN_OR_RETURN(uint64_t value, ReadLevel(level + 1, depth));
    const auto operators = llvm::split(kOperators[level], ' ');
    while (!IsAtNumberedOperand()) {
      const auto found =
          llvm::find_if(operators, [&](StringRef op) { return Take(op); });
      if (found == operators.end()) break;
      ASSIGN_OR_RETURN(const uint64_t right, ReadLevel(level + 1, depth));
      ASSIGN_OR_RETURN(value, Apply(*found, value, right));
    }
    return value;
  }

  absl::StatusOr<int64_t> ReadExpression() { return ReadLevel(0, 0); }

  absl::StatusOr<Operand> ReadRegister() {
    if (Take("%")) return Operand{.name = "%" + TakeName().str()};
    const StringRef name = TakeName();
    int64_t first = 0;
    if (name.size() > 1 &&
        (name == "m0" || name.drop_front().getAsInteger(10, first)))
      return Operand{.name = name.str()};
    int64_t last = first;
    if (name.size() == 1 && Take("[")) {
      ASSIGN_OR_RETURN(first, ReadExpression());
      ASSIGN_OR_RETURN(last, Take(":") ? ReadExpression() : first);
      RETURN_IF_ERROR(Expect("]"));
    }
    if (first < 0 || last < first || last >= kRegistersInBank)
      return Error("a register's number is out of range");
    return Operand{.name = name.take_front().str(),
                   .first = static_cast<unsigned>(first),
                   .count = static_cast<unsigned>(last - first + 1)};
  }

  // Between bars, | is no operator.
  absl::StatusOr<Operand> ReadValue(bool is_in_bars) {
    if (IsAtRegister()) return ReadRegister();
    const StringRef start = rest_;
    const bool is_negative = Take("-");
    if (IsAtFloat()) {
      std::string text = TakeName().str();
      if (llvm::toLower(text.back()) == 'e' && (Next("-") || Next("+"))) {
        text += Take("-") ? '-' : '+';
        Take("+");
        text += TakeName();
      }
      Operand operand = {.kind = Operand::Kind::kFloat};
      if (StringRef(text).getAsDouble(operand.real))
        return Error("'%s' is not a number", text);
      if (is_negative) operand.real = -operand.real;
      return operand;
    }
    rest_ = start;
    ASSIGN_OR_RETURN(const uint64_t value,
                     is_in_bars ? ReadTerm(0) : ReadLevel(0, 0));
    return Operand{.kind = Operand::Kind::kInteger,
                   .integer = static_cast<int64_t>(value)};
  }

  absl::StatusOr<Operand> ReadOperand() {
    const StringRef start = rest_;
    const bool has_minus =
        Take("-") && (IsAtRegister() || Next("|") || IsAtFunction("abs"));
    if (!has_minus) rest_ = start;
    const bool has_neg = TakeFunction("neg");
    const bool has_sext = TakeFunction("sext");
    const bool has_abs = TakeFunction("abs");
    const bool has_bars = Take("|");
    ASSIGN_OR_RETURN(Operand operand, ReadValue(has_bars));
    if (has_bars) RETURN_IF_ERROR(Expect("|"));
    for (const bool is_open : {has_abs, has_sext, has_neg}) {
      if (is_open) RETURN_IF_ERROR(Expect(")"));
    }
    operand.is_negated = has_minus || has_neg;
    operand.is_absolute = has_abs || has_bars;
    operand.is_sign_extended = has_sext;
    return operand;
  }

  absl::Status ReadList(std::vector<int64_t>& numbers, StringRef end) {
    do {
      ASSIGN_OR_RETURN(numbers.emplace_back(), ReadExpression());
    } while (Take(","));
    return Expect(end);
  }

  absl::StatusOr<int64_t> ReadSwizzle() {
    const StringRef mode = TakeName();
    RETURN_IF_ERROR(Expect(","));
    std::vector<int64_t> numbers;
    StringRef bits;
    if (Take("\"")) {
      std::tie(bits, rest_) = rest_.split('"');
      RETURN_IF_ERROR(Expect(")"));
    } else {
      RETURN_IF_ERROR(ReadList(numbers, ")"));
    }
    return SwizzlePattern(mode, bits, numbers);
  }

  absl::Status ReadModifier(Modifier& modifier) {
    if (Take("(")) {
      if (!IsAtName()) return ReadList(modifier.numbers, ")");
      // Such as hwreg(HW_REG_HW_ID, 0, 4), whose instruction is refused later.
      const auto [inside, after] = rest_.split(')');
      modifier.word = inside;
      rest_ = after;
    } else if (!Take(":")) {
      return absl::OkStatus();
    } else if (Take("[")) {
      return ReadList(modifier.numbers, "]");
    } else if (TakeFunction("swizzle")) {
      ASSIGN_OR_RETURN(modifier.numbers.emplace_back(), ReadSwizzle());
    } else if (IsAtName()) {
      modifier.word = TakeName();
    } else {
      ASSIGN_OR_RETURN(modifier.numbers.emplace_back(), ReadExpression());
    }
    return absl::OkStatus();
  }

  absl::Status ReadItem(Statement& statement) {
    const StringRef name = NextName();
    if (name.size() > 1 && llvm::all_of(name.drop_back(), llvm::isDigit) &&
        (name.back() == 'b' || name.back() == 'f')) {
      const StringRef number = TakeName().drop_back();
      statement.modifiers.push_back({NumberedLabel(
          number, definitions_[number.str()] + (name.back() == 'f' ? 1 : 0))});
    } else if (IsAtName() && !IsAtRegister() && !IsAtFunction("neg") &&
               !IsAtFunction("abs") && !IsAtFunction("sext")) {
      statement.modifiers.push_back({TakeName().str()});
      return ReadModifier(statement.modifiers.back());
    } else {
      ASSIGN_OR_RETURN(statement.operands.emplace_back(), ReadOperand());
    }
    return absl::OkStatus();
  }

  StringRef rest_;
  std::map<std::string, int> definitions_;  // Of each numbered label, so far.
};

}  // namespace

absl::StatusOr<std::vector<Statement>> Parse(std::string_view text) {
  const std::string code = WithoutComments(text);
  std::vector<Statement> statements;
  Parser parser;
  int number = 0;
  for (const StringRef line : llvm::split(code, '\n')) {
    const absl::Status status = parser.ReadLine(line, ++number, statements);
    if (!status.ok())
      return MakeError(KindOf(status), "line %d: %s", number, status.message());
  }
  return statements;
}

absl::StatusOr<Operand> ParseRegister(std::string_view text) {
  return Parser().ReadOnlyRegister(text);
}

}  // namespace gpurtc::gcn
