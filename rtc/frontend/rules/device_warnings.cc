// nvcc strips the bodies of device functions from what the host compiler gets,
// so that compiler's warnings, and its -Werror, never reach them.
#include <memory>
#include <utility>

#include "clang/AST/Decl.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

class DeviceFunctions {
 public:
  explicit DeviceFunctions(clang::Sema& sema) : sema_(sema) {}

  // Remembers the function that the parser is in, if it is one of them.
  void NoteCurrent() {
    if (std::exchange(latest_, sema_.CurContext) == sema_.CurContext) return;
    if (const clang::FunctionDecl* function = Current())
      functions_.insert(function);
  }

  // Some warnings come only after the function has ended.
  bool Contain(clang::SourceLocation place) const {
    if (Current() != nullptr) return true;
    const clang::SourceManager& sources = sema_.getSourceManager();
    place = sources.getExpansionLoc(place);
    return place.isValid() &&
           llvm::any_of(llvm::reverse(functions_), [&](const auto* function) {
             const clang::CharSourceRange range =
                 sources.getExpansionRange(function->getSourceRange());
             return range.getBegin() <= place && place <= range.getEnd();
           });
  }

 private:
  const clang::FunctionDecl* Current() const {
    return DeviceFunctionAround(sema_.CurContext);
  }

  clang::Sema& sema_;
  const clang::DeclContext* latest_ = nullptr;
  llvm::SetVector<const clang::FunctionDecl*> functions_;
};

}  // namespace

void SilenceDeviceCode(RuleHooks& hooks) {
  const auto functions =
      std::make_shared<DeviceFunctions>(hooks.compiler.getSema());
  hooks.token.emplace_back(
      [functions](clang::Token&) { functions->NoteCurrent(); });
  hooks.withdraw_diagnostic.emplace_back(
      [functions](clang::DiagnosticsEngine::Level level,
                  const clang::Diagnostic& diagnostic) {
        const clang::DiagnosticIDs& ids =
            *diagnostic.getDiags()->getDiagnosticIDs();
        const unsigned id = diagnostic.getID();
        return level != clang::DiagnosticsEngine::Note &&
               ids.isWarningOrExtension(id) && !GccLacks(id) &&
               (level == clang::DiagnosticsEngine::Warning ||
                !ids.isDefaultMappingAsError(id)) &&
               functions->Contain(diagnostic.getLocation());
      });
}

}  // namespace gpurtc
