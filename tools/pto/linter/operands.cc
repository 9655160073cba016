#include "tools/pto/linter/operands.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"
#include "tools/pto/linter/dialect.h"
#include "tools/pto/linter/types.h"

namespace gpurtc::pto {
namespace {

using clang::Expr;
using clang::QualType;
using llvm::dyn_cast;
using llvm::StringRef;
using Parameter = const clang::TemplateTypeParmDecl*;

Parameter ParameterOf(QualType type) {
  const auto* parameter = Innermost(type)->getAs<clang::TemplateTypeParmType>();
  return parameter == nullptr ? nullptr : parameter->getDecl();
}

QualType TypeOf(clang::NestedNameSpecifier scope) {
  if (scope.getKind() != clang::NestedNameSpecifier::Kind::Type) return {};
  return {scope.getAsType(), 0};
}

// In a template, sees through `auto` variables, subscripts and `*`.
const Expr* Origin(const Expr* object) {
  object = object->IgnoreParenImpCasts();
  if (!object->isTypeDependent()) return object;
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(object)) {
    return Origin(element->getLHS());
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(object)) {
    return Origin(unary->getSubExpr());
  }
  if (const auto* pack = dyn_cast<clang::PackExpansionExpr>(object)) {
    return Origin(pack->getPattern());
  }
  const auto* name = dyn_cast<clang::DeclRefExpr>(object);
  const auto* variable =
      name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
  if (variable != nullptr && variable->hasInit() &&
      variable->getType()->getContainedAutoType() != nullptr) {
    return Origin(variable->getInit());
  }
  return object;
}

// If the value comes from a template's `x.data()`, the x.
const Expr* OwnerOfData(const Expr* value) {
  const auto* call = dyn_cast<clang::CallExpr>(Origin(value));
  if (call == nullptr) return nullptr;
  const auto* method =
      dyn_cast<clang::CXXDependentScopeMemberExpr>(call->getCallee());
  return method == nullptr || method->isImplicitAccess() ||
                 method->getMember().getAsString() != "data"
             ? nullptr
             : method->getBase();
}

Operand FromName(StringRef name) {
  if (name.contains_insensitive("global") ||
      name.contains_insensitive("tensor") ||
      name.starts_with_insensitive("gm")) {
    return Operand::kOther;
  }
  return name.contains_insensitive("tile") ? Operand::kTile : Operand::kUnknown;
}

// Unknown unless they agree.
Operand Consensus(std::set<Operand> opinions) {
  opinions.erase(Operand::kUnknown);
  return opinions.size() == 1 ? *opinions.begin() : Operand::kUnknown;
}

bool HasMember(const clang::CXXRecordDecl* record, StringRef name) {
  return FindInHierarchy(record, [&](const clang::CXXRecordDecl& each) {
           return !each.lookup(&each.getASTContext().Idents.get(name)).empty();
         }) != nullptr;
}

using Fact = std::pair<Parameter, Operand>;

// What follows if a condition over traits such as is_tile_data_v<T> `holds`.
std::vector<Fact> Implications(const Expr* condition, bool holds) {
  condition = condition->IgnoreParenImpCasts();
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(condition)) {
    return Implications(unary->getSubExpr(), !holds);
  }
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(condition)) {
    if (!binary->isLogicalOp()) return {};
    std::vector<Fact> facts = Implications(binary->getLHS(), holds);
    const std::vector<Fact> more = Implications(binary->getRHS(), holds);
    if ((binary->getOpcode() == clang::BO_LAnd) == holds) {
      llvm::append_range(facts, more);
    } else {
      llvm::erase_if(
          facts, [&](const Fact& f) { return !llvm::is_contained(more, f); });
    }
    return facts;
  }
  std::string trait;
  clang::TemplateArgument subject;
  if (const auto* variable = dyn_cast<clang::UnresolvedLookupExpr>(condition)) {
    if (variable->getNumTemplateArgs() != 1) return {};
    trait = variable->getName().getAsString();
    subject = variable->template_arguments()[0].getArgument();
  } else if (const auto* test =
                 dyn_cast<clang::ConceptSpecializationExpr>(condition)) {
    if (test->getTemplateArgsAsWritten()->NumTemplateArgs != 1) return {};
    trait = test->getNamedConcept()->getName();
    subject = (*test->getTemplateArgsAsWritten())[0].getArgument();
  } else if (const auto* value =
                 dyn_cast<clang::DependentScopeDeclRefExpr>(condition)) {
    const QualType scope = TypeOf(value->getQualifier());
    const auto* instance =
        scope.isNull() ? nullptr
                       : scope->getAs<clang::TemplateSpecializationType>();
    if (instance == nullptr || instance->template_arguments().size() != 1 ||
        ClassOf(scope) == nullptr) {
      return {};
    }
    trait = ClassOf(scope)->getName();
    subject = instance->template_arguments()[0];
  }
  const Operand tested = FromName(trait);
  // What is not one kind of tile, as is_conv_tile asks, may be another.
  static const llvm::Regex kGeneral(
      "^(is)?_?(tile|global|tensor)+(_?(data|tensor|type))?(_v)?$",
      llvm::Regex::IgnoreCase);
  if (tested == Operand::kUnknown || (!holds && !kGeneral.match(trait)) ||
      subject.getKind() != clang::TemplateArgument::Type) {
    return {};
  }
  const bool is_tile = (tested == Operand::kTile) == holds;
  return {{ParameterOf(subject.getAsType()),
           is_tile ? Operand::kTile : Operand::kOther}};
}

// What the `if constexpr` statements around a site say of a parameter.
Operand FromGuards(const Site& site, Parameter parameter) {
  const clang::Stmt* child = site.expression;
  while (const clang::Stmt* parent = site.function->Parent(child)) {
    const auto* guard = dyn_cast<clang::IfStmt>(parent);
    if (guard != nullptr && guard->isConstexpr() && child != guard->getCond()) {
      for (const auto& [subject, operand] :
           Implications(guard->getCond(), child == guard->getThen())) {
        if (subject == parameter) return operand;
      }
    }
    child = parent;
  }
  return Operand::kUnknown;
}

// What the address space says that `object.method()` is cast to.
Operand FromCast(const Site& object) {
  const Function& function = *object.function;
  const auto* cast = llvm::dyn_cast_if_present<clang::ExplicitCastExpr>(
      function.Parent(function.Parent(function.Parent(object.expression))));
  if (cast == nullptr) return Operand::kUnknown;
  const std::string_view space = AddressSpaceOf(
      function.declaration->getASTContext().getSourceManager(), *cast);
  if (space.empty()) return Operand::kUnknown;
  return space == "__gm__" ? Operand::kOther : Operand::kTile;
}

}  // namespace

class Operands::Collector : public clang::ConstDynamicRecursiveASTVisitor {
 public:
  Collector(Operands& operands, const clang::SourceManager& sources)
      : operands_(operands), sources_(sources) {}

  bool TraverseDecl(const clang::Decl* declaration) override {
    return declaration == nullptr ||
           sources_.isInSystemHeader(declaration->getLocation()) ||
           DynamicRecursiveASTVisitorBase::TraverseDecl(declaration);
  }

  bool VisitDependentNameType(const clang::DependentNameType* type) override {
    return NoteMember(TypeOf(type->getQualifier()), type->getIdentifier());
  }

  bool VisitDependentScopeDeclRefExpr(
      const clang::DependentScopeDeclRefExpr* name) override {
    return NoteMember(TypeOf(name->getQualifier()), name->getDeclName());
  }

  bool VisitCXXDependentScopeMemberExpr(
      const clang::CXXDependentScopeMemberExpr* member) override {
    return member->isImplicitAccess() ||
           NoteMember(Origin(member->getBase())->getType(),
                      member->getMember());
  }

  // What a parameter is used as under a test of it holds only there.
  bool TraverseIfStmt(const clang::IfStmt* branch) override {
    const llvm::SaveAndRestore outside(tested_);
    for (const bool holds : {true, false}) {
      if (!branch->isConstexpr()) break;
      for (const Fact& fact : Implications(branch->getCond(), holds))
        tested_.insert(fact.first);
    }
    return DynamicRecursiveASTVisitorBase::TraverseIfStmt(branch);
  }

  bool VisitStaticAssertDecl(const clang::StaticAssertDecl* check) override {
    return NoteCondition(check->getAssertExpr());
  }

  bool VisitFunctionDecl(const clang::FunctionDecl* function) override {
    llvm::SmallVector<clang::AssociatedConstraint> constraints;
    if (const auto* generic = function->getDescribedFunctionTemplate()) {
      generic->getAssociatedConstraints(constraints);
    }
    for (const auto& constraint : constraints) {
      NoteCondition(constraint.ConstraintExpr);
    }
    return true;
  }

  bool VisitTemplateSpecializationType(
      const clang::TemplateSpecializationType* type) override {
    const auto* name = type->getTemplateName().getAsTemplateDecl();
    const auto arguments = type->template_arguments();
    return name == nullptr || !name->getName().starts_with("enable_if") ||
           arguments.empty() ||
           arguments[0].getKind() != clang::TemplateArgument::Expression ||
           NoteCondition(arguments[0].getAsExpr());
  }

 private:
  bool NoteMember(QualType owner, clang::DeclarationName member) {
    const Parameter known = owner.isNull() ? nullptr : ParameterOf(owner);
    if (known != nullptr && !tested_.contains(known)) {
      Clues& clues = operands_.clues_[known];
      clues.members.insert(member.getAsString());
      if (clues.members.contains("TileDType")) {
        clues.stated.insert(Operand::kTile);
      }
    }
    return true;
  }

  bool NoteCondition(const Expr* condition) {
    for (const auto& [parameter, operand] : Implications(condition, true)) {
      if (!tested_.contains(parameter))
        operands_.clues_[parameter].stated.insert(operand);
    }
    return true;
  }

  Operands& operands_;
  const clang::SourceManager& sources_;
  std::set<Parameter> tested_;
};

Operands::Operands(const clang::ASTContext& context, const Program& program)
    : tile_members_({"data", "DType"}), other_members_(tile_members_) {
  Collector(*this, context.getSourceManager())
      .TraverseDecl(context.getTranslationUnitDecl());
  for (const clang::CXXRecordDecl* record : program.classes()) {
    if (!HasMember(record, "data")) continue;
    auto& names =
        HasMember(record, "TileDType") ? tile_members_ : other_members_;
    for (const clang::Decl* member : record->decls()) {
      if (const auto* named = dyn_cast<clang::NamedDecl>(member)) {
        names.insert(named->getNameAsString());
      }
    }
  }
  for (const Function& function : program.functions()) {
    for (const Call& call : function.calls) {
      if (function.declaration->isTemplated() && !call.guessed) {
        NoteArguments(call);
      }
    }
  }
}

void Operands::NoteArguments(const Call& call) {
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const QualType given = Origin(call.arguments[i])->getType();
    if (given.isNull()) continue;
    bool all_take_tile_data = !call.candidates.empty();
    for (const clang::FunctionDecl* candidate : call.candidates) {
      if (i >= candidate->getNumParams()) return;
      const QualType taken = candidate->getParamDecl(i)->getType();
      all_take_tile_data &= IsTileData(taken);
      if (const Parameter from = ParameterOf(given)) {
        clues_[from].passed_as.push_back(taken);
      }
      if (const Parameter to = ParameterOf(taken)) {
        clues_[to].passed_from.push_back(given);
      }
    }
    const Expr* owner = OwnerOfData(call.arguments[i]);
    if (owner != nullptr && all_take_tile_data) {
      clues_[ParameterOf(Origin(owner)->getType())].stated.insert(
          Operand::kTile);
    }
  }
}

Operand Operands::FromOwnClues(QualType type) const {
  if (const clang::CXXRecordDecl* record = ClassOf(type)) {
    return HasMember(record, "TileDType") ? Operand::kTile : Operand::kOther;
  }
  if (!type->isDependentType()) return Operand::kOther;
  if (const auto* member = Innermost(type)->getAs<clang::DependentNameType>()) {
    return FromName(member->getIdentifier()->getName());
  }
  const Parameter parameter = ParameterOf(type);
  if (parameter == nullptr) return Operand::kUnknown;
  const Operand by_name = FromName(parameter->getName());
  const auto clues = clues_.find(parameter);
  if (clues == clues_.end()) return by_name;
  if (!clues->second.stated.empty()) return Consensus(clues->second.stated);
  if (by_name == Operand::kOther) return by_name;
  std::set<Operand> opinions;
  for (const std::string& member : clues->second.members) {
    const bool of_tiles = tile_members_.contains(member);
    if (of_tiles != other_members_.contains(member)) {
      opinions.insert(of_tiles ? Operand::kTile : Operand::kOther);
    }
  }
  return opinions.empty() ? by_name : Consensus(opinions);
}

Operand Operands::FromCalls(QualType type, Links links,
                            std::set<Parameter>& seen) const {
  const Operand own = FromOwnClues(type);
  const Parameter parameter = ParameterOf(type);
  if (own != Operand::kUnknown || parameter == nullptr ||
      !clues_.contains(parameter) || !seen.insert(parameter).second) {
    return own;
  }
  std::set<Operand> opinions;
  for (const QualType linked : clues_.at(parameter).*links) {
    opinions.insert(FromCalls(linked, links, seen));
  }
  // One caller that passes a tile is enough, but overloads must agree.
  return links == &Clues::passed_from && opinions.contains(Operand::kTile)
             ? Operand::kTile
             : Consensus(opinions);
}

Operand Operands::Of(QualType type) const {
  for (const Links links : {&Clues::passed_as, &Clues::passed_from}) {
    std::set<Parameter> seen;
    const Operand operand = FromCalls(type, links, seen);
    if (operand != Operand::kUnknown) return operand;
  }
  return Operand::kUnknown;
}

Operand Operands::Of(const Site& object) const {
  const Expr* origin = Origin(object.expression);
  if (origin->getType().isNull()) return Operand::kUnknown;
  if (const Parameter parameter = ParameterOf(origin->getType())) {
    // One parameter may stand for a tile in one branch only.
    if (FromCast(object) == Operand::kOther) return Operand::kOther;
    const Operand guarded = FromGuards(object, parameter);
    if (guarded != Operand::kUnknown) return guarded;
  }
  const Operand typed = Of(origin->getType());
  if (typed != Operand::kUnknown) return typed;
  if (FromCast(object) == Operand::kTile) return Operand::kTile;
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(origin)) {
    return FromName(name->getDecl()->getNameAsString());
  }
  if (const auto* member =
          dyn_cast<clang::CXXDependentScopeMemberExpr>(origin)) {
    return FromName(member->getMember().getAsString());
  }
  return Operand::kUnknown;
}

}  // namespace gpurtc::pto
