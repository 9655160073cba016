#include "tools/pto/linter/parse.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "support/error.h"
#include "tools/pto/linter/dialect.h"
#include "tools/pto/linter/types.h"

namespace gpurtc::pto {
namespace {

namespace diag = clang::diag;
namespace vfs = llvm::vfs;
using Engine = clang::DiagnosticsEngine;

constexpr char kOwnFolder[] = "/gpurtc-pto";
constexpr char kPrelude[] = "/gpurtc-pto/prelude.h";
// It only includes the files to check.
constexpr char kUnit[] = "/gpurtc-pto/unit.cc";
constexpr char kPreludeStart[] = R"(
#pragma clang system_header
#include <stddef.h>
#include <stdint.h>
#include <cstdint>
#include <type_traits>
)";
// Kernels include it for their host side. Its names are learned like others.
constexpr char kRuntimeHeader[] = "/gpurtc-pto/acl/acl.h";
constexpr size_t kMaxShownErrors = 20;

class TranslatedFile : public vfs::File {
 public:
  TranslatedFile(const vfs::Status& status, std::string text)
      : status_(vfs::Status::copyWithNewSize(status, text.size())),
        text_(std::move(text)) {}

  llvm::ErrorOr<vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(
      const llvm::Twine& name, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }
  std::error_code close() override { return {}; }

 private:
  const vfs::Status status_;
  const std::string text_;
};

// The disk, with every file in standard syntax.
class TranslatedDisk : public vfs::ProxyFileSystem {
 public:
  TranslatedDisk() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    const auto file = openFileForRead(path);
    return file ? (*file)->status() : ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    const auto status = ProxyFileSystem::status(path);
    if (!status || !status->isRegularFile()) {
      return ProxyFileSystem::openFileForRead(path);
    }
    const auto text = getUnderlyingFS().getBufferForFile(path);
    if (!text) return text.getError();
    return std::make_unique<TranslatedFile>(
        *status, ToStandardSyntax((*text)->getBuffer().str()));
  }
};

bool IsStandIn(const clang::Decl& declaration) {
  const clang::SourceManager& sources =
      declaration.getASTContext().getSourceManager();
  return sources.getFilename(declaration.getLocation()) == kPrelude;
}

bool IsStandIn(clang::QualType type) {
  if (const auto* alias = type->getAs<clang::TypedefType>()) {
    if (IsStandIn(*alias->getDecl())) return true;
  }
  const clang::QualType pointee = type->getPointeeType();
  if (!pointee.isNull()) return IsStandIn(pointee);
  const clang::TagDecl* tag = type->getAsTagDecl();
  return tag != nullptr && IsStandIn(*tag);
}

// An error and its notes.
struct Error {
  clang::SourceLocation location;
  std::string text;
  bool ours = false;  // The vendor's compiler would not have given it.
  bool about_tile_data = false;
};

class ErrorSorter : public clang::DiagnosticConsumer {
 public:
  explicit ErrorSorter(Intrinsics& intrinsics) : intrinsics_(intrinsics) {}

  void HandleDiagnostic(Engine::Level level,
                        const clang::Diagnostic& info) override {
    if (level >= Engine::Error) {
      errors_.push_back({.location = info.getLocation(),
                         .text = Describe(info),
                         .ours = IsFromDialect(info)});
      LearnFrom(info);
    } else if (level != Engine::Note || errors_.empty()) {
      return;
    }
    InspectTypes(info, errors_.back());
  }

  const std::vector<Error>& errors() const { return errors_; }

 private:
  static bool IsPlaced(const clang::Diagnostic& info) {
    return info.hasSourceManager() && info.getLocation().isValid();
  }

  static std::string Describe(const clang::Diagnostic& info) {
    llvm::SmallString<256> message;
    info.FormatDiagnostic(message);
    if (!IsPlaced(info)) return message.str().str();
    const clang::PresumedLoc place =
        info.getSourceManager().getPresumedLoc(info.getLocation());
    if (llvm::StringRef(place.getFilename()) == kUnit)
      return absl::StrCat("At its end: ", message.c_str());
    return absl::StrCat(place.getFilename(), ":", place.getLine(), ": ",
                        message.c_str());
  }

  // NPU assembly, or two declarations that differ only in an address space.
  static bool IsFromDialect(const clang::Diagnostic& info) {
    using IDs = clang::DiagnosticIDs;
    switch (info.getID()) {
      case diag::err_redefinition:
      case diag::err_member_redeclared:
      case diag::err_ovl_diff_return_type:
      case diag::err_partial_spec_args_match_primary_template:
        return NamesAddressSpace(info.getSourceManager(), info.getLocation());
      default:
        return IDs::getCategoryNameFromID(IDs::getCategoryNumberForDiag(
                   info.getID())) == "Inline Assembly Issue";
    }
  }

  static void InspectTypes(const clang::Diagnostic& info, Error& error) {
    int tile_data = 0;
    for (unsigned i = 0; i < info.getNumArgs(); ++i) {
      if (info.getArgKind(i) != Engine::ak_qualtype) continue;
      const auto type = clang::QualType::getFromOpaquePtr(
          reinterpret_cast<void*>(info.getRawArg(i)));
      if (type.isNull()) continue;
      error.ours |= IsStandIn(type);
      tile_data += !type->isPointerType() && IsTileData(type);
    }
    // Two would be a mix-up of tiles, which no rule is about.
    error.about_tile_data |= tile_data == 1;
  }

  void LearnFrom(const clang::Diagnostic& info) {
    UndeclaredName use;
    switch (info.getID()) {
      case diag::err_unknown_typename:
      case diag::err_no_template:
        use.used_as_type = true;
        break;
      case diag::err_undeclared_var_use:
      case diag::err_undeclared_use:
        break;
      case diag::err_no_member: {
        if (info.getArgKind(1) != Engine::ak_declcontext) return;
        const auto* scope = clang::Decl::castFromDeclContext(
            reinterpret_cast<clang::DeclContext*>(info.getRawArg(1)));
        use.global = llvm::isa<clang::TranslationUnitDecl>(scope);
        if (use.global) break;
        if (!IsStandIn(*scope)) return;
        use.scope = llvm::cast<clang::NamedDecl>(scope)->getNameAsString();
        break;
      }
      default:
        return;
    }
    const clang::SourceManager& sources = info.getSourceManager();
    const llvm::StringRef text =
        sources.getCharacterData(sources.getSpellingLoc(info.getLocation()));
    use.name = text.take_while(
        [](char c) { return clang::isAsciiIdentifierContinue(c); });
    use.file = sources.getFilename(sources.getFileLoc(info.getLocation()));
    use.following = text.substr(use.name.size(), /*N=*/80);
    // A macro may paste the name together, or add the parentheses.
    if (info.getLocation().isMacroID() && !use.name.empty() &&
        clang::isLowercase(use.name[0]) && !use.used_as_type &&
        !use.following.starts_with("::")) {
      use.following = "(";
    }
    if (!use.name.empty()) intrinsics_.Learn(use);
  }

  Intrinsics& intrinsics_;
  std::vector<Error> errors_;
};

class Recorder : public clang::PPCallbacks {
 public:
  Recorder(const clang::SourceManager& sources, Directives& directives)
      : sources_(sources), directives_(directives) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&,
                          llvm::StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef file, llvm::StringRef,
                          llvm::StringRef, const clang::Module*, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    if (!file) return;
    directives_.inclusions.push_back({FileAt(hash), &file->getFileEntry()});
  }

  void If(clang::SourceLocation at, clang::SourceRange,
          ConditionValueKind value) override {
    if (value == CVK_False) NoteTest(at);
  }
  void Ifndef(clang::SourceLocation at, const clang::Token&,
              const clang::MacroDefinition&) override {
    NoteTest(at);
  }
  void Elif(clang::SourceLocation, clang::SourceRange, ConditionValueKind,
            clang::SourceLocation start) override {
    NoteTest(start);
  }
  void Else(clang::SourceLocation, clang::SourceLocation start) override {
    NoteTest(start);
  }

 private:
  const clang::FileEntry* FileAt(clang::SourceLocation location) const {
    return sources_.getFileEntryForID(sources_.getFileID(location));
  }

  // For a test that leaves some code out.
  void NoteTest(clang::SourceLocation test) {
    const llvm::StringRef line =
        sources_.getBufferData(sources_.getFileID(test))
            .substr(sources_.getFileOffset(test))
            .split('\n')
            .first;
    if (line.contains("__DAV_")) directives_.split_by_core.insert(FileAt(test));
  }

  const clang::SourceManager& sources_;
  Directives& directives_;
};

class Action : public clang::SyntaxOnlyAction {
 public:
  using Callback = absl::FunctionRef<void(clang::Sema&, const Directives&)>;

  explicit Action(Callback parsed) : parsed_(parsed) {}

 private:
  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<Recorder>(compiler.getSourceManager(), directives_));
    SyntaxOnlyAction::ExecuteAction();
    if (compiler.hasSema()) parsed_(compiler.getSema(), directives_);
  }

  const Callback parsed_;
  Directives directives_;
};

llvm::IntrusiveRefCntPtr<vfs::FileSystem> MakeFiles(
    const Intrinsics& intrinsics, const std::string& unit) {
  const auto own = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  const auto add = [&](const std::string& path, const std::string& text) {
    own->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  };
  add(kPrelude,
      kPreludeStart + KeywordDefinitions() + intrinsics.Declarations());
  add(kRuntimeHeader, "");
  add(kUnit, unit);
  const auto files = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<TranslatedDisk>());
  files->pushOverlay(own);
  return files;
}

void RunClang(const std::vector<std::string>& command,
              const std::vector<std::string>& paths,
              const Intrinsics& intrinsics, ErrorSorter& errors,
              Action::Callback parsed) {
  std::string unit;
  for (const std::string& path : paths) {
    absl::StrAppend(&unit, "#include \"", path, "\"\n");
  }
  std::vector<const char*> words = {command[0].c_str(), "-include", kPrelude};
  for (size_t i = 1; i < command.size(); ++i) {
    words.push_back(command[i].c_str());
  }
  words.insert(words.end(),
               {"-fsyntax-only", "-w", "-ferror-limit=0", "-fno-spell-checking",
                "-fno-caret-diagnostics", "-Wno-c++11-narrowing", "-idirafter",
                kOwnFolder, "-xc++", kUnit});

  clang::DiagnosticOptions options;
  clang::CreateInvocationOptions how;
  how.VFS = MakeFiles(intrinsics, unit);
  how.Diags = clang::CompilerInstance::createDiagnostics(
      *how.VFS, options, &errors, /*ShouldOwnClient=*/false);
  const std::shared_ptr<clang::CompilerInvocation> invocation =
      clang::createInvocation(words, how);
  if (invocation == nullptr) return;
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDependencyOutputOpts() = {};
  clang::CompilerInstance compiler(invocation);
  compiler.setVirtualFileSystem(how.VFS);
  compiler.createDiagnostics(&errors, /*ShouldOwnClient=*/false);
  Action action(parsed);
  compiler.ExecuteAction(action);
}

}  // namespace

absl::Status Parse(const std::vector<std::string>& command,
                   const std::vector<std::string>& files,
                   Intrinsics& intrinsics,
                   absl::FunctionRef<void(const Parsed&)> inspect) {
  const auto is_real = [](const Error& error) {
    return !error.ours && !error.about_tile_data;
  };
  while (true) {
    const size_t known = intrinsics.size();
    ErrorSorter sorter(intrinsics);
    bool inspected = false;
    RunClang(command, files, intrinsics, sorter,
             [&](clang::Sema& sema, const Directives& directives) {
               if (intrinsics.size() > known ||
                   llvm::any_of(sorter.errors(), is_real)) {
                 return;
               }
               std::vector<clang::SourceLocation> refused;
               for (const Error& error : sorter.errors()) {
                 if (error.about_tile_data && !error.ours) {
                   refused.push_back(error.location);
                 }
               }
               sema.getDiagnostics().setSuppressAllDiagnostics(true);
               inspect({sema, directives, refused});
               inspected = true;
             });
    if (inspected) return absl::OkStatus();
    if (intrinsics.size() > known) continue;

    std::string message = absl::StrCat("Cannot parse ", files.back(), ":");
    size_t count = 0;
    for (const Error& error :
         llvm::make_filter_range(sorter.errors(), is_real)) {
      if (++count <= kMaxShownErrors) message += "\n  " + error.text;
    }
    if (count > kMaxShownErrors) {
      absl::StrAppend(&message, "\n  and ", count - kMaxShownErrors, " more.");
    }
    return MakeError(ErrorKind::kInvalidValue, message);
  }
}

}  // namespace gpurtc::pto
