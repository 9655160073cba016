#include "rtc/frontend/virtual_files.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/Path.h"
#include "rtc/cache/disk_reads.h"
#include "rtc/ir/embedded_files.h"
#include "support/error.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_preludes[];
extern "C" const gpurtc::EmbeddedFile gpurtc_headers[];

namespace gpurtc {
namespace {

constexpr char kPreludePath[] = "/gpurtc/prelude.pch";
constexpr char kOurHeaders[] = "/gpurtc/headers/";
constexpr char kVendorHeaders[] = "/gpurtc/include/";
// Deep enough for header names that start with "../".
constexpr char kUserHeaders[] = "/gpurtc/program/in/memory/";
// Holds no file under a name that a program would include.
constexpr char kUnnamed[] = "/gpurtc/unnamed/#";

// Gives `text` a name in logs and __FILE__.
std::string Named(const std::string& name, llvm::StringRef text) {
  text.consume_front("\xef\xbb\xbf");  // Clang skips it only at the very start.
  return absl::StrCat("#line 1 \"", absl::CEscape(name), "\"\n", text.str());
}

std::string Undefinition(llvm::StringRef macro) {
  macro = macro.ltrim(' ');
  return "#undef " + macro.substr(0, macro.find_first_of("(= \n")).str() + "\n";
}

std::string Definition(llvm::StringRef macro) {
  const auto [name, value] = macro.split('\n').first.split('=');
  return Undefinition(macro) +
         absl::StrCat("#define ", name.str(), " ",
                      macro.contains('=') ? value.str() : "1", "\n\n");
}

std::vector<std::string> PredefinedMacros(const CompileJob& job) {
  const Dialect& dialect = job.dialect;
  const Settings& settings = job.settings;
  std::vector<std::string> macros = dialect.macros;
  llvm::append_range(macros, job.target.architecture.macros);
  llvm::append_range(macros, settings.option_macros);
  if (settings.relocatable)
    llvm::append_range(macros, dialect.relocatable_macros);
  for (const char suffix : job.target.suffix)
    llvm::append_range(macros, dialect.suffix_macros.at(suffix));
  for (const std::string& name : dialect.warp_size_macros)
    macros.push_back(absl::StrCat(name, "=", job.target.warp_size));

  // For the tails.
  if (job.warp_size_is_constant)
    macros.push_back(absl::StrCat("__GPURTC_WARP_SIZE=", job.target.warp_size));
  if (settings.int128) macros.emplace_back("__GPURTC_INT128");
  if (settings.builtin_move_forward)
    macros.emplace_back("__GPURTC_MOVE_FORWARD");
  if (settings.builtin_initializer_list)
    macros.emplace_back("__GPURTC_INITIALIZER_LIST");

  const TargetArchitecture& architecture = job.target.architecture;
  for (std::string& macro : macros) {
    absl::StrReplaceAll({{"$NAME", architecture.name},
                         {"$NUMBER", std::to_string(architecture.number)}},
                        &macro);
  }
  return macros;
}

// The predefined macros come last, so that -U cannot remove them.
std::string MacroDefinitions(const CompileJob& job) {
  std::string text;
  for (const MacroChange& macro : job.settings.macros)
    text += macro.undefines ? Undefinition(macro.text) : Definition(macro.text);
  for (const std::string& macro : PredefinedMacros(job))
    text += Definition(macro);
  return text;
}

std::string Include(const std::string& path) {
  return "#include \"" + path + "\"\n";
}

std::string SystemInclude(const std::string& our_header) {
  return "#pragma clang system_header\n" + Include(kOurHeaders + our_header);
}

// A pre-included file is always looked for in the working folder.
std::string PreIncludes(const CompileJob& job) {
  std::string text;
  for (const std::string& name : job.settings.pre_includes) {
    llvm::SmallString<128> path(name);
    const bool is_in_memory = std::ranges::any_of(
        job.source.headers,
        [&](const Header& header) { return header.name == name; });
    if (!is_in_memory && llvm::sys::fs::is_regular_file(name) &&
        llvm::sys::fs::make_absolute(path))
      path = name;
    text += Include(path.str().str());
  }
  return text;
}

std::string NameVariables(const CompileJob& job) {
  std::string text;
  for (size_t i = 0; i < job.name_expressions.size(); ++i) {
    const std::string& expression = job.name_expressions[i];
    const bool needs_ampersand =
        job.dialect.program.ampersand_is_optional &&
        !llvm::StringRef(expression).ltrim().starts_with("&");
    absl::StrAppend(
        &text, "\n\n",
        Named("<name expression>",
              "extern \"C\" { __attribute__((device)) const void* "),
        kNameVariablePrefix, i, " = (const void*)(", needs_ampersand ? "&" : "",
        expression, "); }\n");
  }
  return text;
}

// The real disk, noting what is asked of it.
class WatchedDisk : public llvm::vfs::ProxyFileSystem {
 public:
  explicit WatchedDisk(DiskReads* reads)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), reads_(reads) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    Note(path);
    return ProxyFileSystem::status(path);
  }

  bool exists(const llvm::Twine& path) override {
    return status(path).getError() == std::error_code();
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    Note(path);
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  void Note(const llvm::Twine& path) {
    if (reads_ != nullptr) reads_->Note(path.str());
  }

  DiskReads* reads_;
};

class Layout {
 public:
  explicit Layout(const CompileJob& job)
      : job_(job),
        memory_(llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>(
            /*UseNormalizedPaths=*/job.dialect.includes.headers_are_files)) {}

  absl::StatusOr<VirtualFiles> Build() && {
    RETURN_IF_ERROR(AddBuiltinFiles());
    AddUserHeaders();
    AddSearchPath();
    AddMainFile();
    auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
        llvm::makeIntrusiveRefCnt<WatchedDisk>(job_.disk_reads));
    overlay->pushOverlay(memory_);
    files_.file_system = overlay;
    return std::move(files_);
  }

 private:
  void Add(const std::string& path, const std::string& text) {
    memory_->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text, path));
  }

  void AddEmbedded(const std::string& path, std::string_view contents) {
    memory_->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(contents, path));
  }

  std::string AddUnnamed(const std::string& text) {
    const std::string path = absl::StrCat(kUnnamed, unnamed_count_++);
    Add(path, text);
    return path;
  }

  absl::Status AddBuiltinFiles() {
    const std::string name = absl::StrFormat("%s%02d.pch", job_.dialect.prelude,
                                             job_.settings.standard);
    const std::string_view prelude = FindEmbeddedFile(gpurtc_preludes, name);
    if (prelude.empty())
      return MakeError(ErrorKind::kInvalidOption,
                       "there is no prelude '%s' for C++%02d",
                       job_.dialect.prelude, job_.settings.standard);
    AddEmbedded(kPreludePath, prelude);
    files_.arguments = {"-include-pch", kPreludePath, "-fno-validate-pch"};
    for (const EmbeddedFile* file = gpurtc_headers; file->name != nullptr;
         ++file)
      AddEmbedded(absl::StrCat(kOurHeaders, file->name), file->contents());
    for (const auto& [vendors, ours] : job_.dialect.headers)
      Add(kVendorHeaders + vendors, SystemInclude("library/" + ours));
    return absl::OkStatus();
  }

  void AddUserHeaders() {
    Add(absl::StrCat(kUserHeaders, "#"), "");  // So that the folder exists.
    // The first file at a path stays, and the last header should.
    for (const Header& header : llvm::reverse(job_.source.headers)) {
      if (header.name.empty()) continue;
      const std::string text = Named(header.name, header.text);
      Add(kUserHeaders + header.name, text);
      if (job_.dialect.includes.headers_are_files &&
          !llvm::sys::path::is_absolute(header.name))
        continue;
      // With no siblings, and ahead of any file beside the includer.
      const std::string path = AddUnnamed(text);
      files_.aliases.emplace_back('"' + header.name + '"', path);
      files_.aliases.emplace_back('<' + header.name + '>', path);
    }
  }

  void AddSearchPath() {
    const auto search = [&](const char* option, const std::string& folder) {
      files_.arguments.insert(files_.arguments.end(), {option, folder});
    };
    const IncludeRules& rules = job_.dialect.includes;
    const llvm::StringRef program_folder =
        llvm::sys::path::parent_path(job_.source.name);
    if (rules.searches_program_folder && job_.settings.search_program_folder &&
        !program_folder.empty())
      search("-iquote", program_folder.str());
    if (rules.searches_working_folder) search("-iquote", ".");
    search("-I", kUserHeaders);
    search("-I", kVendorHeaders);
    for (const std::string& folder : job_.settings.include_paths)
      search("-I", folder);
  }

  void AddMainFile() {
    std::string opening =
        Include(AddUnnamed(Named("<command line>", MacroDefinitions(job_)))) +
        Include(
            AddUnnamed(SystemInclude("tails/" + job_.dialect.prelude_tail)));
    std::string closing;
    // The prelude has made functions device functions already.
    if (job_.settings.default_device) {
      opening +=
          "#pragma clang attribute push(__attribute__((device)), apply_to = "
          "variable(is_global))\n";
      closing = "\n\n#pragma clang attribute pop\n";
    }
    files_.arguments.push_back(
        AddUnnamed(Named("<command line>", opening + PreIncludes(job_)) +
                   Named(job_.source.name, job_.source.text) + closing +
                   NameVariables(job_)));
  }

  const CompileJob& job_;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> memory_;
  VirtualFiles files_;
  int unnamed_count_ = 0;
};

}  // namespace

absl::StatusOr<VirtualFiles> LayOutFiles(const CompileJob& job) {
  return Layout(job).Build();
}

}  // namespace gpurtc
