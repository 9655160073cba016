// What the actions that write a PCH share.
#ifndef GPURTC_RTC_FRONTEND_PRECOMPILING_H_
#define GPURTC_RTC_FRONTEND_PRECOMPILING_H_

#include <memory>

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"

namespace gpurtc {

// For a PCH of our own headers, before its writer. Otherwise every compilation
// would load and check each of their functions.
class DeferredCheckTrimmer : public clang::ASTConsumer {
 public:
  explicit DeferredCheckTrimmer(clang::CompilerInstance& compiler)
      : compiler_(compiler) {}

  void HandleTranslationUnit(clang::ASTContext&) override {
    compiler_.getSema().DeclsToCheckForDeferredDiags.clear();
    compiler_.getSema().UnusedLocalTypedefNameCandidates.clear();
  }

 private:
  clang::CompilerInstance& compiler_;
};

// Writes to memory, and records no file's time.
inline std::unique_ptr<clang::ASTConsumer> MakePchWriter(
    clang::CompilerInstance& compiler,
    const std::shared_ptr<clang::PCHBuffer>& buffer) {
  return std::make_unique<clang::PCHGenerator>(
      compiler.getPreprocessor(), compiler.getModuleCache(),
      /*OutputFile=*/"", /*isysroot=*/"", buffer, compiler.getCodeGenOpts(),
      compiler.getFrontendOpts().ModuleFileExtensions,
      /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
}

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_PRECOMPILING_H_
