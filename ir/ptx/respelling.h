// Reads a dialect's inline assembly as the PTX that means the same.
#ifndef GPURTC_IR_PTX_RESPELLING_H_
#define GPURTC_IR_PTX_RESPELLING_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/ptx/requirements.h"
#include "ir/ptx/syntax.h"
#include "mappings/assembly_spelling.h"

namespace gpurtc::ptx {

struct AssemblyLanguage {
  const AssemblySpelling& spelling;
  RequirementChecker& requirements;
  // If not null, this takes the error for an instruction that the architecture
  // lacks, and the instruction is accepted.
  std::string* assembler_error = nullptr;
};

absl::StatusOr<std::vector<Statement>> ParseAssembly(
    const std::string& text, const AssemblyLanguage& language);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_RESPELLING_H_
