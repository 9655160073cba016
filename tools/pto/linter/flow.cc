#include "tools/pto/linter/flow.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/CharInfo.h"
#include "tools/pto/linter/types.h"

namespace gpurtc::pto {
namespace {

using clang::Expr;
using clang::QualType;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;
using Kind = Use::Kind;

// Whether `parent` has the value of its child.
bool PassesOn(const Stmt& parent, const Expr* child) {
  if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&parent)) {
    return cast->getCastKind() != clang::CK_PointerToBoolean;
  }
  if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&parent)) {
    return child != choice->getCond();
  }
  if (const auto* copy = dyn_cast<clang::CXXConstructExpr>(&parent)) {
    return copy->getConstructor()->isCopyOrMoveConstructor();
  }
  if (const auto* list = dyn_cast<clang::ParenListExpr>(&parent)) {
    return list->getNumExprs() == 1;
  }
  return isa<clang::ParenExpr, clang::FullExpr, clang::MaterializeTemporaryExpr,
             clang::CXXBindTemporaryExpr, clang::PackExpansionExpr>(parent);
}

// What the element at `index` of a braced list initialises. May be null.
QualType ElementType(QualType whole, size_t index) {
  if (const clang::ArrayType* array = whole->getAsArrayTypeUnsafe()) {
    return array->getElementType();
  }
  const clang::CXXRecordDecl* record =
      whole->getPointeeType().isNull() ? ClassOf(whole) : nullptr;
  if (record == nullptr || !record->isAggregate()) return {};
  size_t position = record->getNumBases();
  for (const clang::FieldDecl* field : record->fields()) {
    if (position++ == index) return field->getType();
  }
  return {};
}

// In a template, Clang has not yet given a list the type that it makes.
QualType TypeOfList(const Function& function, const Expr& list) {
  if (const auto found = function.initializes.find(&list);
      found != function.initializes.end() && found->second != nullptr) {
    return found->second->getType();
  }
  const auto* made =
      llvm::dyn_cast_if_present<clang::CXXUnresolvedConstructExpr>(
          function.Parent(&list));
  return made != nullptr ? made->getTypeAsWritten() : list.getType();
}

bool IsReference(QualType type) {
  const clang::AutoType* deduced = type->getContainedAutoType();
  const auto* named = type->getAs<clang::DecltypeType>();
  // In a template, decltype(tile.data()) has yet to become one.
  return type.getNonPackExpansionType()->isReferenceType() ||
         (deduced != nullptr && deduced->isDecltypeAuto()) ||
         (named != nullptr && type->isDependentType() &&
          isa<clang::CallExpr>(named->getUnderlyingExpr()));
}

// Whether a name in a lambda means the lambda's own copy of the variable.
bool IsCapturedCopy(const Site& reference, const clang::ValueDecl& variable) {
  const clang::FunctionDecl* body = reference.function->declaration;
  const auto* lambda = dyn_cast<clang::CXXRecordDecl>(body->getDeclContext());
  if (lambda == nullptr || !lambda->isLambda() ||
      body->Encloses(variable.getDeclContext())) {
    return false;
  }
  for (const clang::LambdaCapture& capture : lambda->captures()) {
    if (capture.capturesVariable() && capture.getCapturedVar() == &variable) {
      return capture.getCaptureKind() == clang::LCK_ByCopy;
    }
  }
  return lambda->getLambdaCaptureDefault() == clang::LCD_ByCopy;
}

class Follower {
 public:
  explicit Follower(const Program& program) : program_(program) {}

  std::vector<Use> Finish() && { return std::move(uses_); }

  // `start` is where this body first names the value.
  void Follow(const Site& start) {
    if (seen_.insert({start.function, start.expression}).second) {
      Climb(start, start.expression);
    }
  }

 private:
  void Add(Kind kind, const Site& site) { uses_.push_back({kind, site}); }

  void Climb(const Site& start, const Expr* value) {
    const Function& function = *start.function;
    if (const auto found = function.initializes.find(value);
        found != function.initializes.end() && found->second != nullptr) {
      return Bind(start, *found->second);
    }
    const Stmt* parent = function.Parent(value);
    if (parent == nullptr || isa<clang::CompoundStmt>(parent)) return;
    if (PassesOn(*parent, value)) return Climb(start, llvm::cast<Expr>(parent));
    if (isa<clang::ReturnStmt>(parent)) return Return(start);
    if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(parent)) {
      return Convert(start, *cast, cast->getTypeAsWritten());
    }
    if (const auto* cast =
            dyn_cast<clang::CXXUnresolvedConstructExpr>(parent)) {
      return Convert(start, *cast, cast->getTypeAsWritten());
    }
    if (const auto* list = dyn_cast<clang::InitListExpr>(parent)) {
      return Enlist(start, value, *list);
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(parent)) {
      return unary->getOpcode() == clang::UO_AddrOf
                 ? TakeAddress(start, *unary)
                 : Add(Kind::kAsPointer, start);
    }
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(parent)) {
      if (binary->getOpcode() == clang::BO_Assign) {
        return Assign(start, value, binary->getLHS());
      }
      return Add(binary->isCommaOp() ? Kind::kUnknown : Kind::kAsPointer,
                 start);
    }
    if (const auto* op = dyn_cast<clang::CXXOperatorCallExpr>(parent);
        op != nullptr && op->getOperator() != clang::OO_Call) {
      return op->getOperator() == clang::OO_Equal
                 ? Assign(start, value, op->getArg(0))
                 : Add(Kind::kAsPointer, start);
    }
    if (const auto call = function.call_at.find(parent);
        call != function.call_at.end()) {
      return Pass(start, value, *call->second);
    }
    if (isa<clang::MemberExpr, clang::ExtVectorElementExpr>(parent)) {
      return Add(Kind::kLent, start);
    }
    const bool as_pointer =
        isa<clang::ArraySubscriptExpr, clang::ImplicitCastExpr, clang::IfStmt,
            clang::ConditionalOperator>(parent);
    Add(as_pointer ? Kind::kAsPointer : Kind::kUnknown, start);
  }

  void Convert(const Site& start, const Expr& cast, QualType type) {
    if (type->isVoidType()) return;
    // Unlike a variable's, this type was not deduced from the data.
    const auto* argument = dyn_cast<clang::SubstTemplateTypeParmType>(type);
    if (TakesAddress(argument == nullptr ? type
                                         : argument->getReplacementType())) {
      return Add(Kind::kAsPointer, start);
    }
    if (type->isDependentType() && !type->isReferenceType() &&
        !IsTileData(type)) {
      return Add(Kind::kUnknown, start);
    }
    Climb(start, &cast);
  }

  void Enlist(const Site& start, const Expr* value,
              const clang::InitListExpr& list) {
    const QualType whole = TypeOfList(*start.function, list);
    const QualType element = ElementType(
        whole, llvm::find(list.inits(), value) - list.inits().begin());
    if (!element.isNull()) {
      Store(start, element);
    } else if (list.getNumInits() == 1) {
      Climb(start, &list);
    } else {
      Add(Kind::kCopy, start);
    }
  }

  void TakeAddress(const Site& start, const Expr& address) {
    const Stmt* parent = start.function->Parent(&address);
    while (llvm::isa_and_present<clang::ParenExpr, clang::ImplicitCastExpr>(
        parent)) {
      parent = start.function->Parent(parent);
    }
    Add(llvm::isa_and_present<clang::ExplicitCastExpr>(parent)
            ? Kind::kAsPointer
            : Kind::kUnknown,
        start);
  }

  // Notes what initialising something of this type does. True if that thing
  // holds the data from then on.
  bool Store(const Site& start, QualType type) {
    if (TakesAddress(type)) {
      Add(Kind::kAsPointer, start);
      return false;
    }
    if (ClassOf(type) != nullptr && type->isDependentType() &&
        !IsTileData(type)) {
      Add(Kind::kUnknown, start);  // For a constructor to decide.
      return false;
    }
    Add(IsReference(type) ? Kind::kLent : Kind::kCopy, start);
    return true;
  }

  void Bind(const Site& start, const clang::ValueDecl& variable) {
    if (Store(start, variable.getType())) FollowReferences(variable);
  }

  void FollowReferences(const clang::ValueDecl& variable) {
    for (const Site& reference : program_.References(&variable)) {
      if (variable.getType()->isReferenceType() &&
          IsCapturedCopy(reference, variable)) {
        Add(Kind::kCopy, reference);
      }
      Follow(reference);
    }
  }

  void Assign(const Site& start, const Expr* value, const Expr* target) {
    if (value == target) return;
    const auto* name = dyn_cast<clang::DeclRefExpr>(target->IgnoreParens());
    if (name == nullptr) {
      Store(start, target->getType());
    } else if (Store(start, name->getDecl()->getType().getNonReferenceType())) {
      FollowReferences(*name->getDecl());
    }
  }

  void Return(const Site& start) {
    const clang::FunctionDecl& declared = *start.function->declaration;
    if (!Store(start, declared.getDeclaredReturnType())) return;
    for (const Call* call : start.function->callers) {
      // A helper may serve other values too: follow only the calls that gave it
      // this one, if any did.
      if (!call->guessed && (!entered_.contains(start.function) ||
                             entered_through_.contains(call))) {
        Follow(call->site);
      }
    }
  }

  void Pass(const Site& start, const Expr* value, const Call& call) {
    const size_t index =
        llvm::find(call.arguments, value) - call.arguments.begin();
    if (index == call.arguments.size()) return Add(Kind::kUnknown, start);
    if (call.name == "__cce_get_tile_ptr") return Add(Kind::kBuffer, start);
    if (call.targets.empty() &&
        llvm::is_contained({"move", "forward", "as_const"}, call.name)) {
      return Climb(start, call.site.expression);
    }
    // The other builtins, such as __cce_alias, work on tiles.
    if (call.guessed || call.name.starts_with("__cce_")) {
      return Add(Kind::kUnknown, start);
    }
    const auto parameter = [&](const clang::FunctionDecl& callee) {
      const size_t count = callee.getNumParams();
      return count == 0 ? nullptr
                        : callee.getParamDecl(std::min(index, count - 1));
    };
    for (const clang::FunctionDecl* candidate : call.candidates) {
      if (!IsTileFunction(*candidate)) continue;
      Use& use = uses_.emplace_back(Use{Kind::kTileArgument, start});
      if (call.candidates.size() == 1 && !call.targets.empty()) {
        use.callee = call.targets[0];
        use.parameter = parameter(*use.callee->declaration);
      }
      return;
    }
    std::vector<const clang::FunctionDecl*> callees = call.candidates;
    if (!call.targets.empty()) callees.clear();
    for (const Function* target : call.targets) {
      callees.push_back(target->declaration);
      entered_.insert(target);
    }
    entered_through_.insert(&call);
    const auto wants_address = [&](const clang::FunctionDecl* callee) {
      return parameter(*callee) == nullptr ||
             TakesAddress(parameter(*callee)->getType());
    };
    const auto wants_data = [&](const clang::FunctionDecl* callee) {
      return parameter(*callee) && IsTileData(parameter(*callee)->getType());
    };
    // Intrinsics have lower-case names, and take addresses.
    if (call.targets.empty() && llvm::none_of(callees, wants_data) &&
        clang::isLowercase(call.name[0])) {
      return Add(Kind::kAsPointer, start);
    }
    if (!callees.empty() && llvm::all_of(callees, wants_address)) {
      return Add(Kind::kAsPointer, start);
    }
    if (call.targets.empty()) return Add(Kind::kUnknown, start);
    for (const clang::FunctionDecl* callee : callees) {
      if (!wants_address(callee)) Bind(start, *parameter(*callee));
    }
  }

  const Program& program_;
  std::vector<Use> uses_;
  absl::flat_hash_set<std::pair<const Function*, const Expr*>> seen_;
  absl::flat_hash_set<const Function*> entered_;
  absl::flat_hash_set<const Call*> entered_through_;
};

}  // namespace

std::vector<Use> UsesOf(const Program& program, const Site& value) {
  Follower follower(program);
  follower.Follow(value);
  return std::move(follower).Finish();
}

}  // namespace gpurtc::pto
