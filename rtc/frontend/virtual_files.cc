#include "rtc/frontend/virtual_files.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/Support/Path.h"
#include "rtc/frontend/file_systems.h"
#include "rtc/frontend/predefined_macros.h"
#include "support/error.h"

namespace gpurtc {
namespace {

constexpr char kUsersPch[] = "/gpurtc/program.pch";
constexpr char kVendorHeaders[] = "/gpurtc/include/";
// Deep enough for header names that start with "../".
constexpr char kUserHeaders[] = "/gpurtc/program/in/memory/";
// Holds no file under a name that a program would include.
constexpr char kUnnamed[] = "/gpurtc/unnamed/";

// Gives `text` a name in logs and __FILE__.
std::string Named(const std::string& name, llvm::StringRef text) {
  text.consume_front("\xef\xbb\xbf");  // Clang skips it only at the very start.
  return absl::StrCat("#line 1 \"", absl::CEscape(name), "\"\n", text.str());
}

std::string Include(const std::string& path) {
  return "#include \"" + path + "\"\n";
}

std::string SystemInclude(const std::string& our_header) {
  return "#pragma clang system_header\n" + Include(kBuiltinFiles + our_header);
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
        expression, "\n\n); }\n");
  }
  return text;
}

// Keeps the lines and columns of what follows.
std::string Blanked(std::string text, size_t size) {
  std::replace_if(
      text.begin(), text.begin() + size,
      [](char c) { return c != '\n' && c != '\r'; }, ' ');
  return text;
}

// For Clang.
std::vector<std::string> SearchPath(const CompileJob& job) {
  std::vector<std::string> arguments;
  const auto search = [&](const char* option, const std::string& folder) {
    arguments.insert(arguments.end(), {option, folder});
  };
  const IncludeRules& rules = job.dialect.includes;
  const llvm::StringRef program_folder =
      llvm::sys::path::parent_path(job.source.name);
  if (rules.searches_program_folder && job.settings.search_program_folder &&
      !program_folder.empty())
    search("-iquote", program_folder.str());
  if (rules.searches_working_folder) search("-iquote", ".");
  search("-I", kUserHeaders);
  search("-I", kVendorHeaders);
  for (const std::string& folder : job.settings.include_paths) {
    if (!folder.empty()) search("-I", folder);
  }
  return arguments;
}

class Layout {
 public:
  explicit Layout(const CompileJob& job)
      : job_(job),
        memory_(llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>(
            /*UseNormalizedPaths=*/job.dialect.includes.headers_are_files)) {}

  absl::StatusOr<VirtualFiles> Program() && {
    const std::string& text = job_.source.text;
    if (!job_.precompiled)
      return Build("main", Opening(), text, NameVariables(job_));
    memory_->addFile(
        kUsersPch, 0,
        llvm::MemoryBuffer::getMemBuffer(*job_.precompiled->ast, kUsersPch));
    return Build("main", DefaultSpace(), Blanked(text, job_.precompiled->size),
                 NameVariables(job_));
  }

  absl::StatusOr<VirtualFiles> Prefix(size_t size) && {
    return Build("prefix", Opening(), job_.source.text.substr(0, size), "");
  }

 private:
  // A PCH knows its files by path, so a path's meaning never depends on order.
  absl::StatusOr<VirtualFiles> Build(const char* name,
                                     const std::string& opening,
                                     const std::string& source,
                                     const std::string& ending) {
    RETURN_IF_ERROR(AddPrelude());
    for (const auto& [vendors, ours] : job_.dialect.headers)
      Add(kVendorHeaders + vendors, SystemInclude("library/" + ours));
    AddUserHeaders();
    llvm::append_range(files_.arguments, SearchPath(job_));
    const char* closing =
        job_.settings.default_device ? "\n\n#pragma clang attribute pop\n" : "";
    files_.arguments.push_back(AddUnnamed(
        name, Named("<command line>", opening) +
                  Named(job_.source.name, source) + closing + ending));
    files_.file_system = OverDiskAndBuiltins(memory_, job_);
    return std::move(files_);
  }

  void Add(const std::string& path, const std::string& text) {
    memory_->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text, path));
  }

  // `name` gets a # before its last part.
  std::string AddUnnamed(std::string name, const std::string& text) {
    const std::string path = kUnnamed + name.insert(name.rfind('/') + 1, "#");
    Add(path, text);
    return path;
  }

  absl::Status AddPrelude() {
    const std::string path =
        absl::StrFormat("%s%s%02d.pch", kBuiltinFiles, job_.dialect.prelude,
                        job_.settings.standard);
    files_.prelude_size = BuiltinFileSize(path);
    if (files_.prelude_size == 0)
      return MakeError(ErrorKind::kInvalidOption,
                       "there is no prelude '%s' for C++%02d",
                       job_.dialect.prelude, job_.settings.standard);
    files_.arguments = {"-include-pch", job_.precompiled ? kUsersPch : path,
                        "-fno-validate-pch"};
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
      const std::string path =
          AddUnnamed(absl::BytesToHexString(header.name) + "/" +
                         header.name.substr(header.name.rfind('/') + 1),
                     text);
      files_.aliases.emplace_back('"' + header.name + '"', path);
      files_.aliases.emplace_back('<' + header.name + '>', path);
    }
  }

  // The prelude has made functions device functions already.
  std::string DefaultSpace() const {
    return job_.settings.default_device
               ? "#pragma clang attribute push(__device__, "
                 "apply_to = variable(is_global))\n"
               : "";
  }

  std::string Opening() {
    return Include(AddUnnamed(
               "macros", Named("<command line>", MacroDefinitions(job_)))) +
           Include(AddUnnamed(
               "tail", SystemInclude("tails/" + job_.dialect.prelude_tail))) +
           DefaultSpace() + PreIncludes(job_);
  }

  const CompileJob& job_;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> memory_;
  VirtualFiles files_;
};

}  // namespace

absl::StatusOr<VirtualFiles> LayOutProgram(const CompileJob& job) {
  return Layout(job).Program();
}

absl::StatusOr<VirtualFiles> LayOutPrefix(const CompileJob& job, size_t size,
                                          std::set<std::string>& sought_names) {
  ASSIGN_OR_RETURN(VirtualFiles files, Layout(job).Prefix(size));
  files.file_system = Watched(files.file_system, [&](const std::string& path) {
    const std::string name = path.substr(path.rfind('/') + 1);
    sought_names.insert(name);
    if (name.starts_with('#')) sought_names.insert(name.substr(1));
    return std::error_code();
  });
  return files;
}

std::string DescribeLayout(const CompileJob& job) {
  return absl::StrCat(MacroDefinitions(job), PreIncludes(job),
                      job.settings.default_device,
                      absl::StrJoin(SearchPath(job), "\n"));
}

}  // namespace gpurtc
