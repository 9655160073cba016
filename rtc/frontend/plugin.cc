// Gives the Clang that nvcc and its kin run the liberties that the run-time
// compiler takes with assembly, jumps, #pragma unroll and __shared__.
//
// Its arguments are "edg", and LETTER=LETTER for each constraint to respell.
#include <memory>
#include <string>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "rtc/frontend/attributes.h"
#include "rtc/frontend/jumps.h"
#include "rtc/frontend/pointer_casts.h"
#include "rtc/frontend/token_rewriting.h"

namespace gpurtc {
namespace {

// Sees each definition before code is generated for it. Until then a device
// variable may have any constructor, since it may turn out to be __shared__.
class EdgConsumer : public clang::ASTConsumer {
 public:
  explicit EdgConsumer(clang::CompilerInstance& compiler)
      : compiler_(compiler) {
    compiler.getLangOpts().GPUAllowDeviceInit = true;
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) Visit(*declaration);
    return true;
  }

 private:
  void Visit(clang::Decl& declaration) {
    if (declaration.isInvalidDecl() || declaration.isTemplated()) return;
    if (auto* befriended = llvm::dyn_cast<clang::FriendDecl>(&declaration);
        befriended != nullptr && befriended->getFriendDecl() != nullptr)
      Visit(*befriended->getFriendDecl());
    if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
      Settle(*variable);
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody() &&
        function->getBody() != nullptr) {
      CheckJumps(*function->getBody(), compiler_.getDiagnostics());
      if (compiler_.getLangOpts().CUDAIsDevice) TrustPointerCasts(*function);
    }
    if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
      for (clang::Decl* member : scope->noload_decls()) Visit(*member);
    }
  }

  void Settle(clang::VarDecl& variable) {
    SettleSharedVariable(variable);
    if (variable.hasAttr<clang::CUDASharedAttr>() ||
        !(variable.hasAttr<clang::CUDADeviceAttr>() ||
          variable.hasAttr<clang::CUDAConstantAttr>()))
      return;
    compiler_.getLangOpts().GPUAllowDeviceInit = false;
    compiler_.getSema().CUDA().checkAllowedInitializer(&variable);
    compiler_.getLangOpts().GPUAllowDeviceInit = true;
  }

  clang::CompilerInstance& compiler_;
};

class Plugin : public clang::PluginASTAction {
 public:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&,
                 const std::vector<std::string>& arguments) override {
    for (const llvm::StringRef argument : arguments) {
      const auto [vendors, clangs] = argument.split('=');
      if (!clangs.empty()) constraints_[vendors.str()] = clangs;
      follows_edg_ |= argument == "edg";
    }
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef) override {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    preprocessor.setTokenWatcher(
        [&compiler,
         rewrite = RewriteTokens(constraints_, follows_edg_, preprocessor)](
            const clang::Token& token) {
          // The host's own assembly must stay as it is.
          if (compiler.getLangOpts().CUDAIsDevice || token.isAnnotation())
            rewrite(const_cast<clang::Token&>(token));
        });
    if (!follows_edg_) return std::make_unique<clang::ASTConsumer>();
    RegisterAttributes();
    AllowJumps(compiler.getDiagnostics());
    return std::make_unique<EdgConsumer>(compiler);
  }

 private:
  AssemblySpelling::Table constraints_;
  bool follows_edg_ = false;
};

const clang::FrontendPluginRegistry::Add<Plugin> kEntry("gpurtc", "");

}  // namespace
}  // namespace gpurtc
