#include "mappings/dialect.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <mutex>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "mappings/extended_file.h"
#include "mappings/sdks.h"
#include "mappings/yaml.h"
#include "support/fork_safe_mutex.h"

namespace gpurtc {
namespace {

using Entries = std::vector<YamlNode::Entry>;

absl::StatusOr<Entries> EntriesOf(const YamlNode& parent, const char* key) {
  const YamlNode* map = parent.Find(key);
  if (map == nullptr) return Entries();
  return map->Entries();
}

// Reads a list of the names of the flags that are set.
absl::Status ReadFlags(
    const YamlNode& parent, const char* key,
    const std::vector<std::pair<std::string, bool*>>& flags) {
  std::vector<YamlNode> items;
  RETURN_IF_ERROR(parent.GetIfPresent(key, items));
  std::vector<std::string> names;
  names.reserve(flags.size());
  for (const auto& [name, flag] : flags) names.push_back(name);
  for (const YamlNode& item : items) {
    ASSIGN_OR_RETURN(const size_t index, item.OneOf(names));
    *flags[index].second = true;
  }
  return absl::OkStatus();
}

#define GPURTC_FLAG(rules, field) {#field, &(rules).field}

absl::Status ReadRules(const YamlNode& root, Dialect& dialect) {
  LanguageRules& language = dialect.language;
  RETURN_IF_ERROR(ReadFlags(root, "language",
                            {GPURTC_FLAG(language, ignores_host_code),
                             GPURTC_FLAG(language, follows_edg),
                             GPURTC_FLAG(language, bounds_only_kernels),
                             GPURTC_FLAG(language, int128_needs_option),
                             GPURTC_FLAG(language, allows_unicode_identifiers),
                             GPURTC_FLAG(language, refuses_thread_local),
                             GPURTC_FLAG(language, clamps_shifts),
                             GPURTC_FLAG(language, has_short_pointers),
                             GPURTC_FLAG(language, exports_static_names),
                             GPURTC_FLAG(language, defines_extern_variables)}));
  IncludeRules& includes = dialect.includes;
  RETURN_IF_ERROR(ReadFlags(root, "includes",
                            {GPURTC_FLAG(includes, searches_working_folder),
                             GPURTC_FLAG(includes, searches_program_folder),
                             GPURTC_FLAG(includes, headers_are_files)}));
  ProgramRules& program = dialect.program;
  return ReadFlags(root, "program",
                   {GPURTC_FLAG(program, refuses_empty_text),
                    GPURTC_FLAG(program, last_duplicate_header_wins),
                    GPURTC_FLAG(program, failure_clears_outputs),
                    GPURTC_FLAG(program, ignores_name_order),
                    GPURTC_FLAG(program, ampersand_is_optional),
                    GPURTC_FLAG(program, lowers_static_names),
                    GPURTC_FLAG(program, skips_other_names),
                    GPURTC_FLAG(program, bad_option_fails_compilation),
                    GPURTC_FLAG(program, refuses_second_architecture),
                    GPURTC_FLAG(program, merges_architectures),
                    GPURTC_FLAG(program, relocatable_is_ir),
                    GPURTC_FLAG(program, trims_options),
                    GPURTC_FLAG(program, warns_of_changed_options)});
}

absl::Status ReadPchRules(const YamlNode& root, Dialect& dialect) {
  const YamlNode* node = root.Find("pch");
  if (node == nullptr) return absl::OkStatus();
  RETURN_IF_ERROR(node->CheckKeys({"stop_pragmas", "forbidding_pragmas",
                                   "disabling_variables", "heap_variable",
                                   "heap_size", "flags"}));
  PchRules& pch = dialect.pch;
  RETURN_IF_ERROR(node->GetIfPresent("stop_pragmas", pch.stop_pragmas));
  RETURN_IF_ERROR(
      node->GetIfPresent("forbidding_pragmas", pch.forbidding_pragmas));
  RETURN_IF_ERROR(
      node->GetIfPresent("disabling_variables", pch.disabling_variables));
  RETURN_IF_ERROR(node->GetIfPresent("heap_variable", pch.heap_variable));
  RETURN_IF_ERROR(node->GetIfPresent("heap_size", pch.heap_size));
  return ReadFlags(
      *node, "flags",
      {GPURTC_FLAG(pch, heap_is_a_limit), GPURTC_FLAG(pch, any_value_disables),
       GPURTC_FLAG(pch, pragma_forbids_use),
       GPURTC_FLAG(pch, folder_holds_automatic)});
}

#undef GPURTC_FLAG

absl::Status ReadOptions(const YamlNode& root, Dialect& dialect) {
  ASSIGN_OR_RETURN(dialect.options,
                   ReadCompilerOptions(root, /*is_command=*/false));
  ASSIGN_OR_RETURN(dialect.default_standard, root.Get<int>("default_standard"));
  RETURN_IF_ERROR(
      root.GetIfPresent("option_variable", dialect.option_variable));
  return root.GetIfPresent("conflicts", dialect.conflicts);
}

absl::Status ReadArchitectures(const YamlNode& root, Dialect& dialect) {
  std::string virtual_prefix;
  RETURN_IF_ERROR(root.GetIfPresent("virtual_prefix", virtual_prefix));
  ASSIGN_OR_RETURN(dialect.features, ReadFeatures(root));
  ASSIGN_OR_RETURN(const Entries rows, EntriesOf(root, "architectures"));
  std::vector<std::string> names;
  for (const auto& [name, row] : rows) {
    RETURN_IF_ERROR(row.CheckKeys({"number", "suffixes", "profile", "warp_size",
                                   "macros", "deprecated"}));
    TargetArchitecture& architecture = dialect.architectures.emplace_back();
    architecture.name = names.emplace_back(name);
    ASSIGN_OR_RETURN(architecture.number, row.Get<int>("number"));
    if (!virtual_prefix.empty())
      architecture.virtual_name =
          virtual_prefix + std::to_string(architecture.number);
    RETURN_IF_ERROR(row.GetIfPresent("suffixes", architecture.suffixes));
    RETURN_IF_ERROR(row.GetIfPresent("profile", architecture.profile));
    RETURN_IF_ERROR(row.GetIfPresent("warp_size", architecture.warp_size));
    RETURN_IF_ERROR(row.GetIfPresent("macros", architecture.macros));
    RETURN_IF_ERROR(row.GetIfPresent("deprecated", architecture.is_deprecated));
    for (const Feature& feature : dialect.features) {
      if (feature.IsOn(name))
        std::ranges::copy(feature.macros,
                          std::back_inserter(architecture.macros));
    }
  }
  std::ranges::sort(dialect.architectures, {}, &TargetArchitecture::number);

  ASSIGN_OR_RETURN(const YamlNode foreign, root.Get("foreign_architecture"));
  RETURN_IF_ERROR(foreign.CheckKeys({"name", "major", "minor"}));
  ASSIGN_OR_RETURN(const YamlNode name, foreign.Get("name"));
  ASSIGN_OR_RETURN(const size_t index, name.OneOf(names));
  dialect.foreign_architecture.name = names[index];
  ASSIGN_OR_RETURN(dialect.foreign_architecture.major,
                   foreign.Get<uint32_t>("major"));
  ASSIGN_OR_RETURN(dialect.foreign_architecture.minor,
                   foreign.Get<uint32_t>("minor"));
  return root.GetIfPresent("default_architecture",
                           dialect.default_architecture);
}

absl::Status ReadPredefinitions(const YamlNode& root, Dialect& dialect) {
  RETURN_IF_ERROR(root.GetIfPresent("macros", dialect.macros));
  std::vector<std::string> versions;
  RETURN_IF_ERROR(root.GetIfPresent("version_macros", versions));
  dialect.macros.insert(dialect.macros.end(), versions.begin(), versions.end());
  RETURN_IF_ERROR(
      root.GetIfPresent("relocatable_macros", dialect.relocatable_macros));
  RETURN_IF_ERROR(
      root.GetIfPresent("warp_size_macros", dialect.warp_size_macros));
  ASSIGN_OR_RETURN(const Entries suffixes, EntriesOf(root, "suffix_macros"));
  for (const auto& [suffix, macros] : suffixes) {
    if (suffix.size() != 1) return macros.Error("a suffix is one letter");
    ASSIGN_OR_RETURN(dialect.suffix_macros[suffix[0]],
                     macros.As<std::vector<std::string>>());
  }
  ASSIGN_OR_RETURN(dialect.prelude, root.Get<std::string>("prelude"));
  ASSIGN_OR_RETURN(dialect.prelude_tail, root.Get<std::string>("prelude_tail"));
  ASSIGN_OR_RETURN(const Entries headers, EntriesOf(root, "headers"));
  for (const auto& [name, ours] : headers) {
    ASSIGN_OR_RETURN(dialect.headers[name], ours.As<std::string>());
  }
  return absl::OkStatus();
}

absl::Status ReadAssembly(const YamlNode& root, Dialect& dialect) {
  const YamlNode* node = root.Find("assembly");
  if (node == nullptr) return absl::OkStatus();
  RETURN_IF_ERROR(
      node->CheckKeys({"language", "prefix", "modifiers", "constraints"}));
  AssemblySpelling& spelling = dialect.assembly;
  spelling.language = AssemblySpelling::Language::kPtx;
  if (const YamlNode* language = node->Find("language")) {
    ASSIGN_OR_RETURN(const size_t index,
                     language->OneOf({"unknown", "ptx", "gcn"}));
    spelling.language = static_cast<AssemblySpelling::Language>(index);
  }
  for (const auto& [key, table] : {std::pair{"modifiers", &spelling.modifiers},
                                   {"constraints", &spelling.constraints}}) {
    ASSIGN_OR_RETURN(const Entries entries, EntriesOf(*node, key));
    for (const auto& [name, value] : entries) {
      ASSIGN_OR_RETURN((*table)[name], value.As<std::string>());
    }
  }
  return node->GetIfPresent("prefix", spelling.prefix);
}

absl::Status ReadLogging(const YamlNode& root, Dialect& dialect) {
  ASSIGN_OR_RETURN(const YamlNode style, root.Get("log_style"));
  ASSIGN_OR_RETURN(const size_t index, style.OneOf({"clang", "edg"}));
  dialect.log_style = static_cast<LogStyle>(index);
  ASSIGN_OR_RETURN(dialect.default_program_name,
                   root.Get<std::string>("default_program_name"));
  ASSIGN_OR_RETURN(const Entries numbers,
                   EntriesOf(root, "diagnostic_numbers"));
  for (const auto& [text, groups] : numbers) {
    int number = 0;
    if (!absl::SimpleAtoi(text, &number))
      return groups.Error("'" + text + "' is not a number");
    ASSIGN_OR_RETURN(dialect.diagnostic_numbers[number],
                     groups.As<std::vector<std::string>>());
  }
  ASSIGN_OR_RETURN(const Entries tags, EntriesOf(root, "diagnostic_tags"));
  for (const auto& [tag, number] : tags) {
    ASSIGN_OR_RETURN(dialect.diagnostic_tags[tag], number.As<int>());
  }
  RETURN_IF_ERROR(
      root.GetIfPresent("diagnostic_pragma", dialect.diagnostic_pragma));
  RETURN_IF_ERROR(
      root.GetIfPresent("ignored_pragmas", dialect.ignored_pragmas));
  return root.GetIfPresent("warnings", dialect.warnings);
}

absl::StatusOr<Dialect> ReadDialect(const std::string& api,
                                    const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const ExtendedFile file,
                   LoadExtendedFile(folder / "compiler.yaml"));
  const YamlNode& root = file.root;
  RETURN_IF_ERROR(root.CheckKeys({"format",
                                  "extends",
                                  "architectures",
                                  "features",
                                  "virtual_prefix",
                                  "default_architecture",
                                  "foreign_architecture",
                                  "default_standard",
                                  "value_forms",
                                  "options",
                                  "option_variable",
                                  "conflicts",
                                  "macros",
                                  "version_macros",
                                  "relocatable_macros",
                                  "suffix_macros",
                                  "warp_size_macros",
                                  "prelude",
                                  "prelude_tail",
                                  "headers",
                                  "assembly",
                                  "log_style",
                                  "default_program_name",
                                  "warnings",
                                  "diagnostic_numbers",
                                  "diagnostic_tags",
                                  "diagnostic_pragma",
                                  "ignored_pragmas",
                                  "pch",
                                  "language",
                                  "includes",
                                  "program"}));
  Dialect dialect;
  dialect.api = api;
  dialect.definition = file.text;
  for (const auto read : {ReadArchitectures, ReadOptions, ReadPredefinitions,
                          ReadAssembly, ReadLogging, ReadRules, ReadPchRules}) {
    RETURN_IF_ERROR(read(root, dialect));
  }
  return dialect;
}

absl::StatusOr<Dialect> FindDialect(const std::string& name) {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  for (const Sdk& sdk : sdks) {
    if (sdk.name == name || sdk.api == name)
      return ReadDialect(sdk.api, sdk.folder);
  }
  ASSIGN_OR_RETURN(std::vector<std::string> choices, ListApis());
  if (std::ranges::count(choices, name) != 0)
    return ReadDialect(name, ApisFolder() / name);
  for (const Sdk& sdk : sdks) choices.push_back(sdk.name);
  return MakeError(ErrorKind::kInvalidProfile,
                   "There is no dialect '%s' in %s, which has: %s.", name,
                   ApisFolder().string(), absl::StrJoin(choices, " "));
}

}  // namespace

absl::StatusOr<const Dialect*> LoadDialect(std::string_view name) {
  static auto* const loaded = new std::map<std::string, Dialect, std::less<>>;
  const std::scoped_lock lock(ForkSafeMutex<Dialect>());
  if (const auto found = loaded->find(name); found != loaded->end())
    return &found->second;
  ASSIGN_OR_RETURN(Dialect dialect, FindDialect(std::string(name)));
  return &loaded->emplace(name, std::move(dialect)).first->second;
}

}  // namespace gpurtc
