// The built-ins and functions that the target's architecture lacks.
//
// A vendor's built-in is a function of the prelude here, which every
// architecture sees. The vendor refuses a call only if it generates code for
// it, so not in an unused inline function or under `if (false)`. To do the
// same, the function gets the attribute `error`, for which Clang marks each
// call in the IR with its place in the source.
#include "rtc/frontend/rules/target_features.h"

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

constexpr char kPrefix[] = "__builtin_";
constexpr char kErrorAttribute[] = "dontcall-error";

bool IsProvided(const RuleHooks& hooks, const clang::Decl& function) {
  return function.isImplicit() || hooks.IsInLibrary(function.getLocation());
}

// Knows one overload too, as NAME(TYPE).
const Feature* MissingFeatureFor(const Target& target,
                                 const clang::FunctionDecl& function) {
  const Feature* missing = target.MissingFeatureFor(function.getName());
  if (missing != nullptr || function.param_empty()) return missing;
  clang::QualType type = function.getParamDecl(0)->getType();
  if (type->isPointerOrReferenceType()) type = type->getPointeeType();
  return target.MissingFeatureFor(
      function.getName().str() + "(" +
      type.getCanonicalType().getUnqualifiedType().getAsString(
          function.getASTContext().getPrintingPolicy()) +
      ")");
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

// Clang knows only NVPTX's built-ins. So where the answer is another, this
// replaces the operand with a name for which Clang gives that answer.
class HasBuiltinRewriter : public clang::PPCallbacks {
 public:
  using IsDeclared = std::function<bool(const clang::IdentifierInfo*)>;

  HasBuiltinRewriter(const Target& target, clang::Preprocessor& preprocessor,
                     IsDeclared is_declared)
      : target_(target),
        preprocessor_(preprocessor),
        is_declared_(std::move(is_declared)) {}

  void MacroExpands(const clang::Token& macro,
                    const clang::MacroDefinition& definition,
                    clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    if (!definition.getMacroInfo()->isBuiltinMacro() ||
        !macro.getIdentifierInfo()->isStr("__has_builtin"))
      return;
    clang::Token parenthesis;
    preprocessor_.LexUnexpandedToken(parenthesis);
    if (parenthesis.is(clang::tok::l_paren)) {
      clang::Token operand;
      preprocessor_.LexUnexpandedToken(operand);
      if (operand.is(clang::tok::identifier)) Rewrite(operand);
      preprocessor_.EnterToken(operand, /*IsReinject=*/true);
    }
    preprocessor_.EnterToken(parenthesis, /*IsReinject=*/true);
  }

 private:
  void Rewrite(clang::Token& operand) const {
    const clang::IdentifierInfo* name = operand.getIdentifierInfo();
    if (target_.MissingFeatureFor(name->getName()) != nullptr) {
      operand.setIdentifierInfo(preprocessor_.getIdentifierInfo("__absent"));
    } else if (name->getBuiltinID() == 0 &&
               name->getName().starts_with(kPrefix) && is_declared_(name)) {
      operand.setIdentifierInfo(
          preprocessor_.getIdentifierInfo("__builtin_trap"));
    }
  }

  const Target& target_;
  clang::Preprocessor& preprocessor_;
  IsDeclared is_declared_;
};

// Clang gives a collector the preprocessor of whatever action it runs. With no
// parser, a built-in counts as declared once a system header has named it.
class RewriterInstaller : public clang::DependencyCollector {
 public:
  explicit RewriterInstaller(const Target& target) : target_(target) {}

  void attachToPreprocessor(clang::Preprocessor& preprocessor) override {
    preprocessor.setTokenWatcher(
        [this, &sources =
                   preprocessor.getSourceManager()](const clang::Token& token) {
          if (token.is(clang::tok::identifier) &&
              token.getIdentifierInfo()->getName().starts_with(kPrefix) &&
              sources.isInSystemHeader(token.getLocation()))
            named_.insert(token.getIdentifierInfo());
        });
    preprocessor.addPPCallbacks(std::make_unique<HasBuiltinRewriter>(
        target_, preprocessor, [this](const clang::IdentifierInfo* name) {
          return named_.contains(name);
        }));
  }

 private:
  const Target& target_;
  llvm::DenseSet<const clang::IdentifierInfo*> named_;
};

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

void CheckTargetFeatures(RuleHooks& hooks) {
  const auto has_names = [](const Feature* feature) {
    return !feature->builtins.empty() || !feature->functions.empty();
  };
  if (llvm::none_of(hooks.job.target.missing_features, has_names)) return;
  hooks.token.emplace_back(MissingFunctionHider(hooks));
  hooks.device_statement.emplace_back(
      [&hooks](const clang::Stmt& statement, const clang::FunctionDecl&) {
        if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&statement))
          CheckReference(hooks, *use);
      });
}

void AnswerHasBuiltin(RuleHooks& hooks) {
  const auto is_declared = [&hooks](const clang::IdentifierInfo* name) {
    return llvm::any_of(
        hooks.compiler.getASTContext().getTranslationUnitDecl()->lookup(name),
        [&](const clang::Decl* each) { return IsProvided(hooks, *each); });
  };
  clang::Preprocessor& preprocessor = hooks.compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::make_unique<HasBuiltinRewriter>(
      hooks.job.target, preprocessor, is_declared));
}

void AnswerHasBuiltinWithoutParser(const Target& target,
                                   clang::CompilerInstance& compiler) {
  compiler.addDependencyCollector(std::make_shared<RewriterInstaller>(target));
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
