// Precompiles a prelude at build time.
//
// Usage: prelude_builder FOLDER HEADER STANDARD all|standard OUTPUT
// The fourth argument says which of Clang's predefined macros programs may see.
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "rtc/frontend/clang_arguments.h"
#include "rtc/frontend/precompiling.h"

namespace gpurtc {
namespace {

// Where the headers seem to be, so that logs name no folder of the build.
constexpr llvm::StringLiteral kMount = "/gpurtc/precompiled/";

bool DefinesClangMacro(llvm::StringRef line) {
  constexpr llvm::StringLiteral kKept[] = {"__cplusplus", "__cpp_",
                                           "__STDC",      "__LP64__",
                                           "__ATOMIC_",   "__MEMORY_SCOPE_"};
  return line.consume_front("#define ") &&
         llvm::none_of(kKept, [&](llvm::StringRef prefix) {
           return line.starts_with(prefix);
         });
}

class PreludeAction : public clang::GeneratePCHAction {
 public:
  explicit PreludeAction(bool hides_clang) : hides_clang_(hides_clang) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef file) override {
    if (hides_clang_) {
      std::string kept;
      for (const llvm::StringRef line :
           llvm::split(compiler.getPreprocessor().getPredefines(), '\n')) {
        if (!DefinesClangMacro(line)) kept += line.str() + "\n";
      }
      compiler.getPreprocessor().setPredefines(kept);
    }
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<DeferredCheckTrimmer>(compiler));
    consumers.push_back(GeneratePCHAction::CreateASTConsumer(compiler, file));
    if (consumers.back() == nullptr) return nullptr;
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  bool hides_clang_;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Mount(
    const std::string& folder) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder)) {
    if (auto text = llvm::MemoryBuffer::getFile(entry.path().string())) {
      files->addFile(kMount + entry.path().lexically_relative(folder).string(),
                     0, std::move(*text));
    }
  }
  return files;
}

bool Precompile(const std::string& folder, const std::string& header,
                const std::string& standard, bool hides_clang,
                const std::string& output) {
  std::vector<std::string> arguments = RunTimeArguments(standard);
  arguments.insert(
      arguments.end(),
      {"-emit-pch", "-fno-pch-timestamp", "-fpch-instantiate-templates",
       "-fmodules-embed-all-files", "-Werror", "-Wno-c++11-extensions", "-o",
       std::filesystem::absolute(output), kMount.str() + header});
  std::vector<const char*> pointers;
  pointers.reserve(arguments.size());
  for (const std::string& argument : arguments)
    pointers.push_back(argument.c_str());

  clang::CompilerInstance compiler;
  compiler.setVirtualFileSystem(Mount(folder));
  compiler.createDiagnostics();
  if (!clang::CompilerInvocation::CreateFromArgs(
          compiler.getInvocation(), pointers, compiler.getDiagnostics()))
    return false;
  compiler.createDiagnostics();  // Now with the warning options.
  PreludeAction action(hides_clang);
  return compiler.ExecuteAction(action);
}

}  // namespace
}  // namespace gpurtc

int main(int count, char** arguments) {
  if (count != 6) {
    llvm::errs() << "Usage: prelude_builder FOLDER HEADER STANDARD "
                    "all|standard OUTPUT\n";
    return 2;
  }
  const bool hides_clang = llvm::StringRef(arguments[4]) == "standard";
  return gpurtc::Precompile(arguments[1], arguments[2], arguments[3],
                            hides_clang, arguments[5])
             ? 0
             : 1;
}
