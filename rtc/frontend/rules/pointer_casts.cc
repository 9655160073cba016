// Given `*(float4*)&tile[1]`, Clang keeps the alignment of the variable, and so
// makes narrow accesses. NVIDIA's compiler trusts the cast and makes a wide
// one, which faults. So each cast of an address within a shared, device or
// constant variable here promises the alignment of its new type, and the
// variable gets that alignment.
#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

using clang::Expr;

// One step from an object or an address toward the variable that holds it. Null
// if a pointer is loaded on the way.
Expr* Within(Expr& expression) {
  if (auto* cast = llvm::dyn_cast<clang::CastExpr>(&expression)) {
    return cast->getCastKind() != clang::CK_LValueToRValue ? cast->getSubExpr()
                                                           : nullptr;
  }
  if (auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&expression))
    return element->getBase();
  if (auto* member = llvm::dyn_cast<clang::MemberExpr>(&expression))
    return member->getBase();
  if (auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&expression);
      unary != nullptr && (unary->getOpcode() == clang::UO_AddrOf ||
                           unary->getOpcode() == clang::UO_Deref))
    return unary->getSubExpr();
  auto* sum = llvm::dyn_cast<clang::BinaryOperator>(&expression);
  if (sum == nullptr || !sum->isAdditiveOp()) return nullptr;
  return sum->getLHS()->getType()->isPointerType() ? sum->getLHS()
                                                   : sum->getRHS();
}

clang::VarDecl* DeviceVariableUnder(Expr* expression) {
  for (; expression != nullptr; expression = Within(*expression)) {
    expression = expression->IgnoreParens();
    auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expression);
    if (name == nullptr) continue;
    auto* variable = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
    const bool is_on_device =
        variable != nullptr && (variable->hasAttr<clang::CUDASharedAttr>() ||
                                variable->hasAttr<clang::CUDADeviceAttr>() ||
                                variable->hasAttr<clang::CUDAConstantAttr>());
    return is_on_device ? variable : nullptr;
  }
  return nullptr;
}

Expr* Apply(const clang::ASTContext& context, clang::UnaryOperatorKind kind,
            Expr* operand, clang::QualType type) {
  return clang::UnaryOperator::Create(
      context, operand, kind, type,
      kind == clang::UO_Deref ? clang::VK_LValue : clang::VK_PRValue,
      clang::OK_Ordinary, operand->getExprLoc(), /*CanOverflow=*/false, {});
}

void Align(clang::ASTContext& context, clang::VarDecl& variable,
           clang::CharUnits alignment) {
  if (context.getDeclAlign(&variable) >= alignment) return;
  Expr* const bytes = clang::IntegerLiteral::Create(
      context, llvm::APInt(32, alignment.getQuantity()), context.IntTy,
      variable.getLocation());
  variable.addAttr(clang::AlignedAttr::CreateImplicit(
      context, /*IsAlignmentExpr=*/true, bytes));
}

// Clang does not follow an address through a unary plus.
void Trust(clang::ASTContext& context, clang::ExplicitCastExpr& cast) {
  const bool is_reference = cast.getCastKind() == clang::CK_LValueBitCast;
  if (!is_reference && (cast.getCastKind() != clang::CK_BitCast ||
                        !cast.getType()->isPointerType()))
    return;
  const clang::QualType target =
      is_reference ? cast.getType() : cast.getType()->getPointeeType();
  Expr* operand = cast.getSubExpr();
  clang::VarDecl* const variable = DeviceVariableUnder(operand);
  if (variable == nullptr || variable->isInvalidDecl() ||
      !target->isObjectType() || target->isIncompleteType())
    return;
  Align(context, *variable, context.getTypeAlignInChars(target));
  if (!is_reference)
    return cast.setSubExpr(
        Apply(context, clang::UO_Plus, operand, operand->getType()));

  const clang::QualType pointer = context.getPointerType(target);
  operand = Apply(context, clang::UO_AddrOf, operand,
                  context.getPointerType(operand->getType()));
  operand =
      clang::ImplicitCastExpr::Create(context, pointer, clang::CK_BitCast,
                                      operand, nullptr, clang::VK_PRValue, {});
  operand = Apply(context, clang::UO_Plus, operand, pointer);
  cast.setSubExpr(Apply(context, clang::UO_Deref, operand, target));
}

void TrustCastsIn(const clang::FunctionDecl& function) {
  std::vector<clang::Stmt*> pending = {function.getBody()};
  while (!pending.empty()) {
    clang::Stmt* const statement = pending.back();
    pending.pop_back();
    // A lambda's body is a function of its own.
    if (statement == nullptr || llvm::isa<clang::LambdaExpr>(statement))
      continue;
    auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(statement);
    if (cast != nullptr && !cast->isInstantiationDependent() &&
        !cast->containsErrors())
      Trust(function.getASTContext(), *cast);
    llvm::append_range(pending, statement->children());
  }
}

}  // namespace

void TrustPointerCasts(RuleHooks& hooks) {
  hooks.function_definition.emplace_back(TrustCastsIn);
}

}  // namespace gpurtc
