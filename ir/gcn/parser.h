// Parses the text of one GCN asm statement.
#ifndef GPURTC_IR_GCN_PARSER_H_
#define GPURTC_IR_GCN_PARSER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc::gcn {

struct Operand {
  enum class Kind : uint8_t { kRegister, kInteger, kFloat };

  Kind kind = Kind::kRegister;
  // "%0", a special name such as "vcc" or "off", or the bank of v[4:7].
  std::string name{};
  unsigned first = 0;
  unsigned count = 0;  // Only for a bank.
  int64_t integer = 0;
  double real = 0;
  bool is_negated = false;
  bool is_absolute = false;
  bool is_sign_extended = false;
};

// "glc", "offset:4", "vmcnt(0)", "op_sel:[0,1]" or "dst_sel:WORD_1". A branch's
// label looks like the first.
struct Modifier {
  std::string name;
  std::vector<int64_t> numbers{};
  std::string word{};
};

struct Statement {
  int line = 0;
  bool is_label = false;
  std::string name{};
  std::vector<Operand> operands{};
  std::vector<Modifier> modifiers{};
};

// Expressions are evaluated. The error gives the line.
absl::StatusOr<std::vector<Statement>> Parse(std::string_view text);

// For the register in a constraint, such as "v[0:1]".
absl::StatusOr<Operand> ParseRegister(std::string_view text);

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_PARSER_H_
