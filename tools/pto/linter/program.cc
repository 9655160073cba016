#include "tools/pto/linter/program.h"

#include "absl/container/flat_hash_set.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Sema/Sema.h"
#include "tools/pto/linter/dialect.h"
#include "tools/pto/linter/types.h"

namespace gpurtc::pto {
namespace {

using clang::Expr;
using clang::FunctionDecl;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

// The same for a template and its instances.
uint64_t WhereWritten(const Stmt& statement) {
  return uint64_t{statement.getBeginLoc().getRawEncoding()} << 32 |
         statement.getEndLoc().getRawEncoding();
}

bool CanTake(const FunctionDecl& function, const Call& call) {
  if (llvm::any_of(call.arguments, llvm::IsaPred<clang::PackExpansionExpr>)) {
    return true;
  }
  const size_t count = call.arguments.size();
  return count >= function.getMinRequiredArguments() &&
         (count <= function.getNumParams() || function.isVariadic() ||
          llvm::any_of(function.parameters(), [](const auto* parameter) {
            return parameter->isParameterPack();
          }));
}

void Mark(Function& function, bool Layer::* flag,
          absl::flat_hash_set<const Function*>& seen) {
  const bool from_above =
      flag == &Layer::in_instruction || flag == &Layer::in_kernel;
  if (from_above && IsTileFunction(*function.declaration)) return;
  if (!seen.insert(&function).second) return;
  function.layer->*flag = true;
  for (const Call& call : function.calls) {
    // Only `below` follows a guessed call, since it can only remove findings.
    if (call.guessed && flag != &Layer::below) continue;
    for (Function* target : call.targets) Mark(*target, flag, seen);
  }
}

void MarkCallers(const Function& function,
                 absl::flat_hash_set<const Function*>& seen) {
  if (!seen.insert(&function).second) return;
  function.layer->reaches_tile_function = true;
  for (const Call* call : function.callers) {
    MarkCallers(*call->site.function, seen);
  }
}

}  // namespace

class Program::Builder : public clang::DynamicRecursiveASTVisitor {
 public:
  Builder(Program& program, clang::Sema& sema)
      : program_(program), sema_(sema) {
    ShouldVisitTemplateInstantiations = true;
  }

  void Build() {
    TraverseAST(sema_.getASTContext());
    // NOLINTNEXTLINE(modernize-loop-convert): resolving may add functions.
    for (size_t i = 0; i < program_.functions_.size(); ++i) {
      for (Call& call : program_.functions_[i].calls) Resolve(call);
    }
    MarkSuperseded();
    AssignLayers();
  }

 private:
  bool TraverseDecl(clang::Decl* declaration) override {
    return declaration == nullptr || IsInSystemHeader(*declaration) ||
           DynamicRecursiveASTVisitorBase::TraverseDecl(declaration);
  }

  bool VisitCXXRecordDecl(clang::CXXRecordDecl* record) override {
    if (record->isThisDeclarationADefinition() && !record->isLambda() &&
        record->getTemplateInstantiationPattern() == nullptr) {
      program_.classes_.push_back(record);
    }
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl* function) override {
    if (function->isFirstDecl() && !function->isTemplateInstantiation()) {
      by_name_[function->getNameAsString()].push_back(function);
    }
    Add(*function, function->getNameAsString());
    return true;
  }

  bool IsInSystemHeader(const clang::Decl& declaration) const {
    return sema_.getSourceManager().isInSystemHeader(declaration.getLocation());
  }

  // Null if it has no body of the user's.
  Function* Add(const FunctionDecl& declaration, const std::string& name) {
    const FunctionDecl* definition = nullptr;
    const Stmt* body = declaration.getBody(definition);
    if (body == nullptr || definition->isDefaulted() ||
        IsInSystemHeader(*definition)) {
      return nullptr;
    }
    if (const auto known = bodies_.find(definition); known != bodies_.end()) {
      return known->second;
    }
    Layer*& layer = layers_[WhereWritten(*body)];
    if (layer == nullptr) layer = &program_.layers_.emplace_back();
    Function& function = program_.functions_.emplace_back(
        Function{.declaration = definition, .name = name, .layer = layer});
    bodies_[definition] = &function;
    if (const auto* constructor =
            dyn_cast<clang::CXXConstructorDecl>(definition)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits()) {
        function.initializes[member->getInit()] = member->getMember();
        Walk(function, member->getInit(), nullptr);
      }
    }
    Walk(function, body, nullptr);
    return &function;
  }

  void Walk(Function& function, const Stmt* statement, const Stmt* parent) {
    if (statement == nullptr ||
        isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr,
            clang::RequiresExpr>(statement)) {
      return;
    }
    function.parents[statement] = parent;
    const Stmt* skipped = nullptr;
    if (const auto* branch = dyn_cast<clang::IfStmt>(statement)) {
      if (const auto kept =
              branch->getNondiscardedCase(sema_.getASTContext())) {
        skipped =
            *kept == branch->getThen() ? branch->getElse() : branch->getThen();
      }
    } else if (const auto* group = dyn_cast<clang::DeclStmt>(statement)) {
      for (const clang::Decl* declared : group->decls()) {
        NoteVariable(function, declared);
      }
    } else if (const auto* lambda = dyn_cast<clang::LambdaExpr>(statement)) {
      skipped = lambda->getBody();
      NoteLambda(function, *lambda);
    } else if (const auto* omitted =
                   dyn_cast<clang::CXXDefaultArgExpr>(statement)) {
      Walk(function, omitted->getExpr(), statement);
    } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(statement)) {
      NoteReference(function, *name);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(statement)) {
      NoteCall(function, *call);
    } else if (const auto* made =
                   dyn_cast<clang::CXXConstructExpr>(statement)) {
      if (const auto* end =
              made->getConstructor()->getParent()->getDestructor()) {
        NewCall(function, *made, end);
      }
      Call& construction = NewCall(function, *made, made->getConstructor());
      construction.arguments.assign(made->arg_begin(), made->arg_end());
    }
    for (const Stmt* child : statement->children()) {
      if (child != skipped) Walk(function, child, statement);
    }
  }

  static void NoteVariable(Function& function, const clang::Decl* declared) {
    const auto* variable = dyn_cast<clang::VarDecl>(declared);
    if (variable != nullptr && variable->hasInit()) {
      function.initializes[variable->getInit()] = variable;
    }
  }

  static Call& NewCall(Function& function, const Expr& expression,
                       const FunctionDecl* callee) {
    Call& call = function.calls.emplace_back(Call{{&function, &expression}});
    function.call_at[&expression] = &call;
    if (callee != nullptr) {
      call.name = callee->getNameAsString();
      call.candidates = {callee};
    }
    return call;
  }

  // A lambda belongs to the function that it is written in.
  void NoteLambda(Function& function, const clang::LambdaExpr& lambda) {
    for (const clang::LambdaCapture& capture : lambda.captures()) {
      if (lambda.isInitCapture(&capture)) {
        NoteVariable(function, capture.getCapturedVar());
      }
    }
    Call& call = NewCall(function, lambda, lambda.getCallOperator());
    if (const auto* generic = lambda.getDependentCallOperator()) {
      llvm::append_range(call.candidates, generic->specializations());
    }
    for (const FunctionDecl* body : call.candidates) Add(*body, function.name);
  }

  void NoteReference(Function& function, const clang::DeclRefExpr& name) {
    program_.references_[name.getDecl()].push_back({&function, &name});
    const auto* callee = dyn_cast<FunctionDecl>(name.getDecl());
    if (callee == nullptr) return;
    NotePolicies(name.template_arguments());
    if (!callees_.contains(&name)) NewCall(function, name, callee);
  }

  void NotePolicies(llvm::ArrayRef<clang::TemplateArgumentLoc> arguments) {
    for (const clang::TemplateArgumentLoc& written : arguments) {
      const clang::TemplateArgument& argument = written.getArgument();
      if (argument.getKind() == clang::TemplateArgument::Type) {
        policies_.insert(ClassOf(argument.getAsType()));
      }
    }
  }

  void NoteCall(Function& function, const clang::CallExpr& expression) {
    const FunctionDecl* direct = expression.getDirectCallee();
    const Expr* callee = expression.getCallee()->IgnoreParenImpCasts();
    callees_.insert(callee);
    Call& call = NewCall(function, expression, direct);
    call.arguments.assign(expression.arg_begin(), expression.arg_end());
    if (isa<clang::CXXOperatorCallExpr>(expression) &&
        llvm::isa_and_present<clang::CXXMethodDecl>(direct)) {
      call.arguments.erase(call.arguments.begin());
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(callee)) {
      call.receiver = member->getBase();
    } else if (const auto* set = dyn_cast<clang::OverloadExpr>(callee)) {
      call.name = set->getName().getAsString();
      NotePolicies(set->template_arguments());
      for (const clang::NamedDecl* found : set->decls()) {
        if (const auto* one = found->getUnderlyingDecl()->getAsFunction()) {
          call.candidates.push_back(one);
        }
      }
      const auto* methods = dyn_cast<clang::UnresolvedMemberExpr>(set);
      if (methods != nullptr && !methods->isImplicitAccess()) {
        call.receiver = methods->getBase();
      }
    } else if (const auto* method =
                   dyn_cast<clang::CXXDependentScopeMemberExpr>(callee)) {
      call.name = method->getMember().getAsString();
      if (!method->isImplicitAccess()) call.receiver = method->getBase();
    } else if (const auto* scoped =
                   dyn_cast<clang::DependentScopeDeclRefExpr>(callee)) {
      call.name = scoped->getDeclName().getAsString();
    } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(callee)) {
      const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
      if (variable == nullptr) return;
      if (direct == nullptr && ClassOf(variable->getType()) != nullptr) {
        call.name = "operator()";
        call.receiver = name;
      }
      if (!variable->hasInit()) return;
      if (const auto* lambda = dyn_cast<clang::LambdaExpr>(
              variable->getInit()->IgnoreImplicit())) {
        call.candidates = {lambda->getCallOperator()};
      }
    }
  }

  // Finds by its name what a template calls, where Clang has to wait.
  void FindCandidates(Call& call, const Expr& callee) {
    const bool wants_method = !isa<clang::UnresolvedLookupExpr>(callee);
    const auto* scoped = dyn_cast<clang::DependentScopeDeclRefExpr>(&callee);
    const clang::CXXRecordDecl* owner = nullptr;
    if (call.receiver != nullptr) {
      owner = ClassOf(call.receiver->getType());
    } else if (scoped != nullptr) {
      owner = ClassOf({scoped->getQualifier().getAsType(), 0});
    }
    call.guessed = wants_method && owner == nullptr && scoped == nullptr;
    const auto declares = [&](const clang::CXXRecordDecl& record) {
      return llvm::any_of(by_name_[call.name], [&](const FunctionDecl* named) {
        return named->getDeclContext() == &record;
      });
    };
    if (const auto* base = FindInHierarchy(owner, declares)) owner = base;
    for (const FunctionDecl* named : by_name_[call.name]) {
      const auto* method = dyn_cast<clang::CXXMethodDecl>(named);
      if ((method != nullptr) != wants_method) continue;
      if (method == nullptr || call.guessed || method->getParent() == owner ||
          (owner == nullptr && policies_.contains(method->getParent()))) {
        call.candidates.push_back(named);
      }
    }
  }

  void Resolve(Call& call) {
    const auto* written = dyn_cast<clang::CallExpr>(call.site.expression);
    if (written != nullptr && written->getDirectCallee() == nullptr) {
      if (call.candidates.empty() && !call.name.empty()) {
        FindCandidates(call, *written->getCallee()->IgnoreParenImpCasts());
      }
      llvm::erase_if(call.candidates, [&](const FunctionDecl* candidate) {
        return !CanTake(*candidate, call);
      });
    }
    for (const FunctionDecl* candidate : call.candidates) {
      // What only a template calls is not instantiated yet.
      if (!candidate->isDefined() && candidate->isImplicitlyInstantiable() &&
          !IsInSystemHeader(*candidate)) {
        sema_.InstantiateFunctionDefinition(
            call.site.expression->getBeginLoc(),
            const_cast<FunctionDecl*>(candidate), /*Recursive=*/true);
      }
      Function* target = Add(*candidate, candidate->getNameAsString());
      const FunctionDecl* pattern =
          candidate->getTemplateInstantiationPattern();
      if (target == nullptr && pattern != nullptr) {
        target = Add(*pattern, pattern->getNameAsString());
      }
      if (target == nullptr) continue;
      call.targets.push_back(target);
      target->callers.push_back(&call);
    }
  }

  void MarkSuperseded() {
    absl::flat_hash_set<uint64_t> instantiated;
    for (const Function& function : program_.functions_) {
      if (function.declaration->isTemplated()) continue;
      for (const Call& call : function.calls) {
        instantiated.insert(WhereWritten(*call.site.expression));
      }
    }
    for (Function& function : program_.functions_) {
      if (!function.declaration->isTemplated()) continue;
      for (Call& call : function.calls) {
        call.superseded =
            instantiated.contains(WhereWritten(*call.site.expression));
      }
    }
  }

  void AssignLayers() {
    absl::flat_hash_set<const Function*> below, library, instruction, kernel,
        reaching;
    for (Function& function : program_.functions_) {
      const FunctionDecl& declared = *function.declaration;
      const bool is_tile = IsTileFunction(declared);
      const bool is_instruction =
          IsImplementation(declared) || IsMarked(declared, "PTO_INST");
      if (is_tile) Mark(function, &Layer::below, below);
      if (is_instruction) Mark(function, &Layer::in_instruction, instruction);
      if (IsMarked(declared, "__global__")) {
        Mark(function, &Layer::in_kernel, kernel);
      }
      if (is_tile || is_instruction || IsMarked(declared, "PTO_INTERNAL")) {
        Mark(function, &Layer::library, library);
      }
      if (is_tile || IsImplementation(declared)) {
        MarkCallers(function, reaching);
      }
    }
  }

  Program& program_;
  clang::Sema& sema_;
  absl::flat_hash_map<const FunctionDecl*, Function*> bodies_;
  absl::flat_hash_map<uint64_t, Layer*> layers_;
  absl::flat_hash_map<std::string, std::vector<const FunctionDecl*>> by_name_;
  absl::flat_hash_set<const Expr*> callees_;
  // Classes given as a call's template arguments, which `T::Method()` may mean.
  absl::flat_hash_set<const clang::CXXRecordDecl*> policies_;
};

const Stmt* Function::Parent(const Stmt* child) const {
  const auto found = parents.find(child);
  return found == parents.end() ? nullptr : found->second;
}

bool IsTileFunction(const FunctionDecl& function) {
  return IsMarked(function, "__tf__");
}

bool IsImplementation(const FunctionDecl& function) {
  return function.getIdentifier() != nullptr &&
         function.getName().ends_with("_IMPL");
}

Program::Program(clang::Sema& sema) { Builder(*this, sema).Build(); }

std::span<const Site> Program::References(
    const clang::ValueDecl* variable) const {
  const auto found = references_.find(variable);
  if (found == references_.end()) return {};
  return found->second;
}

}  // namespace gpurtc::pto
