#include "tools/conform/single_source.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "support/data_directory.h"
#include "support/error.h"
#include "support/read_file.h"
#include "tools/gpurtc/child.h"
#include "tools/report/report.h"

namespace gpurtc::conform {

bool HasHostCode(const std::string& text) {
  static const llvm::Regex kHostCode(
      "<<<.*>>>|(^|[^[:alnum:]_])(int +main|"
      "(cuda|hip|musa|hggc)(Malloc|Memcpy|Launch|DeviceSynchronize)[A-Za-z]*) "
      "*\\(");
  return llvm::any_of(llvm::split(text, '\n'), [](llvm::StringRef line) {
    return !line.ltrim().starts_with('*') &&
           kHostCode.match(line.split("//").first.split("/*").first);
  });
}

absl::StatusOr<Compiled> CompileSingleSource(
    const Vendor& vendor, const std::string& profile, const SourceText& source,
    const std::vector<std::string>& options) {
  ASSIGN_OR_RETURN(const auto folder, TemporaryFolder::Create());
  const std::string image = folder->path() + "/image";
  ChildRequest request = {.command = vendor.device_side_command,
                          .environment = {{"GPURTC_PROFILE", profile}},
                          .output = folder->path() + "/log",
                          .errors = folder->path() + "/log"};
  request.command[0] = vendor.OurFolder() / "bin" / request.command[0];
  request.command.insert(request.command.end(), options.begin(), options.end());
  // A pipe cannot be read a second time.
  const bool is_pipe =
      source.file == "-" || !llvm::sys::fs::is_regular_file(source.file);
  request.command.insert(request.command.end(),
                         {is_pipe ? "-" : source.file, "-o", image});
  if (is_pipe) {
    request.input = folder->path() + "/input";
    RETURN_IF_ERROR(WriteOutput(request.input, source.text));
  }
  ASSIGN_OR_RETURN(const auto child, Child::Start(request));
  Compiled compiled;
  compiled.status = child->Wait().ok() ? 0 : 1;
  ASSIGN_OR_RETURN(compiled.log, ReadFile(request.errors));
  if (compiled.status != 0) return compiled;
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(image));
  RETURN_IF_ERROR(Measure(bytes, compiled));
  return compiled;
}

}  // namespace gpurtc::conform
