// EDG's rule for jumps into the scope of a variable is laxer than C++'s. It
// refuses only a goto that skips the initialiser of an object of a class, and a
// case that skips an object with a destructor. In nvcc a goto follows C++.
#include <utility>
#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/DiagnosticSema.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

constexpr unsigned kGotoError = clang::diag::err_goto_into_protected_scope;
constexpr unsigned kSwitchError = clang::diag::err_switch_into_protected_scope;

// The objects that are in scope, outermost first.
using Objects = llvm::SmallVector<const clang::VarDecl*, 8>;

bool HasDestructor(const clang::VarDecl& variable) {
  return variable.getType().isDestructedType() != clang::QualType::DK_none;
}

bool IsInitializedObject(const clang::VarDecl& variable) {
  if (!variable.hasLocalStorage() || !variable.hasInit() ||
      !variable.getType()->getBaseElementTypeUnsafe()->isRecordType())
    return false;
  const auto* call =
      llvm::dyn_cast<clang::CXXConstructExpr>(variable.getInit());
  return call == nullptr || call->getNumArgs() != 0 ||
         call->requiresZeroInitialization() ||
         !call->getConstructor()->isTrivial() || HasDestructor(variable);
}

class JumpChecker {
 public:
  explicit JumpChecker(clang::DiagnosticsEngine& diagnostics)
      : diagnostics_(diagnostics) {}

  void Check(const clang::Stmt& body) {
    Visit(body, 0);
    for (const auto& [jump, before] : jumps_) {
      for (const clang::VarDecl* object : labels_[jump->getLabel()]) {
        if (!llvm::is_contained(before, object)) Report(*jump, *object);
      }
    }
  }

 private:
  // `at_switch` objects were in scope where the nearest switch chose its case.
  void Visit(const clang::Stmt& statement, size_t at_switch) {
    if (llvm::isa<clang::Expr>(statement)) return;
    if (const auto* group = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      Declare(*group);
      return;
    }
    Note(statement, at_switch);
    const size_t outside = objects_.size();
    const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement);
    for (const clang::Stmt* child : statement.children()) {
      if (child != nullptr)
        Visit(*child, choice != nullptr ? objects_.size() : at_switch);
    }
    if (!llvm::isa<clang::LabelStmt, clang::SwitchCase>(statement))
      objects_.truncate(outside);
  }

  void Declare(const clang::DeclStmt& group) {
    for (const clang::Decl* declaration : group.decls()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && IsInitializedObject(*variable))
        objects_.push_back(variable);
    }
  }

  void Note(const clang::Stmt& statement, size_t at_switch) {
    if (const auto* jump = llvm::dyn_cast<clang::GotoStmt>(&statement)) {
      jumps_.emplace_back(jump, objects_);
    } else if (const auto* label =
                   llvm::dyn_cast<clang::LabelStmt>(&statement)) {
      labels_[label->getDecl()] = objects_;
    } else if (llvm::isa<clang::SwitchCase>(statement)) {
      for (const auto* object : llvm::drop_begin(objects_, at_switch)) {
        if (HasDestructor(*object)) Report(statement, *object);
      }
    }
  }

  void Report(const clang::Stmt& jump, const clang::VarDecl& object) {
    diagnostics_.Report(
        jump.getBeginLoc(),
        diagnostics_.getCustomDiagID(
            clang::DiagnosticsEngine::Error,
            "transfer of control bypasses initialization of %0"))
        << &object;
  }

  clang::DiagnosticsEngine& diagnostics_;
  Objects objects_;
  llvm::DenseMap<const clang::LabelDecl*, Objects> labels_;
  std::vector<std::pair<const clang::GotoStmt*, Objects>> jumps_;
};

}  // namespace

void RelaxJumps(RuleHooks& hooks) {
  hooks.Ignore({kSwitchError});
  if (hooks.job.pass == Pass::kRunTime) hooks.Ignore({kGotoError});
  hooks.function_definition.emplace_back(
      [&hooks](const clang::FunctionDecl& function) {
        JumpChecker(hooks.compiler.getDiagnostics()).Check(*function.getBody());
      });
}

// The host's compiler holds the host's functions to the rule of C++.
void AllowCasesInDeviceCode(RuleHooks& hooks) {
  hooks.withdraw_diagnostic.emplace_back(
      [&sema = hooks.compiler.getSema()](clang::DiagnosticsEngine::Level,
                                         const clang::Diagnostic& diagnostic) {
        return diagnostic.getID() == kSwitchError &&
               DeviceFunctionAround(sema.CurContext) != nullptr;
      });
}

}  // namespace gpurtc
