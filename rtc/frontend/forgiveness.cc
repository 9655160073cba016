#include "rtc/frontend/forgiveness.h"

#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gpurtc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

// The prelude's definition of `function`, if it still has one.
clang::FunctionDecl* PredeclaredDefinition(clang::FunctionDecl& function) {
  clang::FunctionDecl* definition = function.getDefinition();
  const bool is_ours = definition != nullptr && definition->isFromASTFile() &&
                       definition->hasAttr<clang::NoDebugAttr>() &&
                       definition->getIdentifier() != nullptr;
  return is_ours ? definition : nullptr;
}

// Stands between Clang and the log.
class Forgiver : public clang::DiagnosticConsumer {
 public:
  explicit Forgiver(clang::CompilerInstance& compiler)
      : compiler_(compiler), log_(compiler.getDiagnosticClient()) {}

  void HandleDiagnostic(Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level != Level::Note) {
      holder_ = nullptr;
      // Clang can only forget all of its errors at once.
      if (level == Level::Error && getNumErrors() == 0) {
        if (AllowRedefinition(diagnostic) || IsOffsetOfNull(diagnostic)) {
          compiler_.getDiagnostics().Reset(/*soft=*/true);
          return;
        }
        StartHolding(diagnostic);
      }
    }
    if (holder_ != nullptr) {
      held_[holder_].emplace_back(level, diagnostic);
      return;
    }
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    log_.HandleDiagnostic(level, diagnostic);
  }

  void EndSourceFile() override { log_.EndSourceFile(); }

  void AfterToken() {
    if (redefined_ != nullptr)
      std::exchange(redefined_, nullptr)->setInvalidDecl(false);
    // Uses of an invalid template would fail without a word.
    if (latest_ != nullptr && latest_->isInvalidDecl())
      Release(std::exchange(latest_, nullptr));
  }

 private:
  class InstantiationWatcher : public clang::TemplateInstantiationCallback {
   public:
    explicit InstantiationWatcher(Forgiver& owner) : owner_(owner) {}

    void atTemplateBegin(
        const clang::Sema&,
        const clang::Sema::CodeSynthesisContext& step) override {
      const auto* function =
          llvm::dyn_cast_or_null<clang::FunctionDecl>(step.Entity);
      if (function != nullptr &&
          step.Kind == clang::Sema::CodeSynthesisContext::TemplateInstantiation)
        owner_.Release(function->getTemplateInstantiationPattern());
    }
    void atTemplateEnd(const clang::Sema&,
                       const clang::Sema::CodeSynthesisContext&) override {}
    void initialize(const clang::Sema&) override {}
    void finalize(const clang::Sema&) override {}

   private:
    Forgiver& owner_;
  };

  bool AllowRedefinition(const clang::Diagnostic& diagnostic) {
    if (diagnostic.getID() != clang::diag::err_redefinition ||
        diagnostic.getArgKind(0) != clang::DiagnosticsEngine::ak_nameddecl)
      return false;
    // Clang keeps an argument's pointer as an integer.
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(
        std::bit_cast<clang::NamedDecl*>(diagnostic.getRawArg(0)));
    clang::FunctionDecl* ours =
        function != nullptr ? PredeclaredDefinition(*function) : nullptr;
    if (ours == nullptr) return false;
    ours->setBody(nullptr);
    redefined_ = function;  // Clang is about to mark it invalid.
    return true;
  }

  // NVRTC has no offsetof, so CCCL checks its own layout through a null
  // pointer.
  bool IsOffsetOfNull(const clang::Diagnostic& diagnostic) const {
    return diagnostic.getID() ==
               clang::diag::err_static_assert_expression_is_not_constant &&
           diagnostic.getLocation().isMacroID() &&
           clang::Lexer::getImmediateMacroName(
               diagnostic.getLocation(), compiler_.getSourceManager(),
               compiler_.getLangOpts()) == "_LIBCUDACXX_OFFSET_IS_ZERO";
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

  void StartHolding(const clang::Diagnostic& diagnostic) {
    clang::DiagnosticsEngine& engine = compiler_.getDiagnostics();
    // After an error of syntax, Clang may have skipped more than the template.
    // A PCH could not keep what is held.
    if ((diagnostic.getID() < clang::diag::DIAG_START_SEMA &&
         !engine.getDiagnosticIDs()->isWarningOrExtension(
             diagnostic.getID())) ||
        is_releasing_ || compiler_.getLangOpts().CompilingPCH)
      return;
    holder_ = TemplateBeingParsed();
    if (holder_ == nullptr) return;
    if (held_.empty())
      compiler_.getSema().TemplateInstCallbacks.push_back(
          std::make_unique<InstantiationWatcher>(*this));
    latest_ = holder_;
    engine.Reset(/*soft=*/true);
    engine.setLastDiagnosticIgnored(false);  // So that its notes follow.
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
  clang::DiagnosticConsumer& log_;
  clang::FunctionDecl* redefined_ = nullptr;
  llvm::DenseMap<const clang::FunctionDecl*,
                 std::vector<clang::StoredDiagnostic>>
      held_;
  const clang::FunctionDecl* holder_ =
      nullptr;  // Of the current error's notes.
  const clang::FunctionDecl* latest_ = nullptr;
  bool is_releasing_ = false;
};

}  // namespace

std::function<void()> ForgiveErrors(clang::CompilerInstance& compiler) {
  auto owned = std::make_unique<Forgiver>(compiler);
  Forgiver* forgiver = owned.get();
  compiler.getDiagnostics().setClient(owned.release(),
                                      /*ShouldOwnClient=*/true);
  return [forgiver] { forgiver->AfterToken(); };
}

}  // namespace gpurtc
