// Where EDG and Clang judge a constant expression differently.
#include <bit>

#include "clang/AST/DeclCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

bool IsInfinityOrNan(const clang::VarDecl& variable) {
  llvm::APFloat value(0.0);
  return variable.hasInit() &&
         variable.getInit()->EvaluateAsFloat(
             value, variable.getASTContext(),
             clang::Expr::SE_AllowUndefinedBehavior) &&
         !value.isFinite();
}

// Clang leaves such an assertion in a template until it is instantiated.
void RefuseIfAlwaysFalse(const RuleHooks& hooks,
                         const clang::Decl& declaration) {
  const auto* assertion = llvm::dyn_cast<clang::StaticAssertDecl>(&declaration);
  bool holds = true;
  if (assertion == nullptr || assertion->isFailed() ||
      assertion->getAssertExpr()->isInstantiationDependent() ||
      !assertion->getAssertExpr()->EvaluateAsBooleanCondition(
          holds, declaration.getASTContext()) ||
      holds)
    return;
  hooks.Refuse(assertion->getLocation(),
               "static assertion failed: its condition is false whatever the "
               "template's arguments");
}

}  // namespace

// constexpr float infinity = 1.0f / 0.0f;
void AllowDivisionByZero(RuleHooks& hooks) {
  hooks.withdraw_diagnostic.emplace_back(
      [](clang::DiagnosticsEngine::Level, const clang::Diagnostic& diagnostic) {
        if (diagnostic.getID() !=
            clang::diag::err_constexpr_var_requires_const_init)
          return false;
        // Clang keeps an argument's pointer as an integer.
        return IsInfinityOrNan(*llvm::cast<clang::VarDecl>(
            std::bit_cast<clang::NamedDecl*>(diagnostic.getRawArg(0))));
      });
}

// EDG reads a class template at once, and all of a function template, with its
// discarded branches, when it is first instantiated.
void RefuseFalseAssertions(RuleHooks& hooks) {
  hooks.declaration.emplace_back([&hooks](const clang::Decl& declaration) {
    if (declaration.getDeclContext()->isDependentContext() &&
        declaration.getParentFunctionOrMethod() == nullptr)
      RefuseIfAlwaysFalse(hooks, declaration);
  });
  hooks.function_definition.emplace_back(
      [&hooks](const clang::FunctionDecl& function) {
        if (const auto* pattern = function.getTemplateInstantiationPattern()) {
          for (const clang::Decl* each : pattern->decls())
            RefuseIfAlwaysFalse(hooks, *each);
        }
      });
}

}  // namespace gpurtc
