#include "rtc/frontend/language_rules.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "rtc/frontend/attributes.h"
#include "rtc/frontend/declaration_rules.h"
#include "rtc/frontend/pointer_casts.h"
#include "rtc/frontend/strictness.h"

namespace gpurtc {
namespace {

// Whether the source, and not Clang, gave any redeclaration such an attribute.
template <typename... Attributes>
bool IsWrittenWith(const clang::Decl& declaration) {
  return llvm::any_of(declaration.redecls(), [](const clang::Decl* each) {
    return llvm::any_of(each->attrs(), [](const clang::Attr* attribute) {
      return llvm::isa<Attributes...>(attribute) &&
             attribute->getLocation().isValid();
    });
  });
}

class RuleChecker {
 public:
  RuleChecker(const CompileJob& job, clang::ASTContext& context)
      : rules_(job.dialect.language),
        default_device_(job.settings.default_device),
        context_(context) {}

  void CheckMembers(const clang::DeclContext& scope) {
    for (const clang::Decl* member : scope.noload_decls()) {
      const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(member);
      if (rules_.follows_edg && record != nullptr && record->isLambda() &&
          !record->isDependentContext() && scope.isFileContext())
        CheckLocalClass(*record);
      if (!member->isFromASTFile() && !member->isImplicit() &&
          !context_.getSourceManager().isInSystemHeader(member->getLocation()))
        Check(member);
    }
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
  void Check(const clang::Decl* declaration) {
    if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(declaration))
      declaration = befriended->getFriendDecl();
    if (const auto* pattern =
            llvm::dyn_cast_or_null<clang::TemplateDecl>(declaration))
      declaration = pattern->getTemplatedDecl();
    if (declaration == nullptr || declaration->isInvalidDecl()) return;
    const auto* instance = llvm::dyn_cast<clang::CXXRecordDecl>(declaration);
    if (instance != nullptr && clang::isTemplateInstantiation(
                                   instance->getTemplateSpecializationKind()))
      return;

    if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration))
      CheckName(*named);
    if (rules_.follows_edg) CheckDeclaration(*declaration);
    if (rules_.bounds_only_kernels &&
        declaration->hasAttr<clang::CUDALaunchBoundsAttr>() &&
        !declaration->hasAttr<clang::CUDAGlobalAttr>())
      Refuse(*llvm::cast<clang::NamedDecl>(declaration),
             "%0 has __launch_bounds__, but is not a __global__ function");
    if (!rules_.ignores_host_code && declaration->getParentFunctionOrMethod(
                                         /*LexicalParent=*/true) == nullptr) {
      if (const auto* function =
              llvm::dyn_cast<clang::FunctionDecl>(declaration);
          function != nullptr && !function->isTemplateInstantiation())
        CheckFunction(*function);
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration))
        CheckVariable(*variable);
    }
    if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(declaration))
      CheckMembers(*scope);
  }

  void CheckName(const clang::NamedDecl& declaration) {
    const clang::IdentifierInfo* name = declaration.getIdentifier();
    if (!rules_.allows_unicode_identifiers && name != nullptr &&
        !llvm::isASCII(name->getName())) {
      Refuse(declaration, "the identifier %0 has characters outside ASCII");
    }
  }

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

  const LanguageRules& rules_;
  bool default_device_;
  clang::ASTContext& context_;
};

class RuleConsumer : public clang::ASTConsumer {
 public:
  RuleConsumer(const CompileJob& job, clang::Preprocessor& preprocessor)
      : job_(job), preprocessor_(preprocessor) {}

  // Each instantiation of a function comes here too.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    if (job_.dialect.language.follows_edg) {
      for (clang::Decl* declaration : group) VisitCode(*declaration);
    }
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    RuleChecker(job_, context).CheckMembers(*context.getTranslationUnitDecl());
  }

 private:
  // Like EDG, this looks inside a template only once it is instantiated.
  void VisitCode(clang::Decl& declaration) {
    if (auto* befriended = llvm::dyn_cast<clang::FriendDecl>(&declaration);
        befriended != nullptr && befriended->getFriendDecl() != nullptr)
      VisitCode(*befriended->getFriendDecl());
    if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
      SettleSharedVariable(*variable);
    const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration);
    if (scope == nullptr || scope->isDependentContext() ||
        declaration.isInvalidDecl())
      return;
    for (clang::Decl* member : scope->noload_decls()) VisitCode(*member);
    if (IsOurs(declaration.getLocation(), preprocessor_)) return;

    const bool is_local = declaration.getParentFunctionOrMethod(
                              /*LexicalParent=*/true) != nullptr;
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (function != nullptr && !is_local &&
        function->doesThisDeclarationHaveABody()) {
      CheckStatements(*function, preprocessor_);
      TrustPointerCasts(*function);
    }
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(scope);
    if (record != nullptr && record->isCompleteDefinition() && is_local)
      RuleChecker(job_, declaration.getASTContext()).CheckLocalClass(*record);
  }

  const CompileJob& job_;
  clang::Preprocessor& preprocessor_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> MakeRuleChecker(
    const CompileJob& job, clang::CompilerInstance& compiler) {
  return std::make_unique<RuleConsumer>(job, compiler.getPreprocessor());
}

}  // namespace gpurtc
