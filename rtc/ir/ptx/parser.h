// Parses the statements of a PTX function body.
#ifndef GPURTC_RTC_IR_PTX_PARSER_H_
#define GPURTC_RTC_IR_PTX_PARSER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc::ptx {

struct Atom {
  enum class Kind : uint8_t { kName, kInteger, kFloat, kDouble };

  Kind kind = Kind::kName;
  std::string name;
  uint64_t bits = 0;        // A number's.
  bool is_negated = false;  // As in !p.
};

struct Operand {
  enum class Kind : uint8_t {
    kSingle,
    kPair,     // a|b
    kVector,   // {a, b}
    kAddress,  // [a + b], the sum of its atoms.
  };

  Kind kind = Kind::kSingle;
  std::vector<Atom> atoms;
};

struct Statement {
  enum class Kind : uint8_t {
    kOpenScope,
    kCloseScope,
    kLabel,
    kRegisters,
    kInstruction
  };

  Kind kind = Kind::kInstruction;
  int line = 0;
  // A label, the registers' type, or an opcode with its modifiers: "add.u32".
  std::string text;
  std::vector<std::string> registers;
  std::optional<Atom> guard;
  std::vector<Operand> operands;
};

// Scopes need not balance, since inline assembly may spread one over several
// statements. An error is kCompilation, and gives the line.
absl::StatusOr<std::vector<Statement>> Parse(std::string_view text);

}  // namespace gpurtc::ptx

#endif  // GPURTC_RTC_IR_PTX_PARSER_H_
