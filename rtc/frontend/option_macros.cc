#include "rtc/frontend/option_macros.h"

#include <memory>
#include <utility>
#include <vector>

#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace gpurtc {
namespace {

using Hidden =
    std::vector<std::pair<clang::IdentifierInfo*, clang::MacroInfo*>>;

bool MaySteerThePrelude(llvm::StringRef name) {
  return name.starts_with("_") || name.starts_with("HIP_") || name == "NDEBUG";
}

class HidePragma : public clang::PragmaHandler {
 public:
  explicit HidePragma(std::shared_ptr<Hidden> hidden)
      : PragmaHandler("hide_option_macros"), hidden_(std::move(hidden)) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    for (const auto& [text, undefines] :
         preprocessor.getPreprocessorOpts().Macros) {
      const llvm::StringRef name =
          llvm::StringRef(text).take_front(text.find_first_of("(="));
      clang::IdentifierInfo* identifier = preprocessor.getIdentifierInfo(name);
      clang::MacroInfo* macro = preprocessor.getMacroInfo(identifier);
      if (macro == nullptr || MaySteerThePrelude(name)) continue;
      hidden_->emplace_back(identifier, macro);
      preprocessor.appendMacroDirective(
          identifier, new (preprocessor.getPreprocessorAllocator())
                          clang::UndefMacroDirective(token.getLocation()));
    }
  }

 private:
  const std::shared_ptr<Hidden> hidden_;
};

class RestorePragma : public clang::PragmaHandler {
 public:
  explicit RestorePragma(std::shared_ptr<Hidden> hidden)
      : PragmaHandler("restore_option_macros"), hidden_(std::move(hidden)) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    for (const auto& [identifier, macro] : std::exchange(*hidden_, {}))
      preprocessor.appendDefMacroDirective(identifier, macro,
                                           token.getLocation());
  }

 private:
  const std::shared_ptr<Hidden> hidden_;
};

}  // namespace

void AddOptionMacroPragmas(clang::Preprocessor& preprocessor) {
  // The preprocessor owns its handlers.
  const auto hidden = std::make_shared<Hidden>();
  preprocessor.AddPragmaHandler("gpurtc", new HidePragma(hidden));
  preprocessor.AddPragmaHandler("gpurtc", new RestorePragma(hidden));
}

}  // namespace gpurtc
