// The vendors' spelling of asm statements, and their rules for operands.
#include <string>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

class AssemblyRewriter {
 public:
  explicit AssemblyRewriter(const RuleHooks& hooks)
      : constraints_(hooks.job.dialect.assembly.constraints),
        is_ptx_(hooks.job.dialect.assembly.language ==
                AssemblySpelling::Language::kPtx),
        preprocessor_(hooks.compiler.getPreprocessor()) {}

  void operator()(clang::Token& token) {
    if (token.is(tok::kw_asm)) {
      assembly_ = Assembly::kTemplate;
    } else if (assembly_ == Assembly::kOutside) {
      return;
    } else if (token.isOneOf(tok::colon, tok::coloncolon, tok::semi)) {
      assembly_ =
          token.is(tok::semi) ? Assembly::kOutside : Assembly::kOperands;
    } else if (token.is(tok::r_paren) && assembly_ == Assembly::kTemplate) {
      assembly_ = Assembly::kOutside;
    } else if (token.is(tok::string_literal)) {
      const std::string text = preprocessor_.getSpelling(token);
      if (assembly_ == Assembly::kOperands) {
        Respell(token, WithClangsConstraint(text));
      } else if (is_ptx_) {
        Respell(token, WithEscapedPercents(text));
      }
    }
  }

 private:
  enum class Assembly : uint8_t { kOutside, kTemplate, kOperands };

  std::string WithClangsConstraint(const std::string& text) const {
    const llvm::StringRef letter = llvm::StringRef(text).trim("\"=+&");
    const auto found = constraints_.find(letter.str());
    if (found == constraints_.end()) return text;
    return std::string(text).replace(text.find(found->first), letter.size(),
                                     found->second);
  }

  // Doubles the % of "%laneid" or "%p", which Clang would take for an operand.
  static std::string WithEscapedPercents(const std::string& text) {
    std::string escaped;
    for (size_t i = 0; i < text.size(); ++i) {
      escaped += text[i];
      if (text[i] == '%' &&
          (text[i + 1] == '%' || llvm::isAlpha(text[i + 1]))) {
        escaped += '%';
        i += text[i + 1] == '%' ? 1 : 0;
      }
    }
    return escaped;
  }

  void Respell(clang::Token& token, const std::string& text) {
    if (text == preprocessor_.getSpelling(token)) return;
    preprocessor_.CreateString(text, token, token.getLocation(),
                               token.getLocation());
    token.clearFlag(clang::Token::NeedsCleaning);
  }

  const AssemblySpelling::Table& constraints_;
  bool is_ptx_;
  clang::Preprocessor& preprocessor_;
  Assembly assembly_ = Assembly::kOutside;
};

void CheckOperand(const RuleHooks& hooks, const std::string& constraint,
                  const clang::Expr& operand) {
  struct Register {
    char letter;
    unsigned bits;
    bool is_floating;
  };
  constexpr Register kRegisters[] = {{'h', 16, false},
                                     {'r', 32, false},
                                     {'l', 64, false},
                                     {'f', 32, true},
                                     {'d', 64, true}};
  const clang::ASTContext& context = hooks.compiler.getASTContext();
  const clang::QualType type = operand.getType();
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const bool is_output = llvm::StringRef(constraint).find_first_of("=+") == 0;
  if (record != nullptr && record->hasDefinition() &&
      (is_output || record->getVisibleConversionFunctions().empty()))
    hooks.Refuse(operand.getExprLoc(), "an operand must have a scalar type");
  if (constraint.empty() || operand.isValueDependent() || !type->isScalarType())
    return;
  if (constraint == "n" && !operand.isEvaluatable(context))
    hooks.Refuse(operand.getExprLoc(),
                 "an operand with the constraint 'n' must be a constant "
                 "expression");
  for (const auto& [letter, bits, is_floating] : kRegisters) {
    if (letter == constraint.back() && (context.getTypeSize(type) != bits ||
                                        type->isFloatingType() != is_floating))
      hooks.Refuse(operand.getExprLoc(),
                   "an operand of type '" + type.getAsString() +
                       "' does not match the constraint '" + constraint + "'");
  }
}

}  // namespace

void RespellAssembly(RuleHooks& hooks) {
  hooks.token.emplace_back(AssemblyRewriter(hooks));
}

void CheckAssemblyOperands(RuleHooks& hooks) {
  hooks.device_statement.emplace_back(
      [&hooks](const clang::Stmt& statement, const clang::FunctionDecl&) {
        const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement);
        if (assembly == nullptr) return;
        if (llvm::StringRef(assembly->getAsmString()).contains("%["))
          hooks.Refuse(assembly->getAsmLoc(),
                       "assembly cannot refer to an operand by its name");
        for (unsigned i = 0; i < assembly->getNumClobbers(); ++i) {
          if (assembly->getClobber(i) == "cc")
            hooks.Refuse(assembly->getAsmLoc(),
                         "device code does not support the clobber \"cc\"");
        }
        for (unsigned i = 0; i < assembly->getNumOutputs(); ++i)
          CheckOperand(hooks, assembly->getOutputConstraint(i),
                       *assembly->getOutputExpr(i));
        for (unsigned i = 0; i < assembly->getNumInputs(); ++i)
          CheckOperand(hooks, assembly->getInputConstraint(i),
                       *assembly->getInputExpr(i));
      });
}

}  // namespace gpurtc
