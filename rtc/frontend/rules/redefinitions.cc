// Programs that reuse the name of a built-in function. NVRTC only declares its
// functions, so a program may define one. Our headers define them.
#include <bit>
#include <memory>
#include <utility>

#include "clang/Basic/DiagnosticSema.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

// Our definition of `function`, if it still has one.
clang::FunctionDecl* PredeclaredDefinition(const RuleHooks& hooks,
                                           clang::FunctionDecl& function) {
  clang::FunctionDecl* definition = function.getDefinition();
  const bool is_ours = definition != nullptr &&
                       hooks.IsInLibrary(definition->getLocation()) &&
                       definition->hasAttr<clang::NoDebugAttr>() &&
                       !definition->isCXXClassMember();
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

// Whether NVRTC predeclares another extern "C" function of that name.
bool IsPredeclaredCName(const clang::FunctionDecl& function) {
  const llvm::StringRef name = function.getName();
  // For these, our prelude's linkage is not NVRTC's.
  if (llvm::is_contained({"clock", "memcpy", "memset"}, name)) return false;
  if (llvm::is_contained({"abs", "max", "min", "umax", "umin"}, name))
    return true;
  return llvm::any_of(
      function.getTranslationUnitDecl()->lookup(function.getDeclName()),
      [&](const clang::Decl* each) {
        const auto* other = llvm::dyn_cast<clang::FunctionDecl>(each);
        return other != nullptr && other->isFromASTFile() &&
               other->isExternC() &&
               !function.getASTContext()
                    .hasSameFunctionTypeIgnoringExceptionSpec(
                        function.getType(), other->getType());
      });
}

}  // namespace

// Clang lets a kernel overload a device function, even with C linkage.
void RefuseReusedCNames(RuleHooks& hooks) {
  hooks.declaration.emplace_back([&hooks](const clang::Decl& declaration) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function != nullptr && function->getIdentifier() != nullptr &&
        function->isInExternCContext() && function->isFirstDecl() &&
        function->isExternC() && IsPredeclaredCName(*function))
      hooks.Refuse(function->getLocation(),
                   "the built-in function '" + function->getName() +
                       "' has C linkage, so no other of that name can");
  });
}

void AllowRedefiningBuiltins(RuleHooks& hooks) {
  // Clang marks it invalid after the error, and the next token undoes that.
  const auto replacement = std::make_shared<clang::FunctionDecl*>();
  hooks.withdraw_diagnostic.emplace_back(
      [&hooks, replacement](clang::DiagnosticsEngine::Level,
                            const clang::Diagnostic& diagnostic) {
        clang::FunctionDecl* function = RedefinedFunction(diagnostic);
        clang::FunctionDecl* ours =
            function != nullptr ? PredeclaredDefinition(hooks, *function)
                                : nullptr;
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
