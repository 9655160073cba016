// A run-time compilation has only device code.
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/SemaCUDA.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

class HostCodeChecker {
 public:
  explicit HostCodeChecker(const RuleHooks& hooks)
      : default_device_(hooks.job.settings.default_device),
        context_(hooks.compiler.getASTContext()) {}

  void operator()(const clang::Decl& declaration) {
    if (declaration.getParentFunctionOrMethod(/*LexicalParent=*/true) !=
        nullptr)
      return;
    if (const auto* function =
            llvm::dyn_cast<clang::FunctionDecl>(&declaration);
        function != nullptr && !function->isTemplateInstantiation())
      CheckFunction(*function);
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
      CheckVariable(*variable);
  }

  // EDG infers an execution space only for a plain lambda in a function.
  void CheckLocalClass(const clang::CXXRecordDecl& record) {
    if (!record.isLambda()) {
      for (const clang::CXXMethodDecl* method : record.methods()) {
        if (!method->isImplicit()) CheckFunction(*method);
      }
      return;
    }
    const clang::CXXMethodDecl& call = *record.getLambdaCallOperator();
    if (IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAHostAttr>(call)) {
      Refuse(
          call,
          "a lambda cannot have an execution space in a run-time compilation");
    } else if (!default_device_ && (record.isGenericLambda() ||
                                    record.getDeclContext()->isFileContext())) {
      Refuse(call,
             "a lambda that is generic or outside any function is a host "
             "function, which a run-time compilation may not contain; use the "
             "option -default-device");
    }
  }

 private:
  void CheckFunction(const clang::FunctionDecl& function) {
    if (function.isDeleted() || function.isDefaulted() ||
        llvm::isa<clang::CXXDeductionGuideDecl>(function) ||
        IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAGlobalAttr>(function)) {
      return;
    }
    if (IsWrittenWith<clang::CUDAHostAttr>(function)) {
      Refuse(function,
             "%0 is a host function, which a run-time compilation may not "
             "contain");
    } else if (!default_device_) {
      Refuse(function,
             "%0 has no execution space, so it is a host function, which a "
             "run-time compilation may not contain; add __device__, or use the "
             "option -default-device");
    }
  }

  void CheckVariable(const clang::VarDecl& variable) {
    if (default_device_ || variable.isConstexpr() || variable.isTemplated() ||
        llvm::isa<clang::VarTemplateSpecializationDecl>(variable) ||
        variable.getType().isConstant(context_) ||
        clang::isTemplateInstantiation(
            variable.getTemplateSpecializationKind()) ||
        IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAConstantAttr,
                      clang::CUDASharedAttr>(variable)) {
      return;
    }
    Refuse(variable,
           "%0 has no memory space, so it is a host variable, which a run-time "
           "compilation may not contain; add __device__, or use the option "
           "-default-device");
  }

  template <unsigned kLength>
  void Refuse(const clang::NamedDecl& declaration,
              const char (&message)[kLength]) {
    clang::DiagnosticsEngine& diagnostics = context_.getDiagnostics();
    diagnostics.Report(
        declaration.getLocation(),
        diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, message))
        << &declaration;
  }

  bool default_device_;
  clang::ASTContext& context_;
};

// The prelude makes every function __host__ __device__, which Clang does not
// let a kernel be redeclared with. This lifts that rule for each kernel's
// declarator.
class KernelExemption {
 public:
  explicit KernelExemption(clang::CompilerInstance& compiler)
      : compiler_(compiler),
        global_(compiler.getPreprocessor().getIdentifierInfo("global")) {}

  void operator()(const clang::Token& token) {
    if (state_ == State::kDeclared) {
      // Clang has acted on the declarator by the time it reads beyond its end.
      compiler_.getSema().CUDA().PushForceHostDevice();
      state_ = State::kOutside;
    } else if (state_ == State::kInDeclarator) {
      depth_ += static_cast<int>(token.is(clang::tok::l_paren)) -
                static_cast<int>(token.is(clang::tok::r_paren));
      if (depth_ <= 0 && token.isOneOf(clang::tok::l_brace, clang::tok::semi))
        state_ = State::kDeclared;
    } else if (since_attribute_ == 2 && token.is(clang::tok::identifier) &&
               token.getIdentifierInfo() == global_ &&
               compiler_.getSema().CUDA().PopForceHostDevice()) {
      state_ = State::kInDeclarator;
      depth_ = 2;
    }
    since_attribute_ =
        token.is(clang::tok::kw___attribute) ? 0 : since_attribute_ + 1;
  }

 private:
  enum class State : uint8_t { kOutside, kInDeclarator, kDeclared };

  clang::CompilerInstance& compiler_;
  const clang::IdentifierInfo* global_;
  State state_ = State::kOutside;
  int depth_ = 0;               // Of parentheses.
  size_t since_attribute_ = 3;  // Tokens since the last __attribute__.
};

}  // namespace

void RefuseHostCode(RuleHooks& hooks) {
  hooks.declaration.emplace_back(HostCodeChecker(hooks));
}

void RefuseLocalHostCode(RuleHooks& hooks) {
  hooks.local_class.emplace_back([&hooks](const clang::CXXRecordDecl& record) {
    HostCodeChecker(hooks).CheckLocalClass(record);
  });
}

void RefuseMismatchedOverrides(RuleHooks& hooks) {
  hooks.declaration.emplace_back([&hooks](const clang::Decl& declaration) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
    if (method == nullptr || method->isDefaulted()) return;
    for (const clang::CXXMethodDecl* base : method->overridden_methods()) {
      if (!base->isDefaulted() &&
          IsWrittenWith<clang::CUDAHostAttr>(*base) !=
              IsWrittenWith<clang::CUDAHostAttr>(*method))
        hooks.Refuse(method->getLocation(),
                     "'" + method->getNameAsString() +
                         "' must have the same execution spaces as the "
                         "function that it overrides");
    }
  });
}

void AllowKernelRedeclarations(RuleHooks& hooks) {
  hooks.token.emplace_back(KernelExemption(hooks.compiler));
}

}  // namespace gpurtc
