// One vendor's compiler command, as mappings/apis/<api>/command.yaml describes
// it.
#ifndef GPURTC_TOOLS_COMPILER_COMMAND_H_
#define GPURTC_TOOLS_COMPILER_COMMAND_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/dialect.h"

namespace gpurtc {

// docs/single-source.md explains these, by their names in the YAML.
enum class Action : uint8_t {
  kAll,
  kHost,
  kLink,
  kDevice,
  kPhase,
  kOutput,
  kLanguage,
  kArchitecture,
  kCode,
  kGenerateCode,
  kRuntime,
  kOptionsFile,
  kSwitch,
  kImplies,
  kNoEffect,
  kUnsupported,
};

struct CommandOption {
  enum class Takes : uint8_t { kNothing, kValue, kList };

  std::vector<std::string> names;
  Action action = Action::kNoEffect;
  Takes takes = Takes::kNothing;
  std::vector<std::string> choices;  // If empty, any value will do.
  // What the action is given, with $ for the value. If empty, the value; or for
  // an argument to Clang, the option as it was written.
  std::vector<std::string> arguments;
};

struct Command {
  const Dialect* dialect = nullptr;
  std::string name;     // "nvcc"
  std::string profile;  // Whose device `native` means.
  std::string version;
  std::string banner;  // What -v starts with.
  std::string binary_suffix;

  std::vector<std::string> suffixes;   // Of files with device code.
  std::vector<std::string> languages;  // What -x calls such files.
  bool forwards_unknown_options = false;
  std::vector<CommandOption> options;

  std::string default_architecture;  // Empty: the device's.
  // Other names, each for one architecture or several.
  std::map<std::string, std::vector<std::string>> architecture_names;

  std::string prefix;  // The "cuda" of cudaMalloc.
  std::string runtime_header;
  std::string default_runtime;
  // The linker's arguments for each choice of runtime library.
  std::map<std::string, std::vector<std::string>> runtimes;
  std::string per_thread_macro;

  std::vector<std::string> macros;  // For files with device code.
  std::vector<std::string>
      device_macros;  // $NAME and $NUMBER are the architecture's.
  std::vector<std::string> clang_arguments;
};

// Finds the command that is installed under `name`.
absl::StatusOr<Command> LoadCommand(const std::string& name);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_COMPILER_COMMAND_H_
