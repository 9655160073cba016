// The points in a run of Clang at which a language rule can act.
#ifndef GPURTC_RTC_FRONTEND_RULES_HOOKS_H_
#define GPURTC_RTC_FRONTEND_RULES_HOOKS_H_

#include <functional>
#include <initializer_list>
#include <memory>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "rtc/compile_job.h"

namespace gpurtc {

template <typename Signature>
using Hooks = std::vector<std::function<Signature>>;

// Rules add their functions before parsing starts. It must outlive the parse.
class RuleHooks {
 public:
  RuleHooks(const CompileJob& job, clang::CompilerInstance& compiler)
      : job(job), compiler(compiler) {}

  // Calls the hooks for the AST. It must come before code generation.
  std::unique_ptr<clang::ASTConsumer> MakeConsumer();
  // Puts `withdraw_diagnostic` between Clang and its log.
  void InterceptDiagnostics();
  void ShowToken(const clang::Token& read) const;

  void Refuse(clang::SourceLocation place, const llvm::Twine& message) const;
  // Clang must be able to carry on as if it had not found these.
  void Ignore(std::initializer_list<unsigned> diagnostics) const;

  // Whether the text comes from a precompiled or system header, even by way of
  // a macro. Rules leave such code alone.
  bool IsInLibrary(clang::SourceLocation place) const;

  const CompileJob& job;
  clang::CompilerInstance& compiler;

  // Each token that the parser is about to read.
  Hooks<void(clang::Token&)> token;
  // Returns true to take a diagnostic back, and then gets its notes as well.
  Hooks<bool(clang::DiagnosticsEngine::Level, const clang::Diagnostic&)>
      withdraw_diagnostic;

  // These see a template only once it is instantiated.
  Hooks<void(clang::VarDecl&)> variable;  // Also those of libraries.
  Hooks<void(const clang::FunctionDecl&)> function_definition;
  Hooks<void(const clang::CXXRecordDecl&)> local_class;
  // Each statement and expression of a function, with that function. One that
  // is for both sides counts as the device's.
  Hooks<void(const clang::Stmt&, const clang::FunctionDecl&)> device_statement;
  Hooks<void(const clang::Stmt&, const clang::FunctionDecl&)> host_statement;

  // Each declaration as it was written, once the whole source is parsed.
  Hooks<void(const clang::Decl&)> declaration;

 private:
  std::unique_ptr<clang::DiagnosticConsumer> interceptor_;
};

// Whether the source, and not Clang, gave any redeclaration such an attribute.
template <typename... Attributes>
bool IsWrittenWith(const clang::Decl& declaration) {
  return llvm::any_of(declaration.redecls(), [](const clang::Decl* each) {
    return llvm::any_of(each->attrs(), [](const clang::Attr* attribute) {
      return llvm::isa<Attributes...>(attribute) &&
             attribute->getLocation().isValid();
    });
  });
}

// The kernel or __device__ function that `scope` is or lies in, or null. One
// that is __host__ as well does not count.
const clang::FunctionDecl* DeviceFunctionAround(
    const clang::DeclContext* scope);

// For code that has no RuleHooks at hand.
void Refuse(clang::DiagnosticsEngine& diagnostics, clang::SourceLocation place,
            const llvm::Twine& message);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_RULES_HOOKS_H_
