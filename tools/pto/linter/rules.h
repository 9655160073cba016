// The seven rules for tile code in auto mode.
#ifndef GPURTC_TOOLS_PTO_LINTER_RULES_H_
#define GPURTC_TOOLS_PTO_LINTER_RULES_H_

#include <string>
#include <vector>

#include "tools/pto/linter/clauses.h"
#include "tools/pto/linter/parse.h"

namespace gpurtc::pto {

struct Place {
  unsigned location;  // A clang::SourceLocation's encoding.
  std::string note;
};

struct Violation {
  const Clause* clause;
  std::string function;
  // The first is where it is broken, and the rest is how control gets there.
  std::vector<Place> places;
  // Tells apart two violations on one line.
  std::string subject{};
  // It holds only if a template's operand is a tile, and nothing says so.
  bool undecided = false;
};

// A template and each of its instances may give the same violation.
std::vector<Violation> CheckRules(const Parsed& unit);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_RULES_H_
