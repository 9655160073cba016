#include "rtc/frontend/rules/hooks.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

namespace gpurtc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

template <typename Signature, typename... Arguments>
void CallAll(const Hooks<Signature>& hooks, Arguments&... arguments) {
  for (const auto& hook : hooks) hook(arguments...);
}

class StatementVisitor : public clang::ConstDynamicRecursiveASTVisitor {
 public:
  using StatementHooks = decltype(RuleHooks::device_statement);

  StatementVisitor(const StatementHooks& hooks,
                   const clang::FunctionDecl& function)
      : hooks_(hooks), function_(function) {}

  void Run() {
    if (hooks_.empty()) return;
    if (const auto* constructor =
            llvm::dyn_cast<clang::CXXConstructorDecl>(&function_)) {
      for (const clang::CXXCtorInitializer* each : constructor->inits()) {
        if (each->isWritten()) TraverseStmt(each->getInit());
      }
    }
    TraverseStmt(function_.getBody());
  }

  // Types hold nothing that runs.
  bool TraverseTypeLoc(clang::TypeLoc, bool) override { return true; }

  bool VisitStmt(const clang::Stmt* statement) override {
    CallAll(hooks_, *statement, function_);
    return true;
  }

 private:
  const StatementHooks& hooks_;
  const clang::FunctionDecl& function_;
};

class Consumer : public clang::ASTConsumer {
 public:
  explicit Consumer(const RuleHooks& hooks) : hooks_(hooks) {}

  // Each instantiation of a function comes here too.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    if (hooks_.variable.empty() && hooks_.function_definition.empty() &&
        hooks_.local_class.empty() && hooks_.device_statement.empty() &&
        hooks_.host_statement.empty())
      return true;
    for (clang::Decl* declaration : group) VisitCode(*declaration);
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (!hooks_.declaration.empty())
      VisitMembers(*context.getTranslationUnitDecl());
  }

 private:
  // A run-time compilation has nothing else.
  bool IsDeviceCode(const clang::FunctionDecl& function) const {
    return hooks_.job.pass == Pass::kRunTime ||
           IsWrittenWith<clang::CUDADeviceAttr, clang::CUDAGlobalAttr>(
               function);
  }

  bool IsWithinDeviceCode(const clang::Decl& declaration) const {
    const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(
        declaration.getParentFunctionOrMethod(/*LexicalParent=*/true));
    return outer != nullptr &&
           (IsDeviceCode(*outer) || IsWithinDeviceCode(*outer));
  }

  void VisitCode(clang::Decl& declaration) {
    if (auto* befriended = llvm::dyn_cast<clang::FriendDecl>(&declaration);
        befriended != nullptr && befriended->getFriendDecl() != nullptr)
      VisitCode(*befriended->getFriendDecl());
    if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
      CallAll(hooks_.variable, *variable);
    const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration);
    if (scope == nullptr || scope->isDependentContext() ||
        declaration.isInvalidDecl())
      return;
    for (clang::Decl* member : scope->noload_decls()) VisitCode(*member);
    if (hooks_.IsInLibrary(declaration.getLocation())) return;

    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope))
      VisitFunction(*function);
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(scope);
    if (record != nullptr && record->isCompleteDefinition() &&
        record->getParentFunctionOrMethod(/*LexicalParent=*/true) != nullptr)
      CallAll(hooks_.local_class, *record);
  }

  void VisitFunction(const clang::FunctionDecl& function) {
    if (!function.doesThisDeclarationHaveABody() ||
        function.getBody() == nullptr)
      return;
    if (IsWithinDeviceCode(function)) {
      // Its statements were visited with those of the outer function.
    } else if (IsDeviceCode(function)) {
      StatementVisitor(hooks_.device_statement, function).Run();
    } else {
      StatementVisitor visitor(hooks_.host_statement, function);
      visitor.ShouldVisitLambdaBody = false;  // It may be the device's.
      visitor.Run();
    }
    CallAll(hooks_.function_definition, function);
  }

  void VisitMembers(const clang::DeclContext& scope) {
    const clang::SourceManager& sources = hooks_.compiler.getSourceManager();
    for (const clang::Decl* member : scope.noload_decls()) {
      const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(member);
      if (record != nullptr && record->isLambda() &&
          !record->isDependentContext() && scope.isFileContext())
        CallAll(hooks_.local_class, *record);
      if (!member->isFromASTFile() && !member->isImplicit() &&
          !sources.isInSystemHeader(member->getLocation()))
        VisitWritten(member);
    }
  }

  void VisitWritten(const clang::Decl* declaration) {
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
    CallAll(hooks_.declaration, *declaration);
    if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(declaration))
      VisitMembers(*scope);
  }

  const RuleHooks& hooks_;
};

class Interceptor : public clang::DiagnosticConsumer {
 public:
  explicit Interceptor(const RuleHooks& hooks)
      : hooks_(hooks.withdraw_diagnostic),
        engine_(hooks.compiler.getDiagnostics()),
        log_(*engine_.getClient()) {}

  void HandleDiagnostic(Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level != Level::Note) {
      Offer(level, diagnostic);
    } else if (taker_ != hooks_.end()) {
      (*taker_)(level, diagnostic);
    }
    if (taker_ != hooks_.end()) return;
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    log_.HandleDiagnostic(level, diagnostic);
  }

  void EndSourceFile() override { log_.EndSourceFile(); }

 private:
  void Offer(Level level, const clang::Diagnostic& diagnostic) {
    taker_ = hooks_.end();
    if (level == Level::Fatal) return;
    taker_ = llvm::find_if(
        hooks_, [&](const auto& hook) { return hook(level, diagnostic); });
    // Clang can only forget all of its errors at once.
    if (taker_ == hooks_.end() || level != Level::Error || NumErrors != 0)
      return;
    engine_.Reset(/*soft=*/true);
    engine_.setLastDiagnosticIgnored(false);  // So that its notes follow.
  }

  using Takers = decltype(RuleHooks::withdraw_diagnostic);

  const Takers& hooks_;
  clang::DiagnosticsEngine& engine_;
  clang::DiagnosticConsumer& log_;
  Takers::const_iterator taker_ = hooks_.end();  // Of the latest diagnostic.
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> RuleHooks::MakeConsumer() {
  return std::make_unique<Consumer>(*this);
}

void RuleHooks::InterceptDiagnostics() {
  if (withdraw_diagnostic.empty()) return;
  interceptor_ = std::make_unique<Interceptor>(*this);
  compiler.getDiagnostics().setClient(interceptor_.get(),
                                      /*ShouldOwnClient=*/false);
}

void RuleHooks::ShowToken(const clang::Token& read) const {
  CallAll(token, const_cast<clang::Token&>(read));  // It is the parser's own.
}

void RuleHooks::Refuse(clang::SourceLocation place,
                       const llvm::Twine& message) const {
  gpurtc::Refuse(compiler.getDiagnostics(), place, message);
}

void RuleHooks::Ignore(std::initializer_list<unsigned> diagnostics) const {
  for (const unsigned each : diagnostics) {
    compiler.getDiagnostics().setSeverity(each, clang::diag::Severity::Ignored,
                                          {});
  }
}

bool RuleHooks::IsInLibrary(clang::SourceLocation place) const {
  const clang::SourceManager& sources = compiler.getSourceManager();
  // A pasted token belongs to the macro that pasted it.
  while (place.isMacroID() &&
         sources.isWrittenInScratchSpace(sources.getSpellingLoc(place)))
    place = sources.getImmediateMacroCallerLoc(place);
  const clang::SourceLocation spelling = sources.getSpellingLoc(place);
  return sources.isLoadedSourceLocation(spelling) ||
         sources.isInSystemHeader(spelling);
}

const clang::FunctionDecl* DeviceFunctionAround(
    const clang::DeclContext* scope) {
  for (; scope != nullptr; scope = scope->getLexicalParent()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (function != nullptr && !function->hasAttr<clang::CUDAHostAttr>() &&
        (function->hasAttr<clang::CUDADeviceAttr>() ||
         function->hasAttr<clang::CUDAGlobalAttr>()))
      return function;
  }
  return nullptr;
}

void Refuse(clang::DiagnosticsEngine& diagnostics, clang::SourceLocation place,
            const llvm::Twine& message) {
  diagnostics.Report(
      place, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message.str();
}

}  // namespace gpurtc
