#include "ir/ptx/requirements.h"

#include <ranges>

#include "absl/strings/ascii.h"
#include "ir/ptx/opcode.h"
#include "mappings/dialect.h"

namespace gpurtc::ptx {
namespace {

// Rules out the program's own, such as %r12 and %rd3, which are very many.
bool MayBeSpecialRegister(const std::string& name) {
  constexpr size_t kLongestOwnPrefix = 3;
  return name.size() > kLongestOwnPrefix && name[0] == '%' &&
         !absl::ascii_isdigit(name[kLongestOwnPrefix]);
}

}  // namespace

absl::Status RequirementChecker::CheckName(const std::string& name,
                                           size_t operands, int line) {
  if (accepted_.contains({name, operands})) return absl::OkStatus();
  // The table lists later features last, and the latest need is the real one.
  for (const Feature* each : std::views::reverse(missing_)) {
    if (each->HasInstruction(name, operands)) {
      return Error("line %d: '%s' is supported only on %s, not on %s", line,
                   name, each->DescribeArchitectures(), architecture_);
    }
  }
  accepted_.insert({name, operands});
  return absl::OkStatus();
}

absl::Status RequirementChecker::Check(const Statement& statement) {
  if (statement.kind != Statement::Kind::kInstruction) return absl::OkStatus();
  for (const Operand& operand : statement.operands) {
    for (const Atom& atom : operand.atoms) {
      if (MayBeSpecialRegister(atom.name))
        RETURN_IF_ERROR(CheckName(atom.name, 0, statement.line));
    }
  }
  return CheckName(statement.text, statement.operands.size(), statement.line);
}

absl::Status CheckRequirements(const Module& module) {
  ASSIGN_OR_RETURN(const Dialect* cuda, LoadDialect("cuda"));
  std::vector<const Feature*> missing =
      FeaturesMissingFrom(cuda->features, module.target);
  // Older versions of PTX allow these on any target.
  std::erase_if(missing,
                [](const Feature* each) { return each->IsObsolete(); });
  RequirementChecker checker(module.target, std::move(missing));
  for (const Function& function : module.functions) {
    if (!function.body) continue;
    for (const Statement& statement : *function.body)
      RETURN_IF_ERROR(checker.Check(statement));
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::ptx
