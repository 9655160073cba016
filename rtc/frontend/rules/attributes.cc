#include "rtc/frontend/rules/attributes.h"

#include <optional>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/ParsedAttr.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

constexpr char kHost[] = "gpurtc_host";
constexpr char kDevice[] = "gpurtc_device";
constexpr char kShared[] = "gpurtc_shared";
constexpr char kMergeSpaces[] = "gpurtc_merge_spaces";

void Refuse(const clang::Decl& declaration, const char* message) {
  gpurtc::Refuse(declaration.getASTContext().getDiagnostics(),
                 declaration.getLocation(), message);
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
void MarkHost(clang::Sema&, clang::Decl& declaration,
              clang::SourceRange place) {
  if (llvm::isa<clang::FunctionDecl>(declaration) &&
      !llvm::isa<clang::CXXDeductionGuideDecl>(declaration))
    declaration.addAttr(clang::CUDAHostAttr::CreateImplicit(
        declaration.getASTContext(), place));
}

void MarkDevice(clang::Sema&, clang::Decl& declaration,
                clang::SourceRange place) {
  if (llvm::isa<clang::CXXDeductionGuideDecl>(declaration)) return;
  clang::ASTContext& context = declaration.getASTContext();
  if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    function->addAttr(clang::CUDADeviceAttr::CreateImplicit(context, place));
    KeepEarlierLinkage(*function);
  } else if (llvm::isa<clang::FieldDecl, clang::ParmVarDecl>(declaration)) {
    Refuse(declaration, "a data member or a parameter cannot be __device__");
  } else if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
             variable != nullptr && !IsUnsettledShared(*variable)) {
    variable->addAttr(clang::CUDADeviceAttr::Create(context, place));
  }
}

// Unlike Clang, this lets any type be extern.
void MarkShared(clang::Sema&, clang::Decl& declaration,
                clang::SourceRange place) {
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

struct Spaces {
  bool host = false;
  bool device = false;

  bool operator==(const Spaces&) const = default;
};

Spaces SpacesOf(const clang::FunctionDecl& function) {
  const bool host = function.hasAttr<clang::CUDAHostAttr>();
  const bool device = function.hasAttr<clang::CUDADeviceAttr>();
  if (host || device) return {host, device};
  if (function.isConstexpr()) return {true, true};
  // A friend takes what the other declarations say.
  return {function.getFriendObjectKind() == clang::Decl::FOK_None, false};
}

void AddSpaces(clang::FunctionDecl& function, Spaces spaces) {
  clang::ASTContext& context = function.getASTContext();
  const clang::SourceLocation place = function.getLocation();
  if (spaces.host && !function.hasAttr<clang::CUDAHostAttr>())
    function.addAttr(clang::CUDAHostAttr::Create(context, place));
  if (spaces.device && !function.hasAttr<clang::CUDADeviceAttr>())
    function.addAttr(clang::CUDADeviceAttr::Create(context, place));
}

bool IsExplicitSpecialization(const clang::FunctionDecl& function) {
  const unsigned lists = function.getNumTemplateParameterLists();
  return lists > 0 && function.getTemplateParameterList(lists - 1)->empty();
}

// Clang matches a specialisation only to a template with the same spaces. EDG
// gives it the template's, which are known here if all of that name agree.
void TakeSpacesOfTemplate(clang::FunctionDecl& function) {
  std::optional<Spaces> common;
  for (const clang::NamedDecl* each :
       function.getDeclContext()->getRedeclContext()->lookup(
           function.getDeclName())) {
    const auto* pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(each);
    if (pattern == nullptr) continue;
    const clang::FunctionDecl& written = *pattern->getTemplatedDecl();
    const Spaces spaces = {IsWrittenWith<clang::CUDAHostAttr>(written),
                           IsWrittenWith<clang::CUDADeviceAttr>(written)};
    if (common.value_or(spaces) != spaces) return;
    common = spaces;
  }
  if (common && common->device) AddSpaces(function, *common);
}

// Clang would take declarations that differ only in their execution spaces for
// overloads. To EDG they are one function, which has all of those spaces.
void MergeSpaces(clang::Sema& sema, clang::Decl& declaration,
                 clang::SourceRange) {
  auto& function = llvm::cast<clang::FunctionDecl>(declaration);
  if (function.hasAttr<clang::CUDAGlobalAttr>() || function.isInvalidDecl())
    return;
  if (IsExplicitSpecialization(function)) TakeSpacesOfTemplate(function);
  const Spaces ours = SpacesOf(function);
  // A later declaration with no qualifier takes those of the earlier ones.
  const bool adds_host =
      ours.host && (ours.device || function.hasAttr<clang::CUDAHostAttr>());
  const clang::SourceManager& sources = sema.getSourceManager();
  const bool is_library = sources.isInSystemHeader(function.getLocation());
  if (is_library && !(ours.host && ours.device)) return;
  for (clang::NamedDecl* each :
       function.getDeclContext()->getRedeclContext()->lookup(
           function.getDeclName())) {
    clang::FunctionDecl* earlier = each->getAsFunction();
    if (earlier == nullptr || earlier->hasAttr<clang::CUDAGlobalAttr>())
      continue;
    const Spaces theirs = SpacesOf(*earlier);
    if (ours == theirs ||
        sema.IsOverload(&function, earlier, /*UseMemberUsingDeclRules=*/false,
                        /*ConsiderCudaAttrs=*/false))
      continue;
    if (!sources.isInSystemHeader(earlier->getLocation()) && !is_library) {
      const Spaces all = {adds_host || theirs.host,
                          ours.device || theirs.device};
      AddSpaces(function, all);
      for (clang::FunctionDecl* other : earlier->redecls())
        AddSpaces(*other, all);
    } else if (ours.host && ours.device && earlier->isExternC() &&
               !theirs.host) {
      // The prelude has the device's version of this function of the C library.
      function.dropAttr<clang::CUDADeviceAttr>();
    }
  }
}

template <const char* kName,
          void (*kMark)(clang::Sema&, clang::Decl&, clang::SourceRange)>
class Attribute : public clang::ParsedAttrInfo {
 public:
  Attribute() {
    static constexpr Spelling kSpellings[] = {
        {clang::ParsedAttr::AS_GNU, kName}};
    Spellings = kSpellings;
    IsSupportedByPragmaAttribute = 1;
  }

  AttrHandling handleDeclAttribute(
      clang::Sema& sema, clang::Decl* declaration,
      const clang::ParsedAttr& attribute) const override {
    kMark(sema, *declaration, attribute.getRange());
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
  Attribute<kMergeSpaces, MergeSpaces>::Register();
}

// device/single_source/program.h gives gpurtc_merge_spaces to all that follows.
void MergeExecutionSpaces(RuleHooks& hooks) {
  hooks.Ignore({clang::diag::err_pragma_attribute_no_pop_eof,
                clang::diag::warn_pragma_attribute_unused});
}

void SettleSharedVariable(clang::VarDecl& variable) {
  if (!IsUnsettledShared(variable)) return;
  variable.dropAttrs<clang::AnnotateAttr, clang::CUDADeviceAttr>();
  variable.addAttr(clang::CUDASharedAttr::Create(variable.getASTContext(),
                                                 variable.getLocation()));
  const auto* function =
      llvm::dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
  if (function != nullptr && !function->hasAttr<clang::CUDADeviceAttr>() &&
      !function->hasAttr<clang::CUDAGlobalAttr>())
    Refuse(variable, "a host function cannot have a __shared__ variable");
  // An initialiser that is not written is where the name is.
  if (variable.hasInit() &&
      variable.getInit()->getEndLoc() != variable.getLocation())
    Refuse(variable, "a __shared__ variable cannot have an initialiser");
}

}  // namespace gpurtc
