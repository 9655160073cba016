// NVRTC only declares its built-in functions, so a program may define one. Our
// prelude defines them.
#include <bit>
#include <memory>
#include <utility>

#include "clang/Basic/DiagnosticSema.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

// The prelude's definition of `function`, if it still has one.
clang::FunctionDecl* PredeclaredDefinition(clang::FunctionDecl& function) {
  clang::FunctionDecl* definition = function.getDefinition();
  const bool is_ours = definition != nullptr && definition->isFromASTFile() &&
                       definition->hasAttr<clang::NoDebugAttr>() &&
                       definition->getIdentifier() != nullptr;
  return is_ours ? definition : nullptr;
}

// The function that the diagnostic says is defined twice, or null.
clang::FunctionDecl* RedefinedFunction(const clang::Diagnostic& diagnostic) {
  if (diagnostic.getID() != clang::diag::err_redefinition ||
      diagnostic.getArgKind(0) != clang::DiagnosticsEngine::ak_nameddecl)
    return nullptr;
  // Clang keeps an argument's pointer as an integer.
  return llvm::dyn_cast<clang::FunctionDecl>(
      std::bit_cast<clang::NamedDecl*>(diagnostic.getRawArg(0)));
}

}  // namespace

void AllowRedefiningBuiltins(RuleHooks& hooks) {
  // Clang marks it invalid after the error, and the next token undoes that.
  const auto replacement = std::make_shared<clang::FunctionDecl*>();
  hooks.withdraw_diagnostic.emplace_back(
      [replacement](clang::DiagnosticsEngine::Level,
                    const clang::Diagnostic& diagnostic) {
        clang::FunctionDecl* function = RedefinedFunction(diagnostic);
        clang::FunctionDecl* ours =
            function != nullptr ? PredeclaredDefinition(*function) : nullptr;
        if (ours == nullptr) return false;
        ours->setBody(nullptr);
        *replacement = function;
        return true;
      });
  hooks.token.emplace_back([replacement](clang::Token&) {
    if (*replacement != nullptr)
      std::exchange(*replacement, nullptr)->setInvalidDecl(false);
  });
}

}  // namespace gpurtc
