#include "tools/pto/linter/types.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

namespace gpurtc::pto {

using clang::QualType;
using llvm::dyn_cast;

QualType OwnerOfMemberType(QualType type, std::string_view member) {
  const llvm::StringRef name = member;
  while (true) {
    if (const auto* dependent = dyn_cast<clang::DependentNameType>(type)) {
      const clang::NestedNameSpecifier owner = dependent->getQualifier();
      if (dependent->getIdentifier()->getName() != name ||
          owner.getKind() != clang::NestedNameSpecifier::Kind::Type) {
        return {};
      }
      return {owner.getAsType(), 0};
    }
    if (const auto* alias = dyn_cast<clang::TypedefType>(type)) {
      const clang::TypedefNameDecl* written = alias->getDecl();
      const auto* owner =
          dyn_cast<clang::RecordDecl>(written->getDeclContext());
      if (owner != nullptr && written->getName() == name) {
        return owner->getASTContext().getCanonicalTagType(owner);
      }
    }
    const QualType plainer =
        type->getLocallyUnqualifiedSingleStepDesugaredType();
    if (plainer.getTypePtr() == type.getTypePtr()) return {};
    type = plainer;
  }
}

bool IsTileData(QualType type) {
  return !OwnerOfMemberType(
              type.getNonPackExpansionType().getNonReferenceType(), "TileDType")
              .isNull();
}

bool TakesAddress(QualType type) {
  if (IsTileData(type)) return false;
  type = type.getNonPackExpansionType().getNonReferenceType();
  if (const clang::AutoType* deduced = type->getContainedAutoType()) {
    return deduced != type.getTypePtr();  // auto*
  }
  if (type->getAs<clang::SubstTemplateTypeParmType>() != nullptr ||
      type->getAs<clang::DecltypeType>() != nullptr) {
    return false;
  }
  return type->isPointerType() || type->isIntegerType();
}

QualType Innermost(QualType type) {
  type = type.getNonPackExpansionType();
  if (const clang::ArrayType* array = type->getAsArrayTypeUnsafe()) {
    return Innermost(array->getElementType());
  }
  const QualType pointee = type->getPointeeType();
  return pointee.isNull() ? type : Innermost(pointee);
}

const clang::CXXRecordDecl* ClassOf(QualType type) {
  type = Innermost(type).getCanonicalType();
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record != nullptr && record->hasDefinition()) {
    return record->getDefinition();
  }
  const clang::TemplateDecl* pattern = nullptr;
  if (const auto* instance =
          llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(
              record)) {
    pattern = instance->getSpecializedTemplate();
  } else if (const auto* dependent =
                 dyn_cast<clang::TemplateSpecializationType>(type)) {
    pattern = dependent->getTemplateName().getAsTemplateDecl();
  }
  const auto* of_class =
      llvm::dyn_cast_if_present<clang::ClassTemplateDecl>(pattern);
  return of_class == nullptr ? nullptr
                             : of_class->getTemplatedDecl()->getDefinition();
}

const clang::CXXRecordDecl* FindInHierarchy(
    const clang::CXXRecordDecl* record,
    absl::FunctionRef<bool(const clang::CXXRecordDecl&)> test) {
  // A template may name itself among its bases.
  llvm::SmallSetVector<const clang::CXXRecordDecl*, 4> classes;
  classes.insert(record);
  for (size_t i = 0; i < classes.size(); ++i) {
    if (classes[i] == nullptr) continue;
    if (test(*classes[i])) return classes[i];
    for (const clang::CXXBaseSpecifier& base : classes[i]->bases()) {
      classes.insert(ClassOf(base.getType()));
    }
  }
  return nullptr;
}

}  // namespace gpurtc::pto
