// Parses the declarations of PTX's registers, parameters and variables.
#ifndef GPURTC_IR_PTX_DECLARATION_PARSER_H_
#define GPURTC_IR_PTX_DECLARATION_PARSER_H_

#include <vector>

#include "absl/status/statusor.h"
#include "ir/ptx/scanner.h"
#include "ir/ptx/syntax.h"

namespace gpurtc::ptx {

// Takes .visible, .extern, .weak or .common, if one comes next.
Visibility ParseVisibility(Scanner& scanner);

// From the state space to the semicolon: ".global .u32 a = 1, b[4];".
absl::Status ParseDeclarations(Scanner& scanner, Visibility visibility,
                               std::vector<Declaration>& declarations);

// A list in parentheses, if one comes next.
absl::StatusOr<std::vector<Declaration>> ParseParameters(Scanner& scanner);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_DECLARATION_PARSER_H_
