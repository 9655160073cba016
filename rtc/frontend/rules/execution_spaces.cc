// What nvcc keeps out of device code and Clang lets in. Each rule refuses only
// the cases in which nvcc is sure to.
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

// nvcc has its own device versions of what these headers of GCC declare.
constexpr llvm::StringLiteral kHeadersForBothSides[] = {
    "cmath", "cstdlib", "initializer_list", "move.h", "new", "std_abs.h"};

// The options of nvcc that lift a rule also define a macro.
bool IsDefined(const RuleHooks& hooks, llvm::StringRef macro) {
  return hooks.compiler.getPreprocessor().isMacroDefined(macro);
}

bool IsHostConstexpr(const RuleHooks& hooks,
                     const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern =
      function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  const clang::FunctionDecl& written = pattern != nullptr ? *pattern : function;
  if (!function.isConstexpr() || function.isImplicit() ||
      written.isDefaulted() ||
      written.getParentFunctionOrMethod(/*LexicalParent=*/true) != nullptr ||
      clang::isLambdaCallOperator(&function))
    return false;
  const clang::SourceManager& sources = hooks.compiler.getSourceManager();
  const llvm::StringRef header =
      sources.getFilename(sources.getFileLoc(written.getLocation()));
  // Clang adds device versions of std::min and std::max, which nvcc lacks.
  if (header.ends_with("/cuda_wrappers/algorithm")) return true;
  return !IsWrittenWith<clang::CUDADeviceAttr>(written) &&
         !llvm::is_contained(kHeadersForBothSides,
                             llvm::sys::path::filename(header));
}

bool IsHostArray(const clang::VarDecl& variable) {
  return variable.hasGlobalStorage() && !variable.isStaticLocal() &&
         variable.getType()->isArrayType() &&
         !IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAConstantAttr,
                        clang::CUDASharedAttr>(variable);
}

}  // namespace

void RequireExtendedLambda(RuleHooks& hooks) {
  hooks.local_class.emplace_back([&hooks](const clang::CXXRecordDecl& record) {
    if (record.isLambda() &&
        IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAHostAttr>(
            *record.getLambdaCallOperator()) &&
        !IsDefined(hooks, "__CUDACC_EXTENDED_LAMBDA__"))
      hooks.Refuse(record.getLocation(),
                   "a lambda marked __host__ or __device__ needs the option "
                   "--extended-lambda");
  });
}

// A call that could be a constant may stand where nvcc evaluates it itself.
void RequireRelaxedConstexpr(RuleHooks& hooks) {
  hooks.device_statement.emplace_back([&hooks](
                                          const clang::Stmt& statement,
                                          const clang::FunctionDecl& caller) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    const clang::FunctionDecl* callee =
        call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || caller.hasAttr<clang::CUDAHostAttr>() ||
        IsDefined(hooks, "__CUDACC_RELAXED_CONSTEXPR__") ||
        call->isInstantiationDependent() || !callee->isUsed() ||
        !IsHostConstexpr(hooks, *callee) ||
        hooks.IsInLibrary(call->getExprLoc()) ||
        call->isEvaluatable(caller.getASTContext()))
      return;
    hooks.Refuse(call->getExprLoc(), "calling the constexpr host function '" +
                                         callee->getNameAsString() +
                                         "' from device code needs the option "
                                         "--expt-relaxed-constexpr");
  });
}

// Clang copies the host's constants to the device. nvcc only folds their
// values.
void RefuseHostArrays(RuleHooks& hooks) {
  hooks.device_statement.emplace_back([&hooks](
                                          const clang::Stmt& statement,
                                          const clang::FunctionDecl& function) {
    const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&statement);
    if (element == nullptr || element->isInstantiationDependent() ||
        !function.hasAttr<clang::CUDAGlobalAttr>())
      return;
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(
        element->getBase()->IgnoreParenImpCasts());
    const auto* array =
        name != nullptr && name->isNonOdrUse() != clang::NOUR_Unevaluated
            ? llvm::dyn_cast<clang::VarDecl>(name->getDecl())
            : nullptr;
    if (array != nullptr && IsHostArray(*array) &&
        !element->getIdx()->isEvaluatable(function.getASTContext()))
      hooks.Refuse(name->getLocation(),
                   "the host's array '" + array->getName() +
                       "' is undefined in device code; mark it __device__ or "
                       "__constant__");
  });
}

}  // namespace gpurtc
