// The built-ins and functions that the target's architecture lacks.
//
// A vendor's built-in is a function of the prelude here, which every
// architecture sees. The vendor refuses a call only if it generates code for
// it, so not in an unused inline function or under `if (false)`. To do the
// same, the function gets the attribute `error`, for which Clang marks each
// call in the IR with its place in the source.
#include "rtc/frontend/rules/target_features.h"

#include <string>
#include <utility>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

constexpr char kErrorAttribute[] = "dontcall-error";

std::string FirstParameterType(const clang::FunctionDecl& function) {
  if (function.param_empty()) return "";
  clang::QualType type = function.getParamDecl(0)->getType();
  if (type->isPointerOrReferenceType()) type = type->getPointeeType();
  return type.getCanonicalType().getUnqualifiedType().getAsString(
      function.getASTContext().getPrintingPolicy());
}

// For its name, or for this overload alone.
const Feature* MissingFeatureFor(const Target& target,
                                 const clang::FunctionDecl& function) {
  const std::string_view name = function.getName();
  if (const Feature* missing = target.MissingFeatureFor(name)) return missing;
  for (const Feature* feature : target.missing_features) {
    const auto types = feature->overloads.find(name);
    if (types != feature->overloads.end() &&
        types->second.contains(FirstParameterType(function)))
      return feature;
  }
  return nullptr;
}

// Programs declare their own version of a function that the architecture lacks.
// So when a name is followed by "(" outside any function, this hides ours.
class MissingFunctionHider {
 public:
  explicit MissingFunctionHider(const RuleHooks& hooks) : hooks_(hooks) {}

  void operator()(const clang::Token& token) {
    const clang::IdentifierInfo* name = std::exchange(
        previous_,
        token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr);
    if (name == nullptr || token.isNot(clang::tok::l_paren)) return;
    const clang::DeclContext* scope = hooks_.compiler.getSema().CurContext;
    if (scope == nullptr || !scope->getRedeclContext()->isTranslationUnit() ||
        hooks_.IsInLibrary(token.getLocation()))
      return;
    for (clang::NamedDecl* each : scope->getRedeclContext()->lookup(name)) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(each);
      if (function == nullptr || !IsProvided(hooks_, *function)) continue;
      const Feature* missing = MissingFeatureFor(hooks_.job.target, *function);
      if (missing != nullptr && !missing->HasBuiltin(name->getName()))
        each->clearIdentifierNamespace();
    }
  }

 private:
  const RuleHooks& hooks_;
  const clang::IdentifierInfo* previous_ = nullptr;
};

void CheckReference(const RuleHooks& hooks, const clang::DeclRefExpr& use) {
  // The function is the compilation's own, though hooks see a constant AST.
  auto* function = llvm::dyn_cast<clang::FunctionDecl>(
      const_cast<clang::ValueDecl*>(use.getDecl()));
  if (function == nullptr || function->getIdentifier() == nullptr ||
      !IsProvided(hooks, *function))
    return;
  const llvm::StringRef name = function->getName();
  const Feature* missing = MissingFeatureFor(hooks.job.target, *function);
  if (missing == nullptr) return;
  if (!missing->HasBuiltin(name)) {
    hooks.Refuse(use.getLocation(),
                 "'" + name + "' is unavailable: " + hooks.job.target.Name() +
                     " lacks the feature " + missing->name);
  } else if (!function->hasAttr<clang::ErrorAttr>()) {
    function->addAttr(clang::ErrorAttr::CreateImplicit(
        function->getASTContext(), name, {}, clang::ErrorAttr::GNU_error));
  }
}

// Invalid if Clang did not mark the call.
clang::SourceLocation PlaceOf(const llvm::User& user) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&user);
  const llvm::MDNode* mark =
      call != nullptr ? call->getMetadata("srcloc") : nullptr;
  if (mark == nullptr) return {};
  return clang::SourceLocation::getFromRawEncoding(
      llvm::mdconst::extract<llvm::ConstantInt>(mark->getOperand(0))
          ->getZExtValue());
}

}  // namespace

bool IsProvided(const RuleHooks& hooks, const clang::Decl& function) {
  return function.isImplicit() || hooks.IsInLibrary(function.getLocation());
}

void CheckTargetFeatures(RuleHooks& hooks) {
  const auto has_names = [](const Feature* feature) {
    return !feature->builtins.empty() || !feature->functions.empty() ||
           !feature->overloads.empty();
  };
  if (llvm::none_of(hooks.job.target.missing_features, has_names)) return;
  hooks.token.emplace_back(MissingFunctionHider(hooks));
  hooks.device_statement.emplace_back(
      [&hooks](const clang::Stmt& statement, const clang::FunctionDecl&) {
        if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&statement))
          CheckReference(hooks, *use);
      });
}

void RefuseMissingBuiltins(const Target& target, llvm::Module& module,
                           clang::DiagnosticsEngine& diagnostics) {
  const clang::SourceManager& sources = diagnostics.getSourceManager();
  for (llvm::Function& function : module) {
    if (!function.hasFnAttribute(kErrorAttribute)) continue;
    const llvm::StringRef name =
        function.getFnAttribute(kErrorAttribute).getValueAsString();
    const Feature* missing = target.MissingFeatureFor(name);
    if (missing == nullptr) continue;
    for (const llvm::User* user : function.users()) {
      // The prelude's own functions may use any built-in.
      const clang::SourceLocation place = PlaceOf(*user);
      const clang::SourceLocation line = sources.getExpansionLoc(place);
      if (place.isValid() && !sources.isLoadedSourceLocation(line) &&
          !sources.isInSystemHeader(line))
        Refuse(diagnostics, place,
               "'" + name + "' needs target feature " + missing->name);
    }
    function.removeFnAttr(kErrorAttribute);
  }
}

}  // namespace gpurtc
