#include "rtc/frontend/token_summary.h"

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/BLAKE3.h"
#include "rtc/frontend/frontend.h"
#include "support/data_directory.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// Writes down all that the parser can learn from the preprocessor.
class Transcript : public clang::PPCallbacks {
 public:
  explicit Transcript(const clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()) {}

  // Also called for #line, and when a file becomes a system header.
  void FileChanged(clang::SourceLocation place, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind,
                   clang::FileID /*previous*/) override {
    // The text that defines the architecture's macros always differs.
    if (sources_.isInPredefinedFile(place)) return;
    const clang::PresumedLoc presumed = sources_.getPresumedLoc(place);
    if (presumed.isInvalid()) return;
    Add(sources_.getBufferName(place));
    Add(presumed.getFilename());
    Add(presumed.getLine());
    Add(kind);
  }

  // The preprocessor keeps some pragmas' tokens to itself.
  void PragmaDirective(clang::SourceLocation place,
                       clang::PragmaIntroducerKind kind) override {
    Add("#pragma");
    // Its string may come from a macro, and is by now the lexer's whole text.
    if (kind == clang::PIK__Pragma)
      Add(static_cast<const clang::Lexer*>(preprocessor_.getCurrentLexer())
              ->getBufferLocation());
    AddPlace(place);
  }

  void AddToken(const clang::Token& token) {
    Add(token.getKind());
    if (token.isAnnotation()) return;
    Add(preprocessor_.getSpelling(token, spelling_));
    AddPlace(token.getLocation());
  }

  std::array<uint8_t, 32> Digest() {
    hash_.update(std::exchange(pending_, ""));
    return hash_.final();
  }

 private:
  void Add(unsigned number) {
    pending_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  void Add(llvm::StringRef text) {
    constexpr size_t kBatchSize = 64 << 10;
    Add(text.size());
    pending_ += text;
    if (pending_.size() < kBatchSize) return;
    hash_.update(pending_);
    pending_.clear();
  }

  // Line tables and __builtin_LINE() depend on these.
  void AddPlace(clang::SourceLocation place) {
    Add(sources_.getFileOffset(sources_.getFileLoc(place)));
    if (place.isMacroID())
      Add(sources_.getFileOffset(sources_.getExpansionLoc(place)));
  }

  const clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  llvm::BLAKE3 hash_;
  std::string pending_;  // Not yet hashed.
  llvm::SmallString<64> spelling_;
};

// Notes the names through which the architecture could have an effect.
class NameCollector : public clang::PPCallbacks {
 public:
  NameCollector(const Target& target, const clang::Preprocessor& preprocessor)
      : target_(target),
        preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()) {}

  void FileChanged(clang::SourceLocation place, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/,
                   clang::FileID /*previous*/) override {
    const llvm::StringRef file = sources_.getBufferName(place);
    is_in_prelude_ = file.starts_with(our_headers_) &&
                     (file.contains("/prelude/") || file.contains("/tails/"));
  }

  void MacroDefined(const clang::Token& name,
                    const clang::MacroDirective* directive) override {
    if (sources_.isInPredefinedFile(name.getLocation())) {
      predefined_[name.getIdentifierInfo()].push_back(
          directive->getMacroInfo());
    }
  }

  void MacroExpands(const clang::Token& name,
                    const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    if (name.getIdentifierInfo()->isStr("__has_builtin")) is_asking_ = true;
  }

  // For every token, even in a directive.
  void NoteToken(const clang::Token& token) {
    // A raw identifier is in text that a conditional skips.
    if (token.isAnnotation() || token.is(clang::tok::raw_identifier) ||
        token.getIdentifierInfo() == nullptr)
      return;
    const clang::IdentifierInfo* const name = token.getIdentifierInfo();
    if (!is_in_prelude_) source_names_.insert(name);
    if (std::exchange(is_asking_, false)) {
      needs_parser_ |= own_builtins_.contains(name) ||
                       target_.MissingFeatureFor(name->getName()) != nullptr;
    }
  }

  void NoteTokenForParser(const clang::Token& token) {
    if (token.isNot(clang::tok::identifier)) return;
    const clang::IdentifierInfo* const name = token.getIdentifierInfo();
    if (name->getBuiltinID() == 0 && name->getName().starts_with("__builtin_"))
      own_builtins_.insert(name);
  }

  // Whether __has_builtin may have got another answer than it does in a parse.
  bool needs_parser() const { return needs_parser_; }

  void AddTo(TokenSummary& summary) const {
    for (const clang::IdentifierInfo* name : source_names_)
      summary.source_names.insert(name->getName().str());
    for (const auto& entry : preprocessor_.getIdentifierTable()) {
      const auto macros = predefined_.find(entry.second);
      if (macros == predefined_.end() ||
          llvm::any_of(macros->second, std::mem_fn(&clang::MacroInfo::isUsed)))
        summary.consulted_names.insert(entry.getKey().str());
    }
  }

 private:
  using Names = llvm::DenseSet<const clang::IdentifierInfo*>;

  const Target& target_;
  const clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  const std::string our_headers_ = DataDirectory() / "headers";
  llvm::DenseMap<const clang::IdentifierInfo*,
                 std::vector<const clang::MacroInfo*>>
      predefined_;
  Names source_names_;
  Names own_builtins_;  // Those that headers may have declared.
  bool is_in_prelude_ = false;
  bool is_asking_ = false;  // The next name is the operand of __has_builtin.
  bool needs_parser_ = false;
};

// For the pragmas that the parser would read, such as `unroll N`.
class PragmaReader : public clang::PragmaHandler {
 public:
  explicit PragmaReader(Transcript& transcript) : transcript_(transcript) {}

  void HandlePragma(clang::Preprocessor& preprocessor,
                    clang::PragmaIntroducer /*introducer*/,
                    clang::Token& token) override {
    for (; !token.isOneOf(clang::tok::eod, clang::tok::eof);
         preprocessor.Lex(token))
      transcript_.AddToken(token);
  }

 private:
  Transcript& transcript_;
};

class SummaryAction : public clang::PreprocessorFrontendAction {
 public:
  explicit SummaryAction(const Target& target) : target_(target) {}

  absl::StatusOr<TokenSummary> TakeResult() { return std::move(result_); }

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    // The preprocessor owns its callbacks and its handlers.
    auto* const transcript = new Transcript(preprocessor);
    auto* const names = new NameCollector(target_, preprocessor);
    preprocessor.addPPCallbacks(std::unique_ptr<Transcript>(transcript));
    preprocessor.addPPCallbacks(std::unique_ptr<NameCollector>(names));
    for (const char* space : {"", "GCC", "clang"})
      preprocessor.AddPragmaHandler(space, new PragmaReader(*transcript));
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher(
        [names](const clang::Token& token) { names->NoteToken(token); });

    preprocessor.EnterMainSourceFile();
    clang::Token token;
    for (preprocessor.Lex(token); token.isNot(clang::tok::eof);
         preprocessor.Lex(token)) {
      transcript->AddToken(token);
      names->NoteTokenForParser(token);
    }
    if (names->needs_parser()) return;
    TokenSummary& summary = result_.emplace();
    summary.digest = transcript->Digest();
    names->AddTo(summary);
  }

  const Target& target_;
  absl::StatusOr<TokenSummary> result_ =
      MakeError(ErrorKind::kNotSupported, "The tokens depend on the parser.");
};

}  // namespace

absl::StatusOr<TokenSummary> SummarizeTokens(const CompileJob& device_pass) {
  SummaryAction action(device_pass.target);
  std::string log;
  RETURN_IF_ERROR(RunOnFile(device_pass, action, log));
  return action.TakeResult();
}

}  // namespace gpurtc
