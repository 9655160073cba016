#include "rtc/ir/ptx/parser.h"

#include <bit>
#include <utility>

#include "llvm/ADT/StringExtras.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

// More than a real function has, and few enough to declare at once.
constexpr uint64_t kMostRegisters = 1 << 16;

bool IsWordCharacter(char c) {
  return llvm::isAlnum(c) || llvm::StringRef("_$%.").contains(c);
}

std::optional<Atom> ParseNumber(llvm::StringRef word, bool is_negative) {
  Atom atom;
  const bool is_float = word.consume_front_insensitive("0f");
  if (is_float || word.consume_front_insensitive("0d")) {
    const size_t digits = is_float ? 8 : 16;
    if (word.size() != digits || !llvm::to_integer(word, atom.bits, 16))
      return std::nullopt;
    atom.kind = is_float ? Atom::Kind::kFloat : Atom::Kind::kDouble;
    if (is_negative) atom.bits ^= uint64_t{1} << (4 * digits - 1);
  } else if (llvm::to_integer(word.rtrim("uU"), atom.bits)) {
    atom.kind = Atom::Kind::kInteger;
    if (is_negative) atom.bits = -atom.bits;
  } else if (double value = 0; !word.getAsDouble(value)) {
    atom.kind = Atom::Kind::kDouble;
    atom.bits = std::bit_cast<uint64_t>(is_negative ? -value : value);
  } else {
    return std::nullopt;
  }
  return atom;
}

class Parser {
 public:
  explicit Parser(llvm::StringRef text) : rest_(text) {}

  absl::StatusOr<std::vector<Statement>> ParseAll() {
    std::vector<Statement> statements;
    for (SkipSpace(); !rest_.empty(); SkipSpace()) {
      if (Take(';')) continue;
      Statement& statement = statements.emplace_back();
      statement.line = line_;
      RETURN_IF_ERROR(ParseStatement(statement));
    }
    return statements;
  }

 private:
  void Advance(size_t count) {
    line_ += static_cast<int>(rest_.take_front(count).count('\n'));
    rest_ = rest_.substr(count);
  }

  void SkipSpace() {
    while (!rest_.empty()) {
      if (llvm::isSpace(rest_.front())) {
        Advance(1);
      } else if (rest_.starts_with("//")) {
        Advance(rest_.find('\n'));
      } else if (rest_.starts_with("/*") && rest_.substr(2).contains("*/")) {
        Advance(rest_.find("*/", 2) + 2);
      } else {
        return;
      }
    }
  }

  bool Take(char punctuation) {
    SkipSpace();
    return rest_.consume_front(llvm::StringRef(&punctuation, 1));
  }

  absl::Status Expected(const std::string& what) const {
    const std::string found =
        rest_.empty()
            ? "the end"
            : "'" + rest_.take_until(llvm::isSpace).take_front(20).str() + "'";
    return MakeError(ErrorKind::kCompilation,
                     "line %d: expected %s, but found %s", line_, what, found);
  }

  absl::Status Expect(char punctuation) {
    return Take(punctuation) ? absl::OkStatus()
                             : Expected({'\'', punctuation, '\''});
  }

  // A name, a number, or an opcode with modifiers such as ".shared::cta".
  absl::StatusOr<std::string> Word(const char* what) {
    SkipSpace();
    size_t length = 0;
    while (length < rest_.size()) {
      const char c = rest_[length];
      const bool is_exponent_sign = (c == '-' || c == '+') && length > 0 &&
                                    llvm::isDigit(rest_[0]) &&
                                    rest_.take_front(length).contains('.') &&
                                    llvm::toLower(rest_[length - 1]) == 'e';
      const bool is_scope = rest_.substr(length).starts_with("::");
      if (!IsWordCharacter(c) && !is_exponent_sign && !is_scope) break;
      length += is_scope ? 2 : 1;
    }
    if (length == 0) return Expected(what);
    std::string word = rest_.take_front(length).str();
    Advance(length);
    return word;
  }

  absl::StatusOr<Atom> ParseAtom() {
    const bool is_negated = Take('!');
    const bool is_negative = Take('-');
    ASSIGN_OR_RETURN(std::string word, Word("an operand"));
    if (!llvm::isDigit(word[0]) && !is_negative)
      return Atom{Atom::Kind::kName, std::move(word), 0, is_negated};
    const std::optional<Atom> number = ParseNumber(word, is_negative);
    if (!number || is_negated)
      return MakeError(ErrorKind::kCompilation, "line %d: '%s' is not a number",
                       line_, word);
    return *number;
  }

  absl::StatusOr<Operand> ParseOperand() {
    Operand operand;
    char separator = '|';
    if (Take('{')) {
      operand.kind = Operand::Kind::kVector;
      separator = ',';
    } else if (Take('[')) {
      operand.kind = Operand::Kind::kAddress;
      separator = '+';
    }
    do {
      ASSIGN_OR_RETURN(operand.atoms.emplace_back(), ParseAtom());
    } while (Take(separator) || (separator == '+' && rest_.starts_with("-")));
    if (operand.kind != Operand::Kind::kSingle) {
      RETURN_IF_ERROR(Expect(separator == ',' ? '}' : ']'));
    } else if (operand.atoms.size() > 1) {
      operand.kind = Operand::Kind::kPair;
    }
    return operand;
  }

  // `statement.text` is what followed ".reg" with no space between.
  absl::Status ParseRegisters(Statement& statement) {
    statement.kind = Statement::Kind::kRegisters;
    if (statement.text.empty()) {
      ASSIGN_OR_RETURN(statement.text, Word("a type"));
    }
    do {
      ASSIGN_OR_RETURN(const std::string name, Word("a register's name"));
      if (!Take('<')) {
        statement.registers.push_back(name);
        continue;
      }
      ASSIGN_OR_RETURN(const Atom count, ParseAtom());
      if (count.kind != Atom::Kind::kInteger ||
          count.bits >
              kMostRegisters - std::min<uint64_t>(declared_, kMostRegisters))
        return Expected("a smaller count before this");
      declared_ += count.bits;
      for (uint64_t i = 0; i < count.bits; ++i)
        statement.registers.push_back(name + std::to_string(i));
      RETURN_IF_ERROR(Expect('>'));
    } while (Take(','));
    return Expect(';');
  }

  absl::Status ParseStatement(Statement& statement) {
    if (const bool opens = Take('{'); opens || Take('}')) {
      statement.kind =
          opens ? Statement::Kind::kOpenScope : Statement::Kind::kCloseScope;
      return absl::OkStatus();
    }
    if (Take('@')) {
      ASSIGN_OR_RETURN(statement.guard, ParseAtom());
    }
    ASSIGN_OR_RETURN(statement.text, Word("an instruction"));
    if (statement.text == ".reg" || statement.text.starts_with(".reg.")) {
      statement.text.erase(0, std::string_view(".reg").size());
      return ParseRegisters(statement);
    }
    if (statement.text.starts_with('.')) {
      return MakeError(ErrorKind::kCompilation,
                       "line %d: gpurtc does not support the directive '%s'",
                       line_, statement.text);
    }
    if (!statement.guard && Take(':')) {
      statement.kind = Statement::Kind::kLabel;
      return absl::OkStatus();
    }
    if (Take(';')) return absl::OkStatus();
    do {
      ASSIGN_OR_RETURN(statement.operands.emplace_back(), ParseOperand());
    } while (Take(','));
    return Expect(';');
  }

  llvm::StringRef rest_;
  int line_ = 1;
  uint64_t declared_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<Statement>> Parse(std::string_view text) {
  return Parser(text).ParseAll();
}

}  // namespace gpurtc::ptx
