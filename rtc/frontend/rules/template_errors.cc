// EDG looks inside a function template only when it is instantiated, so the
// errors that Clang finds earlier are held back until then.
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "clang/AST/ASTLambda.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "rtc/frontend/rules/instantiation_watcher.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

class HeldErrors : public InstantiationWatcher {
 public:
  explicit HeldErrors(clang::CompilerInstance& compiler)
      : compiler_(compiler) {}

  bool Hold(Level level, const clang::Diagnostic& diagnostic) {
    if (level != Level::Note) {
      const clang::FunctionDecl* holder =
          level == Level::Error && CanHold(diagnostic) ? TemplateBeingParsed()
                                                       : nullptr;
      if (holder == nullptr) return false;
      latest_ = holder;
    }
    held_[latest_].emplace_back(level, diagnostic);
    return true;
  }

  // Uses of an invalid template would fail with no message.
  void ReleaseIfInvalid() {
    if (latest_ != nullptr && latest_->isInvalidDecl())
      Release(std::exchange(latest_, nullptr));
  }

  void atTemplateBegin(const clang::Sema&, const Step& step) override {
    if (const clang::FunctionDecl* function = FunctionOf(step))
      Release(function->getTemplateInstantiationPattern());
  }

 private:
  // After an error of syntax, Clang may have skipped more than the template. A
  // PCH could not keep what is held.
  bool CanHold(const clang::Diagnostic& diagnostic) const {
    return (diagnostic.getID() >= clang::diag::DIAG_START_SEMA ||
            diagnostic.getDiags()->getDiagnosticIDs()->isWarningOrExtension(
                diagnostic.getID())) &&
           !is_releasing_ && !compiler_.getLangOpts().CompilingPCH;
  }

  // The outermost function whose body is being parsed, if it is a template's.
  const clang::FunctionDecl* TemplateBeingParsed() const {
    if (!compiler_.hasSema() ||
        !compiler_.getSema().CodeSynthesisContexts.empty())
      return nullptr;
    const clang::FunctionDecl* outermost = nullptr;
    for (const clang::DeclContext* scope = compiler_.getSema().CurContext;
         scope != nullptr; scope = scope->getLexicalParent()) {
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope))
        outermost = function;
    }
    return outermost != nullptr && outermost->isDependentContext() &&
                   !clang::isLambdaCallOperator(outermost)
               ? outermost
               : nullptr;
  }

  void Release(const clang::FunctionDecl* pattern) {
    const auto found = held_.find(pattern);
    if (found == held_.end()) return;
    clang::DiagnosticsEngine& engine = compiler_.getDiagnostics();
    const llvm::SaveAndRestore releasing(is_releasing_, true);
    for (const clang::StoredDiagnostic& each : std::exchange(found->second, {}))
      engine.Report(each.getLocation(),
                    engine.getCustomDiagID(each.getLevel(), "%0"))
          << each.getMessage();
  }

  clang::CompilerInstance& compiler_;
  llvm::DenseMap<const clang::FunctionDecl*,
                 std::vector<clang::StoredDiagnostic>>
      held_;
  const clang::FunctionDecl* latest_ = nullptr;  // To have an error held.
  bool is_releasing_ = false;
};

}  // namespace

void DelayTemplateErrors(RuleHooks& hooks) {
  auto errors = std::make_unique<HeldErrors>(hooks.compiler);
  hooks.withdraw_diagnostic.emplace_back(
      std::bind_front(&HeldErrors::Hold, errors.get()));
  hooks.token.emplace_back(
      [&held = *errors](clang::Token&) { held.ReleaseIfInvalid(); });
  hooks.compiler.getSema().TemplateInstCallbacks.push_back(std::move(errors));
}

// NVRTC has no offsetof, so CCCL checks its own layout through a null pointer.
void AllowOffsetFromNull(RuleHooks& hooks) {
  hooks.withdraw_diagnostic.emplace_back(
      [&compiler = hooks.compiler](Level, const clang::Diagnostic& diagnostic) {
        return diagnostic.getID() ==
                   clang::diag::err_static_assert_expression_is_not_constant &&
               diagnostic.getLocation().isMacroID() &&
               clang::Lexer::getImmediateMacroName(
                   diagnostic.getLocation(), compiler.getSourceManager(),
                   compiler.getLangOpts()) == "_LIBCUDACXX_OFFSET_IS_ZERO";
      });
}

}  // namespace gpurtc
