#include "rtc/frontend/attributes.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Sema/ParsedAttr.h"

namespace gpurtc {
namespace {

constexpr char kHost[] = "gpurtc_host";
constexpr char kDevice[] = "gpurtc_device";
constexpr char kShared[] = "gpurtc_shared";

void Refuse(const clang::Decl& declaration, llvm::StringRef message) {
  clang::DiagnosticsEngine& diagnostics =
      declaration.getASTContext().getDiagnostics();
  diagnostics.Report(
      declaration.getLocation(),
      diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message;
}

bool IsUnsettledShared(const clang::VarDecl& variable) {
  return llvm::any_of(variable.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr* mark) {
                        return mark->getAnnotation() == kShared;
                      });
}

// EDG lets a static function follow a declaration that is not, as when a
// program brings its own version of a predeclared function.
void KeepEarlierLinkage(clang::FunctionDecl& function) {
  if (function.getStorageClass() != clang::SC_Static ||
      !function.getDeclContext()->getRedeclContext()->isFileContext())
    return;
  for (const clang::NamedDecl* each :
       function.getDeclContext()->getRedeclContext()->lookup(
           function.getDeclName())) {
    const auto* earlier = llvm::dyn_cast<clang::FunctionDecl>(each);
    if (earlier != nullptr && !earlier->isStatic() &&
        function.getASTContext().hasSameType(earlier->getType(),
                                             function.getType()))
      function.setStorageClass(clang::SC_None);
  }
}

// Clang ignores implicit attributes when it matches a specialisation to its
// template, as EDG ignores all. Ours differ from Clang's by having a location.
void MarkHost(clang::Decl& declaration, clang::SourceRange place) {
  if (llvm::isa<clang::FunctionDecl>(declaration) &&
      !llvm::isa<clang::CXXDeductionGuideDecl>(declaration))
    declaration.addAttr(clang::CUDAHostAttr::CreateImplicit(
        declaration.getASTContext(), place));
}

void MarkDevice(clang::Decl& declaration, clang::SourceRange place) {
  if (llvm::isa<clang::CXXDeductionGuideDecl>(declaration)) return;
  clang::ASTContext& context = declaration.getASTContext();
  if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    function->addAttr(clang::CUDADeviceAttr::CreateImplicit(context, place));
    KeepEarlierLinkage(*function);
  } else if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
             variable != nullptr && !IsUnsettledShared(*variable)) {
    variable->addAttr(clang::CUDADeviceAttr::Create(context, place));
  }
}

// Unlike Clang, this lets any type be extern.
void MarkShared(clang::Decl& declaration, clang::SourceRange place) {
  clang::ASTContext& context = declaration.getASTContext();
  auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
  if (variable == nullptr || llvm::isa<clang::ParmVarDecl>(variable)) {
    Refuse(declaration, "only a variable can be __shared__");
  } else if (variable->isLocalVarDecl() && !variable->hasExternalStorage()) {
    variable->setStorageClass(clang::SC_Static);
    variable->dropAttr<clang::CUDADeviceAttr>();
    // Otherwise its constructor would have to be one that the host can call.
    if (context.getLangOpts().GPUAllowDeviceInit)
      variable->addAttr(clang::CUDADeviceAttr::CreateImplicit(context));
    variable->addAttr(clang::AnnotateAttr::CreateImplicit(context, kShared,
                                                          nullptr, 0, place));
  } else {
    variable->addAttr(clang::CUDASharedAttr::Create(context, place));
  }
}

template <const char* kName, void (*kMark)(clang::Decl&, clang::SourceRange)>
class Attribute : public clang::ParsedAttrInfo {
 public:
  Attribute() {
    static constexpr Spelling kSpellings[] = {
        {clang::ParsedAttr::AS_GNU, kName}};
    Spellings = kSpellings;
    IsSupportedByPragmaAttribute = 1;
  }

  AttrHandling handleDeclAttribute(
      clang::Sema&, clang::Decl* declaration,
      const clang::ParsedAttr& attribute) const override {
    kMark(*declaration, attribute.getRange());
    return AttributeApplied;
  }

  static void Register() {
    static const clang::ParsedAttrInfoRegistry::Add<Attribute> entry(kName, "");
  }
};

}  // namespace

void RegisterAttributes() {
  Attribute<kHost, MarkHost>::Register();
  Attribute<kDevice, MarkDevice>::Register();
  Attribute<kShared, MarkShared>::Register();
}

void SettleSharedVariable(clang::VarDecl& variable) {
  if (!IsUnsettledShared(variable)) return;
  variable.dropAttrs<clang::AnnotateAttr, clang::CUDADeviceAttr>();
  variable.addAttr(clang::CUDASharedAttr::Create(variable.getASTContext(),
                                                 variable.getLocation()));
  // An initialiser that is not written is where the name is.
  if (variable.hasInit() &&
      variable.getInit()->getEndLoc() != variable.getLocation())
    Refuse(variable, "a __shared__ variable cannot have an initialiser");
}

}  // namespace gpurtc
