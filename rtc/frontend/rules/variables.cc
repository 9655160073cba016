// What device code may do with variables of each memory space.
#include <functional>
#include <memory>
#include <utility>

#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/SemaCUDA.h"
#include "rtc/frontend/rules/attributes.h"
#include "rtc/frontend/rules/instantiation_watcher.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

// The variable that an expression such as `v` or `v.x` designates, if any.
const clang::VarDecl* VariableIn(const clang::Expr* expression) {
  expression = expression->IgnoreParens();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression))
    return member->isArrow() ? nullptr : VariableIn(member->getBase());
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expression);
  return name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl())
                         : nullptr;
}

// Whether an initialiser only calls constructors that are empty.
bool DoesNothing(const clang::Expr& initializer) {
  const auto* call =
      llvm::dyn_cast<clang::CXXConstructExpr>(initializer.IgnoreImplicit());
  if (call == nullptr) return false;
  const clang::CXXConstructorDecl& constructor = *call->getConstructor();
  if (constructor.isTrivial()) return call->getNumArgs() == 0;
  // One that is not yet defined is taken to be empty.
  const auto* definition = llvm::cast_or_null<clang::CXXConstructorDecl>(
      constructor.getDefinition());
  return definition == nullptr ||
         (definition->hasTrivialBody() &&
          llvm::all_of(definition->inits(),
                       [](const clang::CXXCtorInitializer* member) {
                         return DoesNothing(*member->getInit());
                       }));
}

void CheckLocal(const RuleHooks& hooks, const clang::VarDecl& variable) {
  if (variable.hasLocalStorage() && variable.hasAttr<clang::CUDADeviceAttr>())
    hooks.Refuse(variable.getLocation(),
                 "a local __device__ variable must be static");
  const clang::QualType type = variable.getType();
  if ((type->isVectorType() || type->isHalfType() || type->isFloat16Type() ||
       type->isBFloat16Type()) &&
      !hooks.IsInLibrary(variable.getLocation()))
    hooks.Refuse(
        variable.getLocation(),
        "device code does not support the type '" + type.getAsString() + "'");
  const clang::Expr* value =
      variable.isStaticLocal() ? variable.getInit() : nullptr;
  if (value != nullptr && !value->isValueDependent() &&
      !variable.hasConstantInitialization() &&
      !variable.hasAttr<clang::CUDASharedAttr>() && !DoesNothing(*value))
    hooks.Refuse(
        variable.getLocation(),
        "a static variable in device code needs a constant initialiser");
}

void CheckAddress(const RuleHooks& hooks, const clang::UnaryOperator& address) {
  const clang::VarDecl* variable = VariableIn(address.getSubExpr());
  const auto* label =
      variable != nullptr ? variable->getAttr<clang::AsmLabelAttr>() : nullptr;
  if (label != nullptr && label->getLabel().starts_with("gpurtc."))
    hooks.Refuse(
        address.getOperatorLoc(),
        "the built-in variable '" + variable->getName() + "' has no address");
}

void CheckAssignment(const RuleHooks& hooks,
                     const clang::BinaryOperator& assignment) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(assignment.getLHS());
  if (name != nullptr && name->getDecl()->hasAttr<clang::CUDAConstantAttr>())
    hooks.Refuse(assignment.getOperatorLoc(),
                 "device code cannot assign to the __constant__ variable '" +
                     name->getDecl()->getName() + "'");
}

void CheckStatement(const RuleHooks& hooks, const clang::Stmt& statement,
                    const clang::FunctionDecl& /*function*/) {
  if (const auto* group = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
    for (const clang::Decl* declaration : group->decls()) {
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration))
        CheckLocal(hooks, *variable);
    }
  }
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement);
      unary != nullptr && unary->getOpcode() == clang::UO_AddrOf)
    CheckAddress(hooks, *unary);
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&statement);
      binary != nullptr && binary->isAssignmentOp())
    CheckAssignment(hooks, *binary);
}

// Until it is settled, a local __shared__ object is a static __device__ one,
// and Clang must let that have any constructor. It must do so only in a
// function's body, or it would take the host's constants for the device's.
class LocalInitializers : public InstantiationWatcher {
 public:
  explicit LocalInitializers(clang::CompilerInstance& compiler)
      : sema_(compiler.getSema()), options_(compiler.getLangOpts()) {}

  void BeforeToken() {
    options_.GPUAllowDeviceInit =
        sema_.CurContext != nullptr && sema_.CurContext->isFunctionOrMethod();
  }

  void atTemplateBegin(const clang::Sema&, const Step& step) override {
    outer_.push_back(options_.GPUAllowDeviceInit);
    options_.GPUAllowDeviceInit = FunctionOf(step) != nullptr;
  }
  void atTemplateEnd(const clang::Sema&, const Step&) override {
    options_.GPUAllowDeviceInit = outer_.pop_back_val();
  }

 private:
  const clang::Sema& sema_;
  clang::LangOptions& options_;
  llvm::SmallVector<bool> outer_;
};

// Clang forgets that a template's static variable is the host's while it
// instantiates the initialiser, and so may pick a device function's overload.
class HostInitializers : public InstantiationWatcher {
 public:
  explicit HostInitializers(clang::Sema& sema)
      : current_(sema.CUDA().CurCUDATargetCtx) {}

  void atTemplateBegin(const clang::Sema&, const Step& step) override {
    outer_.push_back(current_);
    if (step.Kind != Step::TemplateInstantiation) return;
    auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(step.Entity);
    current_ = {};
    if (variable != nullptr && IsOnlyForHost(*variable)) {
      current_ = {clang::CUDAFunctionTarget::Host,
                  clang::SemaCUDA::CTCK_InitGlobalVar, variable};
    }
  }
  void atTemplateEnd(const clang::Sema&, const Step&) override {
    current_ = outer_.pop_back_val();
  }

 private:
  // Constant expressions serve both sides.
  static bool IsOnlyForHost(const clang::VarDecl& variable) {
    return !variable.isConstexpr() &&
           !variable.getType()->isIntegralOrEnumerationType() &&
           !IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAConstantAttr,
                          clang::CUDASharedAttr>(variable);
  }

  clang::SemaCUDA::CUDATargetContext& current_;
  llvm::SmallVector<clang::SemaCUDA::CUDATargetContext> outer_;
};

}  // namespace

void PreferHostInitializers(RuleHooks& hooks) {
  clang::Sema& sema = hooks.compiler.getSema();
  sema.TemplateInstCallbacks.push_back(
      std::make_unique<HostInitializers>(sema));
}

void AllowSharedObjects(RuleHooks& hooks) {
  hooks.variable.emplace_back(SettleSharedVariable);
  // With no host side, a static variable's constructor is checked only by us.
  if (hooks.job.pass == Pass::kRunTime) return;
  auto initializers = std::make_unique<LocalInitializers>(hooks.compiler);
  hooks.token.emplace_back(
      [&locals = *initializers](clang::Token&) { locals.BeforeToken(); });
  hooks.compiler.getSema().TemplateInstCallbacks.push_back(
      std::move(initializers));
}

void RefuseThreadLocal(RuleHooks& hooks) {
  const auto check = [&hooks](const clang::VarDecl& variable) {
    if (variable.getTSCSpec() != clang::TSCS_unspecified)
      hooks.Refuse(variable.getLocation(),
                   "device code cannot have a thread_local variable");
  };
  hooks.variable.emplace_back([&hooks, check](const clang::VarDecl& variable) {
    if (!variable.isLocalVarDecl() &&
        (hooks.job.pass == Pass::kRunTime ||
         IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAConstantAttr,
                       clang::CUDASharedAttr>(variable)))
      check(variable);
  });
  hooks.device_statement.emplace_back(
      [check](const clang::Stmt& statement, const clang::FunctionDecl&) {
        const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
        if (declarations == nullptr) return;
        for (const clang::Decl* each : declarations->decls()) {
          if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(each))
            check(*variable);
        }
      });
}

void CheckDeviceVariables(RuleHooks& hooks) {
  hooks.device_statement.emplace_back(
      std::bind_front(CheckStatement, std::cref(hooks)));
}

}  // namespace gpurtc
