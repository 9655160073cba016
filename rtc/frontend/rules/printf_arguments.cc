// NVRTC passes a class to printf as its bytes, and Clang cannot. So
// a small one, such as a half, becomes the integer with the same bytes.
#include "clang/AST/ExprCXX.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

void PassClassesAsIntegers(clang::Sema& sema, clang::CallExpr& call) {
  clang::ASTContext& context = sema.getASTContext();
  for (unsigned i = 1; i < call.getNumArgs(); ++i) {
    clang::Expr* argument = call.getArg(i);
    const clang::QualType type = argument->getType();
    if (!type->isRecordType() || !type.isTriviallyCopyableType(context))
      continue;
    const clang::QualType integer =
        context.getIntTypeForBitwidth(context.getTypeSize(type), /*Signed=*/0);
    if (integer.isNull()) continue;
    const clang::SourceLocation place = argument->getExprLoc();
    const clang::ExprResult bytes = sema.BuildBuiltinBitCastExpr(
        place, context.getTrivialTypeSourceInfo(integer), argument, place);
    if (bytes.isUsable()) call.setArg(i, bytes.get());
  }
}

}  // namespace

void AllowClassesInPrintf(RuleHooks& hooks) {
  hooks.device_statement.emplace_back([&hooks](const clang::Stmt& statement,
                                               const clang::FunctionDecl&) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    const clang::FunctionDecl* callee =
        call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || !callee->isVariadic() || !callee->isExternC() ||
        callee->getName() != "printf" || call->isInstantiationDependent())
      return;
    // The call is the compilation's own, though hooks see a constant AST.
    PassClassesAsIntegers(hooks.compiler.getSema(),
                          const_cast<clang::CallExpr&>(*call));
  });
}

}  // namespace gpurtc
