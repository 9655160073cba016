#include "rtc/frontend/language_rules.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace gpurtc {
namespace {

// Whether the source, and not Clang, gave any redeclaration such an attribute.
template <typename... Attributes>
bool IsWrittenWith(const clang::Decl& declaration) {
  return llvm::any_of(declaration.redecls(), [](const clang::Decl* each) {
    return llvm::any_of(each->attrs(), [](const clang::Attr* attribute) {
      return llvm::isa<Attributes...>(attribute) && !attribute->isImplicit();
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
      if (!member->isFromASTFile() && !member->isImplicit() &&
          !context_.getSourceManager().isInSystemHeader(member->getLocation()))
        Check(member);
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
    if (!rules_.ignores_host_code && declaration->getParentFunctionOrMethod(
                                         /*LexicalParent=*/true) == nullptr) {
      if (const auto* function =
              llvm::dyn_cast<clang::FunctionDecl>(declaration))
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
        function.isTemplateInstantiation() ||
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
    if (default_device_ || variable.isConstexpr() ||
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
  explicit RuleConsumer(const CompileJob& job) : job_(job) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    RuleChecker(job_, context).CheckMembers(*context.getTranslationUnitDecl());
  }

 private:
  const CompileJob& job_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> MakeRuleChecker(const CompileJob& job,
                                                    clang::CompilerInstance&) {
  return std::make_unique<RuleConsumer>(job);
}

}  // namespace gpurtc
