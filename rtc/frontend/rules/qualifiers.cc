// What a kernel's signature may be, and where qualifiers such as __managed__
// may stand.
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

bool IsInitializerList(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->isInStdNamespace() &&
         record->getName() == "initializer_list";
}

// The prelude spells some qualifiers as annotations.
const clang::AnnotateAttr* FindAnnotation(const clang::Decl& declaration,
                                          llvm::StringRef name) {
  for (const auto* mark : declaration.specific_attrs<clang::AnnotateAttr>()) {
    if (mark->getAnnotation() == name) return mark;
  }
  return nullptr;
}

bool HasInnerPack(const clang::FunctionDecl& function) {
  const auto* pattern = function.getDescribedFunctionTemplate();
  return pattern != nullptr &&
         llvm::any_of(llvm::drop_end(*pattern->getTemplateParameters()),
                      [](const clang::NamedDecl* parameter) {
                        return parameter->isParameterPack();
                      });
}

// What a kernel cannot do and this one does, or null.
const char* FlawOfKernel(const clang::FunctionDecl& kernel) {
  if (llvm::isa<clang::CXXMethodDecl>(kernel)) return "be a member function";
  if (kernel.getFriendObjectKind() != clang::Decl::FOK_None &&
      kernel.doesThisDeclarationHaveABody())
    return "be defined in a friend declaration";
  if (kernel.isOverloadedOperator()) return "be an operator";
  if (kernel.getExceptionSpecType() != clang::EST_None)
    return "have an exception specification";
  if (kernel.isConstexprSpecified()) return "be constexpr";
  if (kernel.isVariadic()) return "have an ellipsis";
  if (HasInnerPack(kernel))
    return "have a parameter pack before its last template parameter";
  if (kernel.getDeclaredReturnType()->getContainedDeducedType() != nullptr)
    return "have a deduced return type";
  if (kernel.hasAttr<clang::CUDADeviceAttr>() ||
      kernel.hasAttr<clang::CUDAHostAttr>())
    return "have another execution space too";
  for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
    const clang::QualType type = parameter->getType();
    if (type->isRValueReferenceType() && !type->isDependentType())
      return "take an rvalue reference";
    if (IsInitializerList(type)) return "take a std::initializer_list";
  }
  return nullptr;
}

bool HasQualifierBeforeLinkage(const clang::FunctionDecl& function) {
  const auto* linkage =
      llvm::dyn_cast<clang::LinkageSpecDecl>(function.getLexicalDeclContext());
  return linkage != nullptr && !linkage->hasBraces() &&
         llvm::any_of(function.attrs(), [&](const clang::Attr* qualifier) {
           return llvm::isa<clang::CUDAGlobalAttr, clang::CUDADeviceAttr,
                            clang::CUDAHostAttr>(qualifier) &&
                  !qualifier->isInherited() &&
                  qualifier->getLocation().isValid() &&
                  function.getASTContext()
                      .getSourceManager()
                      .isBeforeInTranslationUnit(qualifier->getLocation(),
                                                 linkage->getLocation());
         });
}

const char* FlawInQualifiers(const clang::FunctionDecl& function) {
  if (HasQualifierBeforeLinkage(function))
    return "qualifiers must follow extern \"C\"";
  const clang::AnnotateAttr* limit = FindAnnotation(function, "gpurtc.maxnreg");
  if (limit == nullptr) return nullptr;
  if (!function.hasAttr<clang::CUDAGlobalAttr>())
    return "__maxnreg__ is only allowed on a __global__ function";
  if (function.hasAttr<clang::CUDALaunchBoundsAttr>())
    return "a kernel cannot have both __launch_bounds__ and __maxnreg__";
  const clang::Expr& count = **limit->args_begin();
  if (count.isValueDependent()) return nullptr;
  const auto value = count.getIntegerConstantExpr(function.getASTContext());
  return value && value->isStrictlyPositive()
             ? nullptr
             : "__maxnreg__ takes a positive integer";
}

// Under -default-device, a pragma that precedes the source adds __device__.
bool IsWrittenWithMemorySpace(const clang::VarDecl& variable) {
  return llvm::any_of(variable.attrs(), [&](const clang::Attr* space) {
    return llvm::isa<clang::CUDADeviceAttr, clang::CUDAConstantAttr,
                     clang::CUDASharedAttr>(space) &&
           space->getLocation().isValid() &&
           variable.getASTContext()
               .getSourceManager()
               .isBeforeInTranslationUnit(
                   llvm::cast<clang::Decl>(variable.getDeclContext())
                       ->getLocation(),
                   space->getLocation());
  });
}

const char* FlawInQualifiers(const clang::VarDecl& variable) {
  if (variable.isStaticDataMember() && IsWrittenWithMemorySpace(variable))
    return "a data member cannot have a memory space";
  if (FindAnnotation(variable, "gpurtc.managed") == nullptr) return nullptr;
  if (variable.getType()->isReferenceType() ||
      variable.getType().isConstant(variable.getASTContext()))
    return "a __managed__ variable cannot be const or a reference";
  if (variable.hasAttr<clang::CUDASharedAttr>() ||
      variable.hasAttr<clang::CUDAConstantAttr>())
    return "a __managed__ variable cannot be __shared__ or __constant__";
  return nullptr;
}

bool NamesHiddenType(const clang::TemplateArgument& argument) {
  if (argument.getKind() == clang::TemplateArgument::Pack)
    return llvm::any_of(argument.pack_elements(), NamesHiddenType);
  if (argument.getKind() != clang::TemplateArgument::Type) return false;
  const clang::TagDecl* type =
      argument.getAsType()->getPointeeOrArrayElementType()->getAsTagDecl();
  return type != nullptr && type->getIdentifier() != nullptr &&
         type->getParentFunctionOrMethod() == nullptr &&
         (type->getAccess() == clang::AS_private ||
          type->getAccess() == clang::AS_protected);
}

void CheckInstantiation(const clang::FunctionDecl& function) {
  const clang::TemplateArgumentList* arguments =
      function.getTemplateSpecializationArgs();
  if (arguments != nullptr && function.hasAttr<clang::CUDAGlobalAttr>() &&
      llvm::any_of(arguments->asArray(), NamesHiddenType))
    Refuse(function.getASTContext().getDiagnostics(), function.getLocation(),
           "a __global__ function cannot have a private or protected type as "
           "a template argument");
}

void CheckDeclaration(const clang::Decl& declaration) {
  const auto refuse = [&](const char* opening, const char* flaw) {
    if (flaw != nullptr)
      Refuse(declaration.getASTContext().getDiagnostics(),
             declaration.getLocation(), llvm::Twine(opening) + flaw);
  };
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    refuse("", FlawInQualifiers(*variable));
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (function == nullptr) return;
  refuse("", FlawInQualifiers(*function));
  if (function->hasAttr<clang::CUDAGlobalAttr>())
    refuse("a __global__ function cannot ", FlawOfKernel(*function));
}

}  // namespace

void CheckQualifiers(RuleHooks& hooks) {
  hooks.declaration.emplace_back(CheckDeclaration);
  hooks.function_definition.emplace_back(CheckInstantiation);
}

void RefuseStrayLaunchBounds(RuleHooks& hooks) {
  hooks.declaration.emplace_back([&hooks](const clang::Decl& declaration) {
    if (declaration.hasAttr<clang::CUDALaunchBoundsAttr>() &&
        !declaration.hasAttr<clang::CUDAGlobalAttr>())
      hooks.Refuse(
          declaration.getLocation(),
          "'" + llvm::cast<clang::NamedDecl>(declaration).getNameAsString() +
              "' has __launch_bounds__, but is not a __global__ function");
  });
}

}  // namespace gpurtc
