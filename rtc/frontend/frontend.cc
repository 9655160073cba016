#include "rtc/frontend/frontend.h"

#include <utility>

#include "clang/Basic/DiagnosticOptions.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/Module.h"
#include "rtc/frontend/clang_arguments.h"
#include "rtc/frontend/diagnostics.h"
#include "rtc/frontend/language_rules.h"
#include "rtc/frontend/leniency.h"
#include "rtc/frontend/symbols.h"
#include "rtc/frontend/virtual_files.h"
#include "support/error.h"

namespace gpurtc {
namespace {

class RuleConsumer : public clang::ASTConsumer {
 public:
  explicit RuleConsumer(const CompileJob& job) : job_(job) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    CheckLanguageRules(job_, context);
  }

 private:
  const CompileJob& job_;
};

// Generates IR without Clang's own pass pipeline.
class TranslateAction : public clang::ASTFrontendAction {
 public:
  TranslateAction(const CompileJob& job, const VirtualFiles& files,
                  llvm::LLVMContext& context)
      : job_(job), files_(files), context_(context) {}

  absl::StatusOr<TranslationUnit> TakeResult() { return std::move(result_); }

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef) override {
    for (const auto& [spelling, path] : files_.aliases)
      compiler.getPreprocessor().getHeaderSearchInfo().AddIncludeAlias(spelling,
                                                                       path);
    std::unique_ptr<clang::CodeGenerator> generator =
        clang::CreateLLVMCodeGen(compiler, "program", context_);
    generator_ = generator.get();
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<RuleConsumer>(job_));
    consumers.push_back(std::move(generator));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    RelaxClang(job_.dialect.language, getCompilerInstance());
    ASTFrontendAction::ExecuteAction();
  }

  void EndSourceFileAction() override {
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      result_ = Finish();
  }

  absl::StatusOr<TranslationUnit> Finish() {
    ASSIGN_OR_RETURN(Symbols symbols, ExportSymbols(job_, *generator_));
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    const bool used_warp_size = llvm::any_of(
        job_.dialect.warp_size_macros, [&](const std::string& name) {
          const clang::MacroInfo* macro =
              preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
          return macro != nullptr && macro->isUsed();
        });
    return TranslationUnit{generator_->ReleaseModule(), std::move(symbols),
                           used_warp_size};
  }

  const CompileJob& job_;
  const VirtualFiles& files_;
  llvm::LLVMContext& context_;
  clang::CodeGenerator* generator_ = nullptr;
  absl::StatusOr<TranslationUnit> result_ =
      MakeError(ErrorKind::kCompilation, "");
};

std::vector<std::string> ArgumentsFor(const CompileJob& job,
                                      const VirtualFiles& files) {
  std::vector<std::string> arguments =
      CommonClangArguments(absl::StrFormat("%02d", job.settings.standard));
  arguments.emplace_back(job.settings.contract
                             ? "-ffp-contract=fast-honor-pragmas"
                             : "-ffp-contract=off");
  if (job.settings.line_info)
    arguments.insert(arguments.end(), {"-debug-info-kind=line-directives-only",
                                       "-fdebug-compilation-dir=."});
  // Looking for similar names would load the whole prelude.
  arguments.emplace_back("-fno-spell-checking");
  llvm::append_range(arguments, WarningArguments(job));
  llvm::append_range(arguments, files.arguments);
  return arguments;
}

}  // namespace

absl::StatusOr<TranslationUnit> RunFrontEnd(const CompileJob& job,
                                            llvm::LLVMContext& context,
                                            std::string& log) {
  RegisterAttributes();
  ASSIGN_OR_RETURN(const VirtualFiles files, LayOutFiles(job));
  const std::vector<std::string> arguments = ArgumentsFor(job, files);
  const auto pointers = llvm::to_vector(llvm::map_range(
      arguments, [](const std::string& each) { return each.c_str(); }));

  llvm::raw_string_ostream log_stream(log);
  clang::CompilerInstance compiler;
  compiler.setVirtualFileSystem(files.file_system);
  const std::unique_ptr<clang::DiagnosticConsumer> writer =
      MakeLogWriter(job, compiler.getDiagnosticOpts(), log_stream);
  compiler.createDiagnostics(writer.get(), /*ShouldOwnClient=*/false);
  if (!clang::CompilerInvocation::CreateFromArgs(
          compiler.getInvocation(), pointers, compiler.getDiagnostics())) {
    return MakeError(ErrorKind::kInvalidOption, "");
  }
  compiler.createDiagnostics(
      writer.get(),
      /*ShouldOwnClient=*/false);  // Now with the warning options.
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());

  TranslateAction action(job, files, context);
  compiler.ExecuteAction(action);
  return action.TakeResult();
}

}  // namespace gpurtc
