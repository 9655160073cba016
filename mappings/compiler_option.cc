#include "mappings/compiler_option.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "mappings/yaml.h"

namespace gpurtc {
namespace {

using Names = std::vector<std::string>;

Names SettingNames(bool is_command) {
#define GPURTC_NAME(enumerator, name) name,
  Names names = {GPURTC_SETTINGS(GPURTC_NAME)};
  if (is_command)
    names.insert(names.end(), {GPURTC_COMMAND_SETTINGS(GPURTC_NAME)});
#undef GPURTC_NAME
  return names;
}

absl::Status ReadForms(const YamlNode& parent, const char* key,
                       ValueForms& forms) {
  if (parent.Find(key) == nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto items, parent.Get<std::vector<YamlNode>>(key));
  forms = {};
  bool* const flags[] = {&forms.equals, &forms.next, &forms.joined,
                         &forms.spaced, &forms.digits};
  for (const YamlNode& item : items) {
    ASSIGN_OR_RETURN(const size_t index, item.OneOf({"equals", "next", "joined",
                                                     "spaced", "digits"}));
    *flags[index] = true;
  }
  return absl::OkStatus();
}

absl::Status ReadAlso(const YamlNode& map, const Names& settings,
                      CompilerOption& option) {
  RETURN_IF_ERROR(map.CheckKeys(settings));
  ASSIGN_OR_RETURN(const auto entries, map.Entries());
  for (const auto& [name, value] : entries) {
    Assignment& assignment = option.also.emplace_back();
    assignment.setting = static_cast<Setting>(
        std::ranges::find(settings, name) - settings.begin());
    ASSIGN_OR_RETURN(assignment.value, value.As<std::string>());
  }
  return absl::OkStatus();
}

// A row is a map, or for a plain flag just the setting's name.
absl::Status ReadRow(const YamlNode& row, const Names& settings,
                     CompilerOption& option) {
  ASSIGN_OR_RETURN(const YamlNode name, row.IsScalar() ? row : row.Get("sets"));
  ASSIGN_OR_RETURN(const size_t setting, name.OneOf(settings));
  option.setting = static_cast<Setting>(setting);
  if (row.IsScalar()) return absl::OkStatus();

  RETURN_IF_ERROR(row.CheckKeys({"sets", "to", "takes", "forms", "split", "as",
                                 "also", "checked_late", "accumulates",
                                 "least_architecture", "implies", "macros"}));
  if (row.Find("takes") != nullptr) {
    ASSIGN_OR_RETURN(option.takes, row.Get<std::string>("takes"));
  }
  if (const YamlNode* split = row.Find("split")) {
    ASSIGN_OR_RETURN(const size_t index,
                     split->OneOf({"none", "commas", "options"}));
    option.split = static_cast<ValueSplit>(index);
  }
  if (const YamlNode* also = row.Find("also"))
    RETURN_IF_ERROR(ReadAlso(*also, settings, option));
  RETURN_IF_ERROR(row.GetIfPresent("to", option.flag_value));
  RETURN_IF_ERROR(ReadForms(row, "forms", option.forms));
  RETURN_IF_ERROR(row.GetIfPresent("as", option.patterns));
  RETURN_IF_ERROR(row.GetIfPresent("checked_late", option.is_checked_late));
  RETURN_IF_ERROR(
      row.GetIfPresent("least_architecture", option.least_architecture));
  RETURN_IF_ERROR(row.GetIfPresent("accumulates", option.accumulates));
  RETURN_IF_ERROR(row.GetIfPresent("implies", option.implies));
  return row.GetIfPresent("macros", option.macros);
}

}  // namespace

absl::StatusOr<std::vector<CompilerOption>> ReadCompilerOptions(
    const YamlNode& file, bool is_command) {
  std::vector<CompilerOption> options;
  const YamlNode* table = file.Find("options");
  if (table == nullptr) return options;
  ValueForms usual_forms;
  RETURN_IF_ERROR(ReadForms(file, "value_forms", usual_forms));
  const Names settings = SettingNames(is_command);
  ASSIGN_OR_RETURN(const auto rows, table->Entries());
  for (const auto& [names, row] : rows) {
    CompilerOption& option = options.emplace_back();
    option.names = absl::StrSplit(names, ' ');
    option.forms = usual_forms;
    RETURN_IF_ERROR(ReadRow(row, settings, option));
  }
  return options;
}

}  // namespace gpurtc
