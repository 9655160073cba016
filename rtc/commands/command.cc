#include "rtc/commands/command.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "mappings/yaml.h"
#include "support/data_directory.h"
#include "support/error.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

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

// A file's own options come before those of the file that it extends.
absl::Status ReadInto(const YamlNode& file, const fs::path& folder,
                      Command& command) {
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
                                  "architecture_names",
                                  "prefix",
                                  "runtime_header",
                                  "includes_runtime_header",
                                  "default_runtime",
                                  "runtimes",
                                  "per_thread_macro",
                                  "macros",
                                  "device_macros",
                                  "clang_arguments"}));
  ASSIGN_OR_RETURN(const YamlNode format, file.Get("format"));
  RETURN_IF_ERROR(format.OneOf({"1"}).status());
  ASSIGN_OR_RETURN(const auto options,
                   ReadCompilerOptions(file, /*is_command=*/true));
  command.options.insert(command.options.end(), options.begin(), options.end());
  std::string parent;
  RETURN_IF_ERROR(file.GetIfPresent("extends", parent));
  if (!parent.empty()) {
    ASSIGN_OR_RETURN(const YamlNode base, YamlNode::Load(folder / parent));
    if (base.Find("extends") != nullptr)
      return base.Error("a file that is extended cannot extend another");
    RETURN_IF_ERROR(ReadInto(base, folder, command));
  }
  for (const auto& [key, text] :
       {std::pair{"profile", &command.profile},
        {"version", &command.version},
        {"banner", &command.banner},
        {"binary_suffix", &command.binary_suffix},
        {"default_architecture", &command.default_architecture},
        {"prefix", &command.prefix},
        {"runtime_header", &command.runtime_header},
        {"default_runtime", &command.default_runtime},
        {"per_thread_macro", &command.per_thread_macro}}) {
    RETURN_IF_ERROR(file.GetIfPresent(key, *text));
  }
  for (const auto& [key, names] :
       {std::pair{"languages", &command.languages},
        {"host_only_arguments", &command.host_only_arguments},
        {"ignored_arguments", &command.ignored_arguments},
        {"macros", &command.macros},
        {"device_macros", &command.device_macros},
        {"clang_arguments", &command.clang_arguments}}) {
    RETURN_IF_ERROR(file.GetIfPresent(key, *names));
  }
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
  const fs::path folder = DataDirectory() / "mappings/apis";
  std::error_code error;
  for (const fs::directory_entry& api : fs::directory_iterator(folder, error)) {
    const fs::path path = api.path() / "command.yaml";
    if (!fs::exists(path, error)) continue;
    ASSIGN_OR_RETURN(const YamlNode file, YamlNode::Load(path));
    std::map<std::string, Words> suffixes;
    RETURN_IF_ERROR(ReadTable(file, "commands", suffixes));
    if (!suffixes.contains(name)) continue;

    Command command;
    command.name = name;
    command.suffixes = suffixes[name];
    ASSIGN_OR_RETURN(command.dialect,
                     LoadDialect(api.path().filename().string()));
    RETURN_IF_ERROR(ReadInto(file, folder, command));
    return command;
  }
  return MakeError(ErrorKind::kInvalidProfile,
                   "No command.yaml in %s describes '%s'. Run this program by "
                   "one of its names in sdk/bin.",
                   folder.string(), name);
}

}  // namespace gpurtc
