// Translates the instructions of one asm statement, with their branches.
#ifndef GPURTC_IR_GCN_TRANSLATOR_H_
#define GPURTC_IR_GCN_TRANSLATOR_H_

#include <span>

#include "absl/status/status.h"
#include "ir/gcn/parser.h"
#include "ir/gcn/registers.h"
#include "ir/ptx/requirements.h"

namespace gpurtc::gcn {

// The error gives the line and the instruction. Its kind is kNotSupported if
// the vendor's assembler may accept it.
absl::Status Translate(std::span<const Statement> statements, int generation,
                       ptx::RequirementChecker& requirements,
                       Registers& registers);

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_TRANSLATOR_H_
