#include "tools/pto/linter/rules.h"

#include <deque>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Sema.h"
#include "tools/pto/linter/control_flow.h"
#include "tools/pto/linter/dialect.h"
#include "tools/pto/linter/flow.h"
#include "tools/pto/linter/operands.h"
#include "tools/pto/linter/program.h"
#include "tools/pto/linter/types.h"

namespace gpurtc::pto {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using llvm::is_contained;

bool IsRawSync(const std::string& name) {
  return is_contained({"set_flag", "wait_flag", "pipe_barrier"}, name);
}

bool IsIdleSync(const std::string& name) {
  return is_contained({"PtoSetWaitFlag", "TSYNC", "TSYNC_IMPL"}, name);
}

bool IsAssign(const std::string& name) {
  return name == "TASSIGN" || name == "TASSIGN_IMPL";
}

// The rules are about calls of these, not about how they are written.
bool IsPrimitive(const std::string& name) {
  return IsRawSync(name) || IsIdleSync(name) || IsAssign(name);
}

Place At(clang::SourceLocation location, std::string note) {
  return {location.getRawEncoding(), std::move(note)};
}

Place At(const Site& site, std::string note) {
  return At(site.expression->getExprLoc(), std::move(note));
}

// Null if the expression is anything else, or null itself.
const clang::ParmVarDecl* ParameterNamedBy(const clang::Expr* expression) {
  const auto* name = llvm::dyn_cast_if_present<clang::DeclRefExpr>(
      expression == nullptr ? nullptr : expression->IgnoreParenImpCasts());
  return name == nullptr ? nullptr
                         : llvm::dyn_cast<clang::ParmVarDecl>(name->getDecl());
}

bool IsInlined(const FunctionDecl& function) {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const FunctionDecl& latest =
      *(pattern == nullptr ? function : *pattern).getMostRecentDecl();
  return !latest.hasAttr<clang::NoInlineAttr>() &&
         (latest.isInlined() || latest.hasAttr<clang::AlwaysInlineAttr>() ||
          IsMarked(latest, "PTO_INTERNAL") || IsMarked(latest, "PTO_INST"));
}

bool ReturnsValue(const Function& function) {
  const QualType type = function.declaration->getReturnType();
  if (!type->isDependentType() && !type->isUndeducedType()) {
    return !type->isVoidType();
  }
  if (!OwnerOfMemberType(type, "DType").isNull() || IsTileData(type) ||
      !type->getPointeeType().isNull()) {
    return true;
  }
  return llvm::any_of(function.parents, [](const auto& entry) {
    const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(entry.first);
    const clang::Expr* value = exit == nullptr ? nullptr : exit->getRetValue();
    // A template's call may turn out to be void.
    return value != nullptr && !value->getType()->isVoidType() &&
           !(value->isTypeDependent() && llvm::isa<clang::CallExpr>(value));
  });
}

class Checker {
 public:
  explicit Checker(const Parsed& unit)
      : unit_(unit),
        sources_(unit.sema.getSourceManager()),
        program_(unit.sema),
        operands_(unit.sema.getASTContext(), program_) {}

  std::vector<Violation> Check() && {
    for (const clang::CXXRecordDecl* record : program_.classes()) {
      CheckMembers(*record);
    }
    for (const Function& function : program_.functions()) {
      if (IsPrimitive(function.name)) continue;
      const FunctionDecl& declared = *function.declaration;
      if (IsImplementation(declared)) CheckImplementation(function);
      if (IsTileFunction(declared)) CheckTileFunction(function);
      if (IsOutside(function)) CheckControlFlow(function);
      for (const Call& call : function.calls) {
        if (call.superseded) continue;
        if (IsAssign(call.name)) CheckAssign(call);
        if (IsRawSync(call.name)) CheckRawSync(call);
        if (call.name == "data" && IsOutside(function)) CheckData(call);
      }
    }
    for (const clang::SourceLocation location : unit_.refused_tile_data) {
      AddRefusal(location);
    }
    return std::move(violations_);
  }

 private:
  using Trail = std::vector<Place>;

  static bool IsOutside(const Function& function) {
    return !IsTileFunction(*function.declaration) &&
           (function.layer->IsAbove() || !function.layer->below);
  }

  Violation& Add(const Clause& clause, const Function& function, Trail places) {
    return violations_.emplace_back(
        Violation{&clause, function.name, std::move(places)});
  }

  // Visits the calls that `root` makes, and those of the callees that `visit`
  // says to enter. The trail leads back to the root.
  static void Descend(
      const Function& root,
      absl::FunctionRef<bool(const Call&, const Trail&)> visit) {
    std::deque<std::pair<const Function*, Trail>> pending = {{&root, {}}};
    absl::flat_hash_set<const Function*> seen = {&root};
    for (; !pending.empty(); pending.pop_front()) {
      const auto& [function, trail] = pending.front();
      for (const Call& call : function->calls) {
        // The root's instances are roots too, but a callee's may not be
        // reached.
        if (call.guessed || (call.superseded && function == &root) ||
            !visit(call, trail) || IsPrimitive(call.name)) {
          continue;
        }
        for (const Function* target : call.targets) {
          if (IsTileFunction(*target->declaration) ||
              !seen.insert(target).second) {
            continue;
          }
          Trail longer = {At(call.site, "reached from " + function->name)};
          llvm::append_range(longer, trail);
          pending.emplace_back(target, std::move(longer));
        }
      }
    }
  }

  void AddReached(const Clause& clause, const Call& call, const Trail& trail,
                  const std::string& note) {
    llvm::append_range(
        Add(clause, *call.site.function, {At(call.site, note)}).places, trail);
  }

  // Rule 2.
  void CheckMembers(const clang::CXXRecordDecl& record) {
    for (const clang::FieldDecl* field : record.fields()) {
      if (!field->hasInClassInitializer()) continue;
      const std::string name = field->getNameAsString();
      violations_.push_back(
          {.clause = &kDefaultInitializer,
           .function = record.getNameAsString(),
           .places = {At(field->getLocation(), name + " has an initialiser")},
           .subject = name});
    }
  }

  // Rules 1 and 5, and rule 6 for a parameter that only its caller gives away.
  void CheckData(const Call& call) {
    if (call.receiver == nullptr) return;
    const Operand operand = operands_.Of({call.site.function, call.receiver});
    if (operand == Operand::kOther) return;
    for (const Use& use : UsesOf(program_, call.site)) {
      const Function& user = *use.site.function;
      const auto add = [&](const Clause& clause, const char* note) {
        Add(clause, user,
            {At(use.site, note), At(call.site, "the data comes from here")})
            .undecided = operand == Operand::kUnknown;
      };
      if (use.kind == Use::Kind::kAsPointer || use.kind == Use::Kind::kBuffer) {
        add(kDataAsPointer, "used as a pointer");
      } else if (use.kind == Use::Kind::kCopy && user.layer->library) {
        add(kDataCopied, "copied");
      } else if (use.parameter != nullptr && operand == Operand::kTile &&
                 !IsTileData(use.parameter->getType())) {
        if (TakesAddress(use.parameter->getType())) {
          AddForParameter(kNotTileData, *use.parameter,
                          "is given a tile's data");
        } else {
          CheckTileParameter(*use.callee, *use.parameter);
        }
      }
    }
  }

  // Rule 1 or 6, where the tile's data is a real vector.
  void AddRefusal(clang::SourceLocation location) {
    const Function* around = nullptr;
    for (const Function& function : program_.functions()) {
      const clang::SourceRange body =
          function.declaration->getBody()->getSourceRange();
      if (sources_.isPointWithin(location, body.getBegin(), body.getEnd())) {
        around = &function;
      }
    }
    const bool outside = around == nullptr || IsOutside(*around);
    violations_.push_back({outside ? &kDataAsPointer : &kNoTilePointer,
                           around == nullptr ? "" : around->name,
                           {At(location, "used as a pointer")}});
  }

  // Rule 3, above tile functions.
  void CheckRawSync(const Call& call) {
    const Function& caller = *call.site.function;
    // A helper that works on buffers is for tile functions in other files.
    const bool takes_buffer = llvm::any_of(
        caller.declaration->parameters(), [](const auto* parameter) {
          return parameter->getType()->isPointerType() &&
                 !IsInGlobalMemory(*parameter);
        });
    if (caller.layer->below || (takes_buffer && !caller.layer->IsAbove() &&
                                !caller.layer->reaches_tile_function)) {
      return;
    }
    Add(kRawSync, caller, {At(call.site, "calls " + call.name)});
  }

  // Rule 4. A kernel may place its own tiles, for the sake of manual mode.
  void CheckAssign(const Call& call) {
    if (call.arguments.empty()) return;
    const Function& caller = *call.site.function;
    const bool was_given = ParameterNamedBy(call.arguments[0]) != nullptr;
    const Layer& layer = *caller.layer;
    const bool places_own_tile = layer.library
                                     ? layer.IsOnlyInKernel() && !was_given
                                     : layer.in_kernel || !was_given;
    if (call.name == "TASSIGN" && places_own_tile) return;
    const Operand operand = operands_.Of({&caller, call.arguments[0]});
    // A tile's address is an integer, and a tensor's a pointer.
    const QualType address = call.arguments.back()->getType();
    if (operand == Operand::kOther ||
        (operand == Operand::kUnknown && address->isPointerType()))
      return;
    Add(kAssignedTile, caller, {At(call.site, "calls " + call.name)})
        .undecided = operand == Operand::kUnknown &&
                     call.arguments.size() > 1 && !address->isIntegerType();
  }

  // Of what has no body, a template cannot be known to be compiled elsewhere,
  // nor can what another file declares as a method or in an intrinsic's case.
  bool IsIntrinsic(const FunctionDecl& callee, const Call& call) const {
    const clang::SourceLocation declared =
        sources_.getFileLoc(callee.getLocation());
    if (callee.isImplicit() || sources_.isInSystemHeader(declared) ||
        IsPrimitive(call.name) || call.name.starts_with("__")) {
      return true;
    }
    const clang::SourceLocation called =
        sources_.getFileLoc(call.site.expression->getExprLoc());
    return call.targets.empty() &&
           (callee.getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
            callee.isTemplated() ||
            ((callee.isCXXClassMember() || clang::isLowercase(call.name[0])) &&
             !sources_.isWrittenInSameFile(declared, called)));
  }

  // Rule 5.
  void CheckImplementation(const Function& function) {
    const FunctionDecl& declared = *function.declaration;
    if (!IsMarked(declared, "PTO_INTERNAL") &&
        !declared.isTemplateInstantiation()) {
      Add(kNotInternal, function,
          {At(declared.getLocation(), "declared without PTO_INTERNAL")});
    }
    if (IsTileFunction(declared)) return;
    for (const Call& call : function.calls) CheckArguments(call);
    Descend(function, [&](const Call& call, const Trail& trail) {
      if (call.candidates.empty() ||
          llvm::any_of(call.candidates, [&](const FunctionDecl* callee) {
            return IsTileFunction(*callee) || IsInlined(*callee) ||
                   IsIntrinsic(*callee, call);
          })) {
        return true;
      }
      AddReached(kCallNotInlined, call, trail, call.name + " is not inlined");
      return false;
    });
  }

  // In a template, where Clang cannot yet object to a tile in its data's place.
  void CheckArguments(const Call& call) {
    if (call.superseded || call.guessed || call.candidates.empty()) return;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const clang::ParmVarDecl* given = ParameterNamedBy(call.arguments[i]);
      const auto takes_data = [i](const FunctionDecl* callee) {
        return IsTileFunction(*callee) && i < callee->getNumParams() &&
               IsTileData(callee->getParamDecl(i)->getType());
      };
      const Site site = {call.site.function, call.arguments[i]};
      if (given != nullptr && !IsTileData(given->getType()) &&
          llvm::all_of(call.candidates, takes_data) &&
          operands_.Of(site) == Operand::kTile) {
        Add(kDataNotCalled, *site.function,
            {At(site, given->getNameAsString() + " is a whole tile")});
      }
    }
  }

  // Rules 3 and 6.
  void CheckTileFunction(const Function& function) {
    Descend(function, [&](const Call& call, const Trail& trail) {
      if (IsIdleSync(call.name)) {
        AddReached(kIdleSync, call, trail, "calls " + call.name);
      }
      return true;
    });
    const FunctionDecl& declared = *function.declaration;
    if (ReturnsValue(function)) {
      Add(kReturnsValue, function,
          {At(declared.getLocation(), "returns a value")});
    }
    for (const clang::ParmVarDecl* parameter : declared.parameters()) {
      CheckParameter(function, *parameter);
    }
  }

  void AddForParameter(const Clause& clause,
                       const clang::ParmVarDecl& parameter, const char* note) {
    const auto* function =
        llvm::dyn_cast<FunctionDecl>(parameter.getDeclContext());
    if (function == nullptr) return;
    const std::string name =
        parameter.getName().empty()
            ? "parameter " +
                  std::to_string(parameter.getFunctionScopeIndex() + 1)
            : parameter.getNameAsString();
    violations_.push_back(
        {.clause = &clause,
         .function = function->getNameAsString(),
         .places = {At(function->getLocation(), name + " " + note),
                    At(parameter.getLocation(), "the parameter")},
         .subject = name + clause.rule});
  }

  void CheckParameter(const Function& function,
                      const clang::ParmVarDecl& parameter) {
    const QualType type = parameter.getType().getNonPackExpansionType();
    const bool has_buffer = llvm::any_of(function.calls, [&](const Call& call) {
      return call.name == "__cce_get_tile_ptr" && call.arguments.size() == 1 &&
             ParameterNamedBy(call.arguments[0]) == &parameter;
    });
    if (IsTileData(type) || (has_buffer && !TakesAddress(type))) {
      return CheckTileParameter(function, parameter);
    }
    // A template's parameter that is named like a tile may stand for its data.
    const bool is_object =
        ClassOf(type) != nullptr ||
        llvm::any_of(function.calls, [&](const Call& call) {
          return call.name == "data" &&
                 ParameterNamedBy(call.receiver) == &parameter;
        });
    if (is_object && operands_.Of(type) == Operand::kTile) {
      return AddForParameter(kNotTileData, parameter, "is a whole tile");
    }
    if (!type->isPointerType()) return;
    const QualType owner = OwnerOfMemberType(type->getPointeeType(), "DType");
    if (IsTileData(type->getPointeeType())) {
      AddForParameter(kNotByValue, parameter, "is a pointer");
    } else if (!owner.isNull() && !IsInGlobalMemory(parameter) &&
               operands_.Of(owner) == Operand::kTile) {
      AddForParameter(kNotTileData, parameter, "points to a tile's elements");
    }
  }

  void CheckTileParameter(const Function& function,
                          const clang::ParmVarDecl& parameter) {
    if (parameter.getType().getNonPackExpansionType()->isReferenceType()) {
      AddForParameter(kNotByValue, parameter, "is a reference");
    }
    if (!IsMarked(parameter, "__in__") && !IsMarked(parameter, "__out__")) {
      AddForParameter(kNoDirection, parameter, "has no direction");
    }
    CheckAccess(function, parameter);
  }

  void CheckAccess(const Function& function, const clang::ParmVarDecl& tile) {
    const std::string name = tile.getNameAsString();
    const Site* idle = nullptr;
    bool accounted_for = false;
    for (const Site& reference : program_.References(&tile)) {
      for (const Use& use : UsesOf(program_, reference)) {
        const bool leads_nowhere =
            use.kind == Use::Kind::kCopy || use.kind == Use::Kind::kLent;
        accounted_for |= !leads_nowhere;
        if (leads_nowhere && idle == nullptr) idle = &reference;
        if (use.kind != Use::Kind::kAsPointer) continue;
        Add(kNoTilePointer, function,
            {At(reference, name + " is used directly"),
             At(use.site, "used as a pointer")});
      }
    }
    if (idle != nullptr && !accounted_for) {
      Add(kNoTilePointer, function, {At(*idle, name + " is used directly")});
    }
  }

  // Rule 7. A kernel's loops over public instructions are its purpose.
  void CheckControlFlow(const Function& function) {
    std::vector<const Call*> calls;
    for (const Call& call : function.calls) {
      if (call.superseded || IsPrimitive(call.name)) continue;
      const bool direct =
          call.name.ends_with("_IMPL") ||
          llvm::any_of(call.candidates, [](const FunctionDecl* callee) {
            return IsTileFunction(*callee);
          });
      const bool indirect =
          llvm::any_of(call.targets, [](const Function* target) {
            return target->layer->reaches_tile_function;
          });
      if (direct || (indirect && function.layer->library &&
                     !function.layer->IsOnlyInKernel())) {
        calls.push_back(&call);
      }
    }
    for (const clang::Stmt* guard : RunTimeGuards(program_, function, calls)) {
      Add(kRunTimeControlFlow, function,
          {At(guard->getBeginLoc(), "decides which tile functions run")});
    }
  }

  const Parsed& unit_;
  const clang::SourceManager& sources_;
  const Program program_;
  const Operands operands_;
  std::vector<Violation> violations_;
};

}  // namespace

std::vector<Violation> CheckRules(const Parsed& unit) {
  return Checker(unit).Check();
}

}  // namespace gpurtc::pto
