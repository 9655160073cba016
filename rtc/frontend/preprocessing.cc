#include "rtc/frontend/preprocessing.h"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "rtc/frontend/file_systems.h"

namespace gpurtc {
namespace {

// Deep enough for header names that start with "../".
constexpr llvm::StringLiteral kMemoryFolder = "/gpurtc/program/in/memory/";

// Finds the definitions of device functions among tokens, without parsing them.
class FunctionFinder {
 public:
  void Add(const std::string& token, const SourceLine& line,
           Preprocessed& result) {
    if (braces_ != 0) {
      braces_ += (token == "{") - (token == "}");
      if (braces_ != 0) return;
      result.functions.insert({name_, {start_, line.number}});
    }
    if (token == "(" && parentheses_++ == 0) name_ = previous_;
    if (token == ")" && parentheses_ != 0) --parentheses_;
    is_device_ |= token == "__device__";
    if (token == "{" && parentheses_ == 0 && is_device_ && !name_.empty()) {
      braces_ = 1;
      start_ = line;
    } else if (token == ";" || token == "}") {
      *this = {};
    }
    const bool closes = token == ">" || token == ">>";
    if (angles_ == 0 && token != "<") previous_ = token;
    if (parentheses_ == 0 && token == "<") ++angles_;
    if (closes) angles_ -= std::min(angles_, token.size());
  }

 private:
  std::string previous_;  // The last token outside template arguments.
  std::string name_;  // What stands before the declaration's last parentheses.
  SourceLine start_;
  bool is_device_ = false;
  size_t angles_ = 0;
  int parentheses_ = 0;
  int braces_ = 0;  // Within a body.
};

class Collector : public clang::PPCallbacks {
 public:
  Collector(clang::Preprocessor& preprocessor, const std::string& folder,
            Preprocessed& result)
      : preprocessor_(preprocessor), folder_(folder), result_(result) {}

  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }

  void MacroDefined(const clang::Token& name,
                    const clang::MacroDirective* directive) override {
    if (preprocessor_.getSourceManager().isInPredefinedFile(name.getLocation()))
      return;
    std::vector<std::string>& tokens =
        result_.lines[LineOf(name.getLocation())];
    tokens = {"#define", preprocessor_.getSpelling(name)};
    for (const clang::Token& token : directive->getMacroInfo()->tokens())
      tokens.push_back(SpellingOf(token));
  }

  void MacroExpands(const clang::Token& name,
                    const clang::MacroDefinition& macro,
                    clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    result_.macro_uses[LineOf(macro.getMacroInfo()->getDefinitionLoc())].insert(
        LineOf(name.getLocation()));
  }

  void Endif(clang::SourceLocation end, clang::SourceLocation start) override {
    result_.conditionals.try_emplace(LineOf(start), LineOf(end).number);
  }

  void AddToken(const clang::Token& token) {
    if (token.isAnnotation()) return;
    const SourceLine line = LineOf(token.getLocation());
    std::string text = SpellingOf(token);
    if (token.is(clang::tok::kw_asm)) {
      assembly_ = &result_.assembly[line];
    } else if (token.isOneOf(clang::tok::colon, clang::tok::coloncolon,
                             clang::tok::r_paren)) {
      assembly_ = nullptr;
    } else if (assembly_ != nullptr && token.is(clang::tok::string_literal)) {
      *assembly_ += llvm::StringRef(text).split('"').second.drop_back();
    }
    functions_.Add(text, line, result_);
    result_.lines[line].push_back(std::move(text));
  }

 private:
  std::string SpellingOf(const clang::Token& token) const {
    return token.is(clang::tok::kw_asm) ? "asm"
                                        : preprocessor_.getSpelling(token);
  }

  SourceLine LineOf(clang::SourceLocation location) {
    const clang::PresumedLoc place =
        preprocessor_.getSourceManager().getPresumedLoc(location);
    if (place.isInvalid()) return {};
    std::string& file = files_[place.getFilename()];
    if (file.empty()) {
      llvm::StringRef name = place.getFilename();
      name.consume_front(kMemoryFolder);
      file = NormalPath(folder_, name.str());
    }
    return {file, place.getLine()};
  }

  clang::Preprocessor& preprocessor_;
  const std::string& folder_;
  Preprocessed& result_;
  std::map<const char*, std::string> files_;
  FunctionFinder functions_;
  std::string* assembly_ = nullptr;  // The template that is being read.
};

class CollectAction : public clang::PreprocessorFrontendAction {
 public:
  explicit CollectAction(const std::string& folder) : folder_(folder) {}

  std::optional<Preprocessed> TakeResult() { return std::move(result_); }

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    auto owned =
        std::make_unique<Collector>(preprocessor, folder_, result_.emplace());
    Collector& collector = *owned;
    preprocessor.addPPCallbacks(std::move(owned));
    preprocessor.IgnorePragmas();
    preprocessor.EnterMainSourceFile();
    clang::Token token;
    for (preprocessor.Lex(token); token.isNot(clang::tok::eof);
         preprocessor.Lex(token))
      collector.AddToken(token);
    for (const auto& entry : preprocessor.getIdentifierTable())
      result_->names.insert(entry.getKey().str());
  }

  const std::string& folder_;
  std::optional<Preprocessed> result_;
};

Files MemoryOverDisk(const BuildRecord& record, const std::string& folder) {
  const auto memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto& [name, text] : record.files) {
    memory->addFile(name.starts_with('/') ? name : kMemoryFolder.str() + name,
                    0, llvm::MemoryBuffer::getMemBuffer(text));
  }
  const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      Files(llvm::vfs::createPhysicalFileSystem()));
  files->pushOverlay(memory);
  // If the folder has gone, so have the files that are named from it.
  std::ignore = files->setCurrentWorkingDirectory(
      folder.starts_with('/') ? folder
                              : std::filesystem::current_path().string());
  return files;
}

}  // namespace

std::string NormalPath(const std::string& folder, const std::string& name) {
  return (std::filesystem::path(folder) / name).lexically_normal();
}

std::optional<Preprocessed> Preprocess(
    const BuildRecord& record, const std::string& folder,
    absl::FunctionRef<bool(const std::string& spelling)> is_skipped) {
  const bool is_in_memory = record.files.contains(record.main_file) &&
                            !record.main_file.starts_with('/');
  const std::string main_file =
      (is_in_memory ? kMemoryFolder.str() : "") + record.main_file;
  std::vector<const char*> arguments = {"-xc++",
                                        "-std=gnu++17",
                                        "-fgnuc-version=4.2.1",
                                        "-nostdsysteminc",
                                        "-nobuiltininc",
                                        "-I",
                                        kMemoryFolder.data()};
  for (const std::string& argument : record.preprocessor_arguments)
    arguments.push_back(argument.c_str());
  arguments.push_back(main_file.c_str());

  clang::CompilerInstance compiler;
  compiler.setVirtualFileSystem(
      Watched(MemoryOverDisk(record, folder), [&](llvm::StringRef path) {
        for (const auto& searched :
             compiler.getHeaderSearchOpts().UserEntries) {
          llvm::StringRef spelling = path;
          if (path != main_file && spelling.consume_front(searched.Path) &&
              !spelling.empty() && is_skipped(spelling.ltrim('/').str()))
            return std::make_error_code(std::errc::no_such_file_or_directory);
        }
        return std::error_code();
      }));
  compiler.createDiagnostics(new clang::IgnoringDiagConsumer);
  // An argument that it does not know changes no macro.
  clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), arguments,
                                            compiler.getDiagnostics());
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  CollectAction action(folder);
  compiler.ExecuteAction(action);
  return action.TakeResult();
}

}  // namespace gpurtc
