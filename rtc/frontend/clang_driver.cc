#include "rtc/frontend/clang_driver.h"

#include <memory>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "support/data_directory.h"
#include "support/error.h"

// Debian's Clang calls into Polly, which we leave out.
// NOLINTNEXTLINE(readability-identifier-naming,misc-use-internal-linkage)
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder&) {}};
}

namespace gpurtc {
namespace {

using Compile = llvm::function_ref<bool(clang::CompilerInstance&)>;

std::unique_ptr<clang::FrontendAction> MakeAction(
    clang::frontend::ActionKind kind) {
  switch (kind) {
    case clang::frontend::EmitAssembly:
      return std::make_unique<clang::EmitAssemblyAction>();
    case clang::frontend::EmitObj:
      return std::make_unique<clang::EmitObjAction>();
    case clang::frontend::ParseSyntaxOnly:
      return std::make_unique<clang::SyntaxOnlyAction>();
    case clang::frontend::PrintPreprocessedInput:
      return std::make_unique<clang::PrintPreprocessedAction>();
    case clang::frontend::RunPreprocessorOnly:
      return std::make_unique<clang::PreprocessOnlyAction>();
    default:
      return nullptr;
  }
}

// `arguments` are those of the step that follow -cc1.
bool RunCompileStep(llvm::ArrayRef<const char*> arguments,
                    clang::DiagnosticsEngine& driver_diagnostics,
                    llvm::raw_ostream& log, Compile compile) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  clang::CompilerInstance compiler;
  if (!clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(),
                                                 arguments, driver_diagnostics))
    return false;
  // The driver expects the process to end after one step.
  compiler.getFrontendOpts().DisableFree = false;
  compiler.getCodeGenOpts().DisableFree = false;
  compiler.createVirtualFileSystem();
  clang::TextDiagnosticPrinter printer(log, compiler.getDiagnosticOpts());
  compiler.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
  compiler.setVerboseOutputStream(log);
  return compile(compiler);
}

absl::Status RunProgram(const clang::driver::Compilation& compilation,
                        const clang::driver::Command& step) {
  const clang::driver::Command* failed = nullptr;
  const int status = compilation.ExecuteCommand(step, failed);
  if (status == 0) return absl::OkStatus();
  return llvm::sys::fs::can_execute(step.getExecutable())
             ? MakeError(ErrorKind::kCompilation, "%s failed.",
                         step.getExecutable())
             : MakeError(ErrorKind::kFileNotFound,
                         "Cannot run %s. Install g++, which brings it.",
                         step.getExecutable());
}

}  // namespace

std::filesystem::path DriverPath() {
  return InstallPrefix() / "libexec" / kDriverName;
}

std::filesystem::path ResourceFolder() {
  return InstallPrefix() / "lib/gpurtc";
}

bool RunStandardAction(clang::CompilerInstance& compiler) {
  if (const auto action = MakeAction(compiler.getFrontendOpts().ProgramAction))
    return compiler.ExecuteAction(*action);
  clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
  diagnostics.Report(diagnostics.getCustomDiagID(
      clang::DiagnosticsEngine::Error,
      "gpurtc writes only object files, assembly and preprocessed source"));
  return false;
}

absl::Status RunDriver(std::span<const std::string> arguments, std::string& log,
                       Compile compile) {
  // What -dumpversion and its kin print. No static destructor will flush it.
  const absl::Cleanup flush = [] { llvm::outs().flush(); };
  const std::string program = DriverPath();
  const std::string resources = ResourceFolder();
  std::vector<const char*> words = {program.c_str(), "--driver-mode=g++",
                                    "--no-default-config", "-resource-dir",
                                    resources.c_str()};
  for (const std::string& argument : arguments)
    words.push_back(argument.c_str());

  llvm::raw_string_ostream stream(log);
  stream.enable_colors(true);  // Only where the arguments ask for them.
  const auto options = clang::CreateAndPopulateDiagOpts(words);
  clang::TextDiagnosticPrinter printer(stream, *options);
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), *options,
                                       &printer, /*ShouldOwnClient=*/false);
  clang::ProcessWarningOptions(diagnostics, *options,
                               *llvm::vfs::getRealFileSystem(),
                               /*ReportDiags=*/false);
  clang::driver::Driver driver(program, llvm::sys::getDefaultTargetTriple(),
                               diagnostics);
  const std::unique_ptr<clang::driver::Compilation> compilation(
      driver.BuildCompilation(words));
  if (compilation == nullptr || diagnostics.hasErrorOccurred())
    return MakeError(ErrorKind::kCompilation, "");
  for (const clang::driver::Command& step : compilation->getJobs()) {
    const llvm::ArrayRef<const char*> rest = step.getArguments();
    if (rest.empty() || llvm::StringRef(rest[0]) != "-cc1") {
      RETURN_IF_ERROR(RunProgram(*compilation, step));
    } else if (!RunCompileStep(rest.drop_front(), diagnostics, stream,
                               compile)) {
      return MakeError(ErrorKind::kCompilation, "");
    }
  }
  return absl::OkStatus();
}

}  // namespace gpurtc
