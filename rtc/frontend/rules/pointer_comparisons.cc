// Clang allows `pointer > 0` only to debuggers, which may compare a pointer
// with any integer. So that lasts for a statement that orders something against
// 0, or for the instantiation of a function's body, and never for a deduction.
#include <memory>
#include <utility>

#include "clang/AST/Expr.h"
#include "rtc/frontend/rules/instantiation_watcher.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

class PointerOrdering : public InstantiationWatcher {
 public:
  explicit PointerOrdering(clang::CompilerInstance& compiler)
      : preprocessor_(compiler.getPreprocessor()),
        options_(compiler.getLangOpts()) {}

  void Read(const clang::Token& token) {
    if (previous_.is(tok::semi)) options_.DebuggerSupport = false;
    if (OrdersZero(previous_, token) || OrdersZero(token, previous_))
      options_.DebuggerSupport = true;
    previous_ = token;
  }

  void atTemplateBegin(const clang::Sema&, const Step& step) override {
    outer_.push_back(options_.DebuggerSupport);
    options_.DebuggerSupport = FunctionOf(step) != nullptr;
  }
  void atTemplateEnd(const clang::Sema&, const Step&) override {
    options_.DebuggerSupport = outer_.pop_back_val();
  }

 private:
  bool OrdersZero(const clang::Token& sign, const clang::Token& operand) const {
    if (!sign.isOneOf(tok::less, tok::lessequal, tok::greater,
                      tok::greaterequal))
      return false;
    return operand.is(tok::kw___null) ||
           (operand.is(tok::numeric_constant) &&
            llvm::StringRef(preprocessor_.getSpelling(operand)).rtrim("uUlL") ==
                "0");
  }

  const clang::Preprocessor& preprocessor_;
  clang::LangOptions& options_;
  clang::Token previous_{};
  llvm::SmallVector<bool> outer_;
};

// What that lets through and the vendor does not. Zero is only for the device.
void CheckComparison(const RuleHooks& hooks, bool allows_zero,
                     const clang::Stmt& statement,
                     const clang::FunctionDecl& /*function*/) {
  const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&statement);
  if (operation == nullptr || !operation->isComparisonOp()) return;
  for (const clang::Expr* side : {operation->getLHS(), operation->getRHS()}) {
    const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(side);
    if (cast == nullptr) continue;
    if (cast->getCastKind() == clang::CK_IntegralToPointer) {
      hooks.Refuse(side->getExprLoc(),
                   "a pointer cannot be compared with an integer other than 0");
    } else if (cast->getCastKind() == clang::CK_NullToPointer &&
               operation->isRelationalOp() && !allows_zero) {
      hooks.Refuse(side->getExprLoc(),
                   "host code cannot order a pointer against 0");
    }
  }
}

}  // namespace

void AllowOrderingAgainstZero(RuleHooks& hooks) {
  auto ordering = std::make_unique<PointerOrdering>(hooks.compiler);
  hooks.token.emplace_back(
      std::bind_front(&PointerOrdering::Read, ordering.get()));
  hooks.compiler.getSema().TemplateInstCallbacks.push_back(std::move(ordering));
  hooks.device_statement.emplace_back(
      std::bind_front(CheckComparison, std::cref(hooks), true));
  if (hooks.job.pass == Pass::kHost) {
    hooks.host_statement.emplace_back(
        std::bind_front(CheckComparison, std::cref(hooks), false));
  }
}

}  // namespace gpurtc
