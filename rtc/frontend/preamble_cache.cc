// An entry's fields are the PCH and then its disk reads. With no fields it says
// that the options were met once, and an empty PCH says that they allow none.
//
// A PCH drops the errors that Clang defers until a function is emitted. So a
// function of the preamble, unless it is a template that the preamble does not
// instantiate, must be valid on each side that it is declared for.
#include "rtc/frontend/preamble_cache.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "rtc/frontend/dialect_action.h"
#include "rtc/frontend/file_systems.h"
#include "rtc/frontend/precompiling.h"
#include "support/cache/disk_cache.h"
#include "support/cache/disk_reads.h"
#include "support/log.h"

namespace gpurtc {
namespace {

using clang::CompilerInvocation;

constexpr char kPchPath[] = "/gpurtc/preamble.pch";

// These differ from file to file, and the preamble does not read them.
bool IsUnitMacro(const std::pair<std::string, bool>& macro) {
  return macro.first.starts_with("__GPURTC_UNIT");
}

// Each command writes its own, in a new folder.
bool IsHeaderMap(llvm::StringRef path) { return path.ends_with(".hmap"); }

// Whether nothing comes before the preamble, or has to watch it being read, as
// full debug information does.
bool MayPrecompile(const CompilerInvocation& pass) {
  const clang::PreprocessorOptions& options = pass.getPreprocessorOpts();
  return !options.Includes.empty() &&
         options.Includes[0].ends_with("/single_source/program.h") &&
         options.MacroIncludes.empty() && options.ImplicitPCHInclude.empty() &&
         !pass.getDependencyOutputOpts().ShowHeaderIncludes &&
         pass.getCodeGenOpts().getDebugInfo() <=
             llvm::codegenoptions::DebugLineTablesOnly &&
         !pass.getLangOpts().Modules;
}

// The pass, less all that concerns its file.
std::shared_ptr<CompilerInvocation> ForPreamble(
    const CompilerInvocation& pass) {
  auto invocation = std::make_shared<CompilerInvocation>(pass);
  clang::FrontendOptions& front = invocation->getFrontendOpts();
  front.Inputs = {{"", front.Inputs[0].getKind()}};
  front.OutputFile.clear();
  front.ProgramAction = clang::frontend::GeneratePCH;
  clang::PreprocessorOptions& preprocessor = invocation->getPreprocessorOpts();
  preprocessor.Includes = {
      llvm::sys::path::parent_path(preprocessor.Includes[0]).str() +
      "/preamble.h"};
  std::erase_if(preprocessor.Macros, IsUnitMacro);
  invocation->getDependencyOutputOpts() = {};
  invocation->getHeaderSearchOpts().Verbose = false;
  clang::LangOptions& language = invocation->getLangOpts();
  language.CompilingPCH = language.PCHInstantiateTemplates = true;
  clang::CodeGenOptions& code = invocation->getCodeGenOpts();
  for (std::string* text :
       {&language.CUID, &code.MainFileName, &code.DebugCompilationDir,
        &code.CoverageCompilationDir, &code.CoverageDataFile,
        &code.CoverageNotesFile, &code.CudaGpuBinaryFileName,
        &code.ObjectFilenameForDebug, &code.SplitDwarfFile,
        &code.SplitDwarfOutput, &code.StackUsageOutput, &code.DwarfDebugFlags,
        &code.RecordCommandLine})
    text->clear();
  return invocation;
}

CacheFields KeyOf(const CompileJob& job, CompilerInvocation invocation) {
  CacheFields key = {"preamble", job.dialect.definition, job.target.Name()};
  for (auto& entry : invocation.getHeaderSearchOpts().UserEntries) {
    if (!IsHeaderMap(entry.Path)) continue;
    const auto map = llvm::MemoryBuffer::getFile(entry.Path);
    key.push_back(map ? (*map)->getBuffer().str() : "");
    entry.Path = "header map";
  }
  llvm::append_range(key, invocation.getCC1CommandLine());
  return key;
}

class PreambleAction : public clang::ASTFrontendAction {
 public:
  // Empty if it failed.
  std::string Result() const {
    if (!buffer_->IsComplete || !is_reusable_) return "";
    return {buffer_->Data.begin(), buffer_->Data.end()};
  }

 protected:
  clang::TranslationUnitKind getTranslationUnitKind() override {
    return clang::TU_Prefix;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<DeferredCheckTrimmer>(compiler));
    consumers.push_back(MakePchWriter(compiler, buffer_));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

 private:
  // A relative path means another file in another working folder.
  void EndSourceFileAction() override {
    const clang::SourceManager& sources =
        getCompilerInstance().getSourceManager();
    is_reusable_ = std::all_of(
        sources.fileinfo_begin(), sources.fileinfo_end(), [](const auto& file) {
          return llvm::sys::path::is_absolute(file.first.getName());
        });
  }

  std::shared_ptr<clang::PCHBuffer> buffer_ =
      std::make_shared<clang::PCHBuffer>();
  bool is_reusable_ = false;
};

// There is no PCH if the text gives even a warning, which it must do each time.
CacheFields MakeEntry(const CompileJob& job,
                      std::shared_ptr<CompilerInvocation> invocation,
                      Files files) {
  clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs[0];
  input = {llvm::MemoryBufferRef("", "<preamble>"), input.getKind()};
  std::set<std::string> temporary;
  for (const auto& entry : invocation->getHeaderSearchOpts().UserEntries) {
    if (IsHeaderMap(entry.Path))
      temporary.insert(
          {entry.Path, llvm::sys::path::parent_path(entry.Path).str()});
  }
  DiskReads reads;
  clang::CompilerInstance compiler(std::move(invocation));
  compiler.setVirtualFileSystem(
      Watched(std::move(files), [&](const std::string& path) {
        if (!temporary.contains(path)) reads.Note(path);
        return std::error_code();
      }));
  clang::DiagnosticConsumer counter;
  compiler.createDiagnostics(&counter, /*ShouldOwnClient=*/false);
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  DialectAction<PreambleAction> action(job);
  const bool is_clean = compiler.ExecuteAction(action) &&
                        counter.getNumWarnings() == 0 && reads.repeatable();
  CacheFields entry = {is_clean ? action.Result() : ""};
  llvm::append_range(entry, reads.fields());
  return entry;
}

// Empty if there is none.
std::string FindOrMakePch(const CompileJob& job,
                          clang::CompilerInstance& compiler) {
  const DiskCache cache;
  if (!cache.enabled() || !MayPrecompile(compiler.getInvocation())) return "";
  const auto invocation = ForPreamble(compiler.getInvocation());
  const CacheFields key = KeyOf(job, *invocation);
  std::optional<CacheFields> entry = cache.Find(key);
  if (!entry) {
    cache.Store(key, {});
    return "";
  }
  if (entry->empty() || !DiskReads::StillHold(std::span(*entry).subspan(1))) {
    entry = MakeEntry(job, invocation, compiler.getVirtualFileSystemPtr());
    cache.Store(key, *entry);
  }
  return std::move(entry->front());
}

}  // namespace

void UseCachedPreamble(const CompileJob& job,
                       clang::CompilerInstance& compiler) {
  const std::string pch = FindOrMakePch(job, compiler);
  if (pch.empty()) return;
  Log(LogLevel::kInfo, "Using a precompiled preamble for %s.", job.source.name);
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFile(kPchPath, 0, llvm::MemoryBuffer::getMemBufferCopy(pch));
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      compiler.getVirtualFileSystemPtr());
  files->pushOverlay(std::move(memory));
  compiler.setVirtualFileSystem(std::move(files));

  clang::PreprocessorOptions& options = compiler.getPreprocessorOpts();
  options.ImplicitPCHInclude = kPchPath;
  options.DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::PCH;
  // The PCH has the others, as the preamble left them.
  std::erase_if(options.Macros, std::not_fn(IsUnitMacro));
  // In a rule for make, the source must still come before the PCH's headers.
  compiler.getDependencyOutputOpts().ExtraDeps.emplace_back(
      llvm::sys::path::remove_leading_dotslash(
          compiler.getFrontendOpts().Inputs[0].getFile()),
      clang::EDK_DepFileEntry);
}

}  // namespace gpurtc
