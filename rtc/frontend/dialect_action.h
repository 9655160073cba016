// Makes one of Clang's actions parse in a job's dialect.
#ifndef GPURTC_RTC_FRONTEND_DIALECT_ACTION_H_
#define GPURTC_RTC_FRONTEND_DIALECT_ACTION_H_

#include <memory>
#include <utility>
#include <vector>

#include "clang/Frontend/MultiplexConsumer.h"
#include "rtc/frontend/amd_target.h"
#include "rtc/frontend/implied_templates.h"
#include "rtc/frontend/limits.h"
#include "rtc/frontend/option_macros.h"
#include "rtc/frontend/rules/rules.h"
#include "rtc/frontend/warnings.h"

namespace gpurtc {

// `job` must outlive it. Only a run-time compilation has limits, since only
// there could a source harm the program that compiles it.
template <typename Action>
class DialectAction : public Action {
 public:
  template <typename... Arguments>
  explicit DialectAction(const CompileJob& job, Arguments&&... arguments)
      : Action(std::forward<Arguments>(arguments)...), job_(job) {}

  // `implied` must outlive it too.
  void Use(ImpliedTemplates& implied) { implied_ = &implied; }

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    if (implied_ != nullptr) implied_->ReplaceFiles(compiler);
    if (job_.pass != Pass::kHost) AdaptTarget(job_.dialect, compiler);
    return Action::BeginInvocation(compiler);
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef file) override {
    AddVendorPragmas(job_, compiler.getPreprocessor());
    AddOptionMacroPragmas(compiler.getPreprocessor());
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    hooks_ = std::make_unique<RuleHooks>(job_, compiler);
    consumers.push_back(hooks_->MakeConsumer());
    if (job_.pass == Pass::kRunTime) {
      consumers.push_back(
          LimitInstantiation(job_.budget, compiler.getPreprocessor()));
    }
    consumers.push_back(Action::CreateASTConsumer(compiler, file));
    if (consumers.back() == nullptr) return nullptr;
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = this->getCompilerInstance();
    compiler.createSema(this->getTranslationUnitKind(), nullptr);
    if (implied_ != nullptr) implied_->WatchErrors(*hooks_);
    InstallRules(*hooks_);
    const auto show = [this](const clang::Token& token) {
      hooks_->ShowToken(token);
    };
    if (job_.pass == Pass::kRunTime) {
      LimitTokens(job_.budget, compiler.getPreprocessor(), show);
    } else {
      compiler.getPreprocessor().setTokenWatcher(show);
    }
    Action::ExecuteAction();
  }

  const CompileJob& job_;
  ImpliedTemplates* implied_ = nullptr;
  std::unique_ptr<RuleHooks> hooks_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_DIALECT_ACTION_H_
