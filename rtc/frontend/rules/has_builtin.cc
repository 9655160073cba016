// Makes __has_builtin answer for the target's architecture.
#include <functional>
#include <memory>
#include <utility>

#include "clang/AST/ASTContext.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include "rtc/frontend/rules/rules.h"
#include "rtc/frontend/rules/target_features.h"

namespace gpurtc {
namespace {

constexpr char kPrefix[] = "__builtin_";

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

}  // namespace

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

}  // namespace gpurtc
