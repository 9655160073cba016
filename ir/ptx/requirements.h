// Refuses the instructions that an architecture lacks, as an assembler does.
#ifndef GPURTC_IR_PTX_REQUIREMENTS_H_
#define GPURTC_IR_PTX_REQUIREMENTS_H_

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "ir/ptx/syntax.h"
#include "mappings/features.h"

namespace gpurtc::ptx {

class RequirementChecker {
 public:
  RequirementChecker(std::string architecture,
                     std::vector<const Feature*> missing)
      : architecture_(std::move(architecture)), missing_(std::move(missing)) {}

  // Checks an instruction's opcode and special registers. The error gives its
  // line.
  absl::Status Check(const Statement& statement);

 private:
  absl::Status CheckName(const std::string& name, size_t operands, int line);

  const std::string architecture_;
  const std::vector<const Feature*> missing_;
  std::set<std::pair<std::string, size_t>> accepted_;
};

// Checks every function against the module's .target, even one that no kernel
// calls.
absl::Status CheckRequirements(const Module& module);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_REQUIREMENTS_H_
