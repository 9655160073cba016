#include "tools/pto/linter/control_flow.h"

#include "absl/container/flat_hash_set.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"

namespace gpurtc::pto {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

bool IsLoop(const Stmt* statement) {
  return isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt,
             clang::CXXForRangeStmt>(statement);
}

// What decides whether, or how often, `parent` runs its `child`; else null.
const Expr* Condition(const Stmt* parent, const Stmt* child) {
  if (const auto* branch = dyn_cast<clang::IfStmt>(parent)) {
    const bool held = child == branch->getThen() || child == branch->getElse();
    return held && !branch->isConstexpr() ? branch->getCond() : nullptr;
  }
  if (const auto* choice = dyn_cast<clang::SwitchStmt>(parent)) {
    return child == choice->getBody() ? choice->getCond() : nullptr;
  }
  if (const auto* choice = dyn_cast<clang::ConditionalOperator>(parent)) {
    return child == choice->getCond() ? nullptr : choice->getCond();
  }
  if (const auto* logic = dyn_cast<clang::BinaryOperator>(parent)) {
    const bool held = logic->isLogicalOp() && child == logic->getRHS();
    return held ? logic->getLHS() : nullptr;
  }
  if (const auto* loop = dyn_cast<clang::ForStmt>(parent)) {
    return child == loop->getInit() ? nullptr : loop->getCond();
  }
  if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(parent)) {
    const Expr* range = loop->getRangeInit();
    const bool fixed =
        range->getType()->isArrayType() ||
        isa<clang::CXXStdInitializerListExpr, clang::InitListExpr>(
            range->IgnoreImplicit());
    return child == loop->getBody() && !fixed ? range : nullptr;
  }
  if (const auto* loop = dyn_cast<clang::WhileStmt>(parent)) {
    return loop->getCond();
  }
  const auto* loop = dyn_cast<clang::DoStmt>(parent);
  return loop == nullptr ? nullptr : loop->getCond();
}

class GuardFinder {
 public:
  GuardFinder(const Program& program, const Function& function,
              std::span<const Call* const> calls)
      : program_(program), function_(function) {
    for (const Call* call : calls) {
      for (const Stmt* at = call->site.expression; at != nullptr;
           at = function.Parent(at)) {
        holders_.insert(at);
      }
    }
  }

  std::vector<const Stmt*> Find() {
    std::vector<const Stmt*> guards;
    for (const auto& [child, parent] : function_.parents) {
      if (holders_.contains(child)) {
        if (parent != nullptr && IsRunTimeGuard(parent, child)) {
          guards.push_back(parent);
        }
      } else if (const Stmt* guard = GuardOfJumpOverCall(child)) {
        guards.push_back(guard);
      }
    }
    return guards;
  }

 private:
  bool IsRunTimeGuard(const Stmt* parent, const Stmt* child) {
    const Expr* condition = Condition(parent, child);
    return condition != nullptr && !IsConstant(condition);
  }

  const Stmt* GuardOfJumpOverCall(const Stmt* jump) {
    if (!isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt,
             clang::GotoStmt>(jump)) {
      return nullptr;
    }
    const Stmt* guard = nullptr;
    const Stmt* child = jump;
    while (const Stmt* parent = function_.Parent(child)) {
      if (isa<clang::SwitchStmt>(parent) && isa<clang::BreakStmt>(jump)) break;
      if (guard == nullptr && IsRunTimeGuard(parent, child)) guard = parent;
      if (guard != nullptr && SkipsCall(parent, child, jump)) return guard;
      if (IsLoop(parent) && isa<clang::BreakStmt, clang::ContinueStmt>(jump)) {
        break;
      }
      child = parent;
    }
    return nullptr;
  }

  // Whether leaving `child` by `jump` leaves out a call that `parent` holds.
  bool SkipsCall(const Stmt* parent, const Stmt* child,
                 const Stmt* jump) const {
    if (IsLoop(parent)) {
      return !isa<clang::ContinueStmt>(jump) && holders_.contains(parent);
    }
    const auto* block = dyn_cast<clang::CompoundStmt>(parent);
    return block != nullptr &&
           std::any_of(llvm::find(block->body(), child) + 1, block->body_end(),
                       [&](const Stmt* s) { return holders_.contains(s); });
  }

  // For every instance, so what an object is asked is never constant.
  bool IsConstant(const Stmt* value) {
    if (value == nullptr ||
        isa<clang::UnaryExprOrTypeTraitExpr, clang::RequiresExpr>(value)) {
      return true;
    }
    if (isa<clang::CXXThisExpr, clang::UnresolvedMemberExpr>(value))
      return false;
    if (const auto* member =
            dyn_cast<clang::CXXDependentScopeMemberExpr>(value)) {
      return llvm::any_of(
          program_.classes(), [&](const clang::CXXRecordDecl* record) {
            const auto* shared = record->lookup(member->getMember())
                                     .find_first<clang::VarDecl>();
            return shared != nullptr && shared->isConstexpr();
          });
    }
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(value)) {
      const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
      return variable == nullptr ? !isa<clang::BindingDecl>(name->getDecl())
                                 : IsConstant(*variable);
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(value)) {
      if (const auto* shared =
              dyn_cast<clang::VarDecl>(member->getMemberDecl())) {
        return IsConstant(*shared);
      }
    }
    if (const auto call = function_.call_at.find(value);
        call != function_.call_at.end() &&
        !isa<clang::CXXOperatorCallExpr>(value)) {
      const auto& candidates = call->second->candidates;
      const auto* written = dyn_cast<clang::CallExpr>(value);
      const bool of_a_type =
          written != nullptr &&
          isa<clang::DependentScopeDeclRefExpr>(written->getCallee());
      if (!of_a_type && llvm::none_of(candidates, [](const auto* candidate) {
            return candidate->isConstexpr();
          })) {
        return false;
      }
    }
    return llvm::all_of(value->children(),
                        [&](const Stmt* part) { return IsConstant(part); });
  }

  bool IsConstant(const clang::VarDecl& variable) {
    if (variable.isConstexpr() || assumed_.contains(&variable)) return true;
    const Expr* initial = variable.getAnyInitializer();
    if (initial == nullptr || isa<clang::ParmVarDecl>(variable)) return false;
    // The counter of a loop with constant bounds is as good as a constant.
    const auto* loop = llvm::dyn_cast_if_present<clang::ForStmt>(
        function_.Parent(function_.Parent(initial)));
    if (loop == nullptr && !variable.getType().isConstQualified()) return false;
    assumed_.insert(&variable);
    const bool constant = IsConstant(initial) &&
                          (loop == nullptr || (IsConstant(loop->getCond()) &&
                                               IsConstant(loop->getInc())));
    assumed_.erase(&variable);
    return constant;
  }

  const Program& program_;
  const Function& function_;
  absl::flat_hash_set<const Stmt*> holders_;  // The calls and their ancestors.
  absl::flat_hash_set<const clang::VarDecl*> assumed_;
};

}  // namespace

std::vector<const Stmt*> RunTimeGuards(const Program& program,
                                       const Function& function,
                                       std::span<const Call* const> calls) {
  if (calls.empty()) return {};
  return GuardFinder(program, function, calls).Find();
}

}  // namespace gpurtc::pto
