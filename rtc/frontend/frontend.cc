#include "rtc/frontend/frontend.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/Stack.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "rtc/build_record.h"
#include "rtc/frontend/clang_arguments.h"
#include "rtc/frontend/clang_driver.h"
#include "rtc/frontend/diagnostics.h"
#include "rtc/frontend/dialect_action.h"
#include "rtc/frontend/preamble_cache.h"
#include "rtc/frontend/precompiling.h"
#include "rtc/frontend/predefined_macros.h"
#include "rtc/frontend/rules/attributes.h"
#include "rtc/frontend/rules/target_features.h"
#include "rtc/frontend/symbols.h"
#include "rtc/frontend/virtual_files.h"
#include "rtc/frontend/warnings.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// What the two actions below share.
class JobAction : public clang::ASTFrontendAction {
 protected:
  // `files` is null for a source on disk.
  JobAction(const CompileJob& job, const VirtualFiles* files)
      : job_(job), files_(files) {}

  const CompileJob& job() const { return job_; }

 private:
  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    if (files_ != nullptr) {
      for (const auto& [spelling, path] : files_->aliases)
        compiler.getPreprocessor().getHeaderSearchInfo().AddIncludeAlias(
            spelling, path);
    }
    return ASTFrontendAction::BeginSourceFileAction(compiler);
  }

  const CompileJob& job_;
  const VirtualFiles* files_;
};

// Generates IR without Clang's own pass pipeline.
class TranslateAction : public JobAction {
 public:
  TranslateAction(const CompileJob& job, const VirtualFiles* files,
                  llvm::LLVMContext& context)
      : JobAction(job, files), context_(context) {}

  absl::StatusOr<TranslationUnit> TakeResult() { return std::move(result_); }

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef) override {
    std::unique_ptr<clang::CodeGenerator> generator =
        clang::CreateLLVMCodeGen(compiler, "program", context_);
    generator_ = generator.get();
    return generator;
  }

  void ExecuteAction() override {
    JobAction::ExecuteAction();
    if (llvm::Module* module = generator_->GetModule()) {
      RefuseMissingBuiltins(job().target, *module,
                            getCompilerInstance().getDiagnostics());
    }
  }

 private:
  void EndSourceFileAction() override {
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      result_ = Finish();
  }

  absl::StatusOr<TranslationUnit> Finish() {
    ASSIGN_OR_RETURN(
        Symbols symbols,
        job().pass == Pass::kRunTime
            ? ExportSymbols(job(), *generator_)
            : ExportRegisteredSymbols(job(), *generator_->GetModule()));
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    const bool used_warp_size = llvm::any_of(
        job().dialect.warp_size_macros, [&](const std::string& name) {
          const clang::MacroInfo* macro =
              preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
          return macro != nullptr && macro->isUsed();
        });
    return TranslationUnit{generator_->ReleaseModule(), std::move(symbols),
                           used_warp_size};
  }

  llvm::LLVMContext& context_;
  clang::CodeGenerator* generator_ = nullptr;
  absl::StatusOr<TranslationUnit> result_ =
      MakeError(ErrorKind::kCompilation, "");
};

// Writes a PCH, chained to the prelude, into memory.
class PrecompileAction : public JobAction {
 public:
  PrecompileAction(const CompileJob& job, const VirtualFiles& files)
      : JobAction(job, &files) {}

  const clang::PCHBuffer& buffer() const { return *buffer_; }

 protected:
  clang::TranslationUnitKind getTranslationUnitKind() override {
    return clang::TU_Prefix;
  }

  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.getLangOpts().CompilingPCH = true;
    compiler.getLangOpts().PCHInstantiateTemplates =
        job().settings.pch.instantiate_templates;
    compiler.getFrontendOpts().ModulesEmbedAllFiles = true;
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef) override {
    return MakePchWriter(compiler, buffer_);
  }

 private:
  std::shared_ptr<clang::PCHBuffer> buffer_ =
      std::make_shared<clang::PCHBuffer>();
};

std::vector<std::string> CodeArguments(const Settings& settings) {
  std::vector<std::string> arguments = {settings.contract
                                            ? "-ffp-contract=fast-honor-pragmas"
                                            : "-ffp-contract=off"};
  if (settings.HasLines()) {
    arguments.push_back(absl::StrCat(
        "-debug-info-kind=", settings.debug_info  ? "standalone"
                             : settings.line_info ? "line-directives-only"
                                                  : "line-tables-only"));
  }
  return arguments;
}

// At run time: all but those that name files.
std::vector<std::string> ArgumentsFor(const Settings& settings) {
  std::vector<std::string> arguments =
      RunTimeArguments(absl::StrFormat("%02d", settings.standard));
  llvm::append_range(arguments, CodeArguments(settings));
  if (settings.HasLines()) arguments.emplace_back("-fdebug-compilation-dir=.");
  // Looking for similar names would load the whole prelude.
  arguments.emplace_back("-fno-spell-checking");
  for (const std::string& flag : settings.clang_flags) {
    // Clang's driver takes these with "=", and its front end without.
    const auto [name, value] = llvm::StringRef(flag).split('=');
    if (name == "-ferror-limit" || name == "-fbracket-depth") {
      arguments.insert(arguments.end(), {name.str(), value.str()});
    } else {
      arguments.push_back(flag);
    }
  }
  return arguments;
}

BuildRecord RecordOf(const CompileJob& job) {
  const Settings& settings = job.settings;
  BuildRecord record = {.main_file = job.source.name,
                        .options = settings.arguments};
  std::vector<std::string>& arguments = record.preprocessor_arguments;
  for (const MacroChange& macro : settings.macros)
    arguments.push_back((macro.undefines ? "-U" : "-D") + macro.text);
  for (const std::string& macro : PredefinedMacros(job))
    arguments.push_back("-D" + macro);
  const llvm::StringRef folder = llvm::sys::path::parent_path(job.source.name);
  if (!folder.empty()) arguments.push_back("-iquote" + folder.str());
  arguments.emplace_back("-iquote.");
  for (const std::string& path : settings.include_paths) {
    if (!path.empty()) arguments.push_back("-I" + path);
  }
  for (const std::string& name : settings.pre_includes)
    arguments.insert(arguments.end(), {"-include", name});
  for (const Header& header : job.source.headers)
    record.files[header.name] = header.text;
  record.files[job.source.name] = job.source.text;
  return record;
}

// As Clang's driver does, which a run-time compilation goes without.
void WarnOfUnusedOptions(const Settings& settings,
                         clang::DiagnosticsEngine& engine) {
  for (const std::string& option : settings.unused_linker_inputs) {
    engine.Report(clang::diag::warn_drv_input_file_unused)
        << option << "linker" << /*with no reason=*/1 << "";
  }
  for (const std::string& option : settings.unused_arguments)
    engine.Report(clang::diag::warn_drv_unused_argument) << option;
}

// Fails only if Clang does not start.
absl::Status RunInMemory(const CompileJob& job, const VirtualFiles& files,
                         clang::FrontendAction& action, std::string& log) {
  std::vector<std::string> arguments = ArgumentsFor(job.settings);
  llvm::append_range(arguments, files.arguments);
  if (job.settings.keeps_lines) {
    arguments.insert(arguments.end(),
                     {"-dwarf-debug-flags", WriteBuildRecord(RecordOf(job))});
  }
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
  ChooseWarnings(job, compiler.getDiagnostics(), *files.file_system);
  WarnOfUnusedOptions(job.settings, compiler.getDiagnostics());
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  compiler.ExecuteAction(action);
  return absl::OkStatus();
}

// All of them, for a command's pass.
std::vector<std::string> DriverArguments(const CompileJob& job) {
  // Clang's mode says nothing about the dialect.
  std::vector<std::string> arguments = {
      "-U__CUDA__", "-U__CUDA_ARCH__", "-U__CUDA_ARCH_LIST__", "-U__NVPTX__",
      "-U__PTX__",  "-U__HIP__",       "-U__HIPCC__"};
  for (const std::string& macro : PredefinedMacros(job))
    arguments.push_back("-D" + macro);
  llvm::append_range(arguments, job.driver_arguments);
  if (job.pass == Pass::kHost) return arguments;
  arguments.insert(arguments.end(),
                   {"--cuda-device-only",
                    absl::StrCat("--cuda-gpu-arch=", kClangArchitecture)});
  for (const auto& flags :
       {DeviceCodeArguments(), CodeArguments(job.settings)}) {
    for (const std::string& flag : flags)
      arguments.insert(arguments.end(), {"-Xclang", flag});
  }
  return arguments;
}

absl::StatusOr<TranslationUnit> TranslateFile(const CompileJob& job,
                                              ImpliedTemplates& implied,
                                              llvm::LLVMContext& context,
                                              std::string& log) {
  std::vector<std::string> arguments = DriverArguments(job);
  arguments.emplace_back("-fsyntax-only");  // One step, whose action is ours.
  absl::StatusOr<TranslationUnit> unit = MakeError(ErrorKind::kCompilation, "");
  const absl::Status status =
      RunDriver(arguments, log, [&](clang::CompilerInstance& compiler) {
        UseCachedPreamble(job, compiler);
        DialectAction<TranslateAction> action(job, job, nullptr, context);
        action.Use(implied);
        const bool succeeded = compiler.ExecuteAction(action);
        unit = action.TakeResult();
        return succeeded;
      });
  constexpr char kSummary[] = " when compiling for ";
  absl::StrReplaceAll({{absl::StrCat(kSummary, kClangArchitecture),
                        absl::StrCat(kSummary, job.target.Name())}},
                      &log);
  RETURN_IF_ERROR(status);
  return unit;
}

absl::StatusOr<TranslationUnit> TranslateInMemory(const CompileJob& job,
                                                  ImpliedTemplates& implied,
                                                  llvm::LLVMContext& context,
                                                  std::string& log) {
  ASSIGN_OR_RETURN(const VirtualFiles files, LayOutProgram(job));
  DialectAction<TranslateAction> action(job, job, &files, context);
  action.Use(implied);
  RETURN_IF_ERROR(RunInMemory(job, files, action, log));
  return action.TakeResult();
}

template <typename Action>
bool RunInDialect(const CompileJob& job, ImpliedTemplates& implied,
                  clang::CompilerInstance& compiler) {
  UseCachedPreamble(job, compiler);
  DialectAction<Action> action(job);
  action.Use(implied);
  return compiler.ExecuteAction(action);
}

bool RunStep(const CompileJob& job, ImpliedTemplates& implied,
             clang::CompilerInstance& compiler) {
  switch (compiler.getFrontendOpts().ProgramAction) {
    case clang::frontend::EmitObj:
      return RunInDialect<clang::EmitObjAction>(job, implied, compiler);
    case clang::frontend::EmitAssembly:
      return RunInDialect<clang::EmitAssemblyAction>(job, implied, compiler);
    case clang::frontend::ParseSyntaxOnly:
      return RunInDialect<clang::SyntaxOnlyAction>(job, implied, compiler);
    default:
      if (!job.dialect.language.follows_edg)
        AnswerHasBuiltinWithoutParser(job.target, compiler);
      return RunStandardAction(compiler);
  }
}

}  // namespace

void PrepareFrontEnd() {
  RegisterAttributes();
  // Clang moves to a new, small and unguarded stack once it is 8 MB from this
  // point. From a point on another stack, it never is.
  clang::noteBottomOfStack(/*ForceSet=*/true);
}

absl::StatusOr<TranslationUnit> RunFrontEnd(const CompileJob& job,
                                            llvm::LLVMContext& context,
                                            std::string& log) {
  ImpliedTemplates implied;
  return implied.Repeat(log, [&] {
    return job.pass == Pass::kRunTime
               ? TranslateInMemory(job, implied, context, log)
               : TranslateFile(job, implied, context, log);
  });
}

absl::Status RunPass(const CompileJob& job, std::string& log) {
  ImpliedTemplates implied;
  return implied.Repeat(log, [&] {
    return RunDriver(DriverArguments(job), log,
                     [&](clang::CompilerInstance& compiler) {
                       return RunStep(job, implied, compiler);
                     });
  });
}

absl::Status RunOnFile(const CompileJob& job, clang::FrontendAction& action,
                       std::string& log) {
  std::vector<std::string> arguments = DriverArguments(job);
  arguments.emplace_back("-fsyntax-only");
  return RunDriver(arguments, log, [&](clang::CompilerInstance& compiler) {
    return compiler.ExecuteAction(action);
  });
}

absl::StatusOr<Precompiled> Precompile(const CompileJob& job, size_t size,
                                       std::string& log) {
  Precompiled result;
  ASSIGN_OR_RETURN(const VirtualFiles files,
                   LayOutPrefix(job, size, result.sought_names));
  DialectAction<PrecompileAction> action(job, job, files);
  RETURN_IF_ERROR(RunInMemory(job, files, action, log));
  const clang::PCHBuffer& buffer = action.buffer();
  if (!buffer.IsComplete) return MakeError(ErrorKind::kCompilation, "");
  result.ast.assign(buffer.Data.begin(), buffer.Data.end());
  result.loaded_size = result.ast.size() + files.prelude_size;
  return result;
}

std::string FrontEndConfiguration(const CompileJob& job) {
  const Settings& settings = job.settings;
  std::string text = job.dialect.definition + DescribeLayout(job);
  const std::vector<std::string> arguments = ArgumentsFor(settings);
  for (const std::string& each :
       llvm::concat<const std::string>(arguments, settings.warning_flags))
    text += each + '\0';
  for (const auto& [number, severity] : settings.severities)
    absl::StrAppend(&text, number, "=", static_cast<int>(severity), " ");
  absl::StrAppend(&text, settings.pch.instantiate_templates);
  return text;
}

}  // namespace gpurtc
