// One vendor's compiler command, as mappings/apis/<api>/command.yaml describes
// it.
#ifndef GPURTC_RTC_COMMANDS_COMMAND_H_
#define GPURTC_RTC_COMMANDS_COMMAND_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/dialect.h"
#include "rtc/commands/header_libraries.h"
#include "rtc/commands/words.h"

namespace gpurtc {

struct Command {
  const Dialect* dialect = nullptr;
  std::string name;     // "nvcc"
  std::string profile;  // Whose device `native` means.
  std::string version;
  std::string banner;  // What -v starts with.
  std::string binary_suffix;

  Words suffixes;   // Of files with device code.
  Words languages;  // What -x calls such files.
  bool forwards_unknown_options = false;
  std::vector<CompilerOption> options;
  // Patterns of the host compiler's arguments.
  Words host_only_arguments;
  Words ignored_arguments;
  bool preprocesses_host_side = false;  // -E always gives the device's.

  std::string default_architecture;  // Empty: the device's.
  Words default_set;                 // Built as well, if none is named.
  // Other names, each for one architecture or several.
  std::map<std::string, Words> architecture_names;

  std::string prefix;  // The "cuda" of cudaMalloc.
  std::string runtime_header;
  bool includes_runtime_header = true;  // Without being asked.
  std::string default_runtime;
  // The linker's arguments for each choice of runtime library.
  std::map<std::string, Words> runtimes;
  std::string per_thread_macro;
  std::string per_thread_suffix = "_ptsz";  // Of the launch call's symbol.

  Words macros;         // For files with device code.
  Words device_macros;  // $NAME and $NUMBER are the architecture's.
  Words host_macros;
  Words clang_arguments;
  std::vector<HeaderLibrary> header_libraries;
};

// Finds the command that is installed under `name` in SdkFolder().
absl::StatusOr<Command> LoadCommand(const std::string& name);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_COMMAND_H_
