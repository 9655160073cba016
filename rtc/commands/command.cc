#include "rtc/commands/command.h"

#include <algorithm>
#include <utility>

#include "mappings/extended_file.h"
#include "mappings/sdks.h"
#include "rtc/commands/sdk_folder.h"
#include "support/error.h"

namespace gpurtc {
namespace {

absl::Status ReadTable(const YamlNode& file, const char* key,
                       std::map<std::string, Words>& table) {
  const YamlNode* node = file.Find(key);
  if (node == nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto entries, node->Entries());
  for (const auto& [name, values] : entries) {
    ASSIGN_OR_RETURN(table[name], values.As<Words>());
  }
  return absl::OkStatus();
}

absl::Status ReadInto(const YamlNode& file, Command& command) {
  RETURN_IF_ERROR(file.CheckKeys({"format",
                                  "extends",
                                  "commands",
                                  "profile",
                                  "version",
                                  "banner",
                                  "binary_suffix",
                                  "languages",
                                  "forwards_unknown_options",
                                  "value_forms",
                                  "options",
                                  "host_only_arguments",
                                  "ignored_arguments",
                                  "preprocesses_host_side",
                                  "default_architecture",
                                  "default_set",
                                  "architecture_names",
                                  "prefix",
                                  "runtime_header",
                                  "includes_runtime_header",
                                  "default_runtime",
                                  "runtimes",
                                  "per_thread_macro",
                                  "per_thread_suffix",
                                  "macros",
                                  "version_macros",
                                  "device_macros",
                                  "host_macros",
                                  "clang_arguments",
                                  "header_libraries"}));
  ASSIGN_OR_RETURN(command.header_libraries, FindHeaderLibraries(file));
  ASSIGN_OR_RETURN(command.options,
                   ReadCompilerOptions(file, /*is_command=*/true));
  for (const auto& [key, text] :
       {std::pair{"profile", &command.profile},
        {"version", &command.version},
        {"banner", &command.banner},
        {"binary_suffix", &command.binary_suffix},
        {"default_architecture", &command.default_architecture},
        {"prefix", &command.prefix},
        {"runtime_header", &command.runtime_header},
        {"default_runtime", &command.default_runtime},
        {"per_thread_macro", &command.per_thread_macro},
        {"per_thread_suffix", &command.per_thread_suffix}}) {
    RETURN_IF_ERROR(file.GetIfPresent(key, *text));
  }
  for (const auto& [key, names] :
       {std::pair{"languages", &command.languages},
        {"host_only_arguments", &command.host_only_arguments},
        {"ignored_arguments", &command.ignored_arguments},
        {"default_set", &command.default_set},
        {"macros", &command.macros},
        {"device_macros", &command.device_macros},
        {"host_macros", &command.host_macros},
        {"clang_arguments", &command.clang_arguments}}) {
    RETURN_IF_ERROR(file.GetIfPresent(key, *names));
  }
  Words versions;
  RETURN_IF_ERROR(file.GetIfPresent("version_macros", versions));
  Append(command.macros, versions);
  for (const auto& [key, flag] :
       {std::pair{"forwards_unknown_options",
                  &command.forwards_unknown_options},
        {"preprocesses_host_side", &command.preprocesses_host_side},
        {"includes_runtime_header", &command.includes_runtime_header}}) {
    RETURN_IF_ERROR(file.GetIfPresent(key, *flag));
  }
  RETURN_IF_ERROR(
      ReadTable(file, "architecture_names", command.architecture_names));
  return ReadTable(file, "runtimes", command.runtimes);
}

}  // namespace

absl::StatusOr<Command> LoadCommand(const std::string& name) {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  const std::string installed = SdkFolder().filename();
  for (const Sdk& sdk : sdks) {
    if (installed == "sdk" ? !sdk.is_default
                           : installed != InstalledFolderName(sdk))
      continue;
    ASSIGN_OR_RETURN(const ExtendedFile file,
                     LoadExtendedFile(sdk.folder / "command.yaml"));
    std::map<std::string, Words> suffixes;
    RETURN_IF_ERROR(ReadTable(file.root, "commands", suffixes));
    if (!suffixes.contains(name)) continue;

    Command command;
    command.name = name;
    command.suffixes = suffixes[name];
    ASSIGN_OR_RETURN(command.dialect, LoadDialect(sdk.name));
    RETURN_IF_ERROR(ReadInto(file.root, command));
    return command;
  }
  return MakeError(ErrorKind::kInvalidProfile,
                   "The SDK in %s has no command '%s'. Run this program by one "
                   "of its names in that SDK's bin folder.",
                   SdkFolder().string(), name);
}

}  // namespace gpurtc
