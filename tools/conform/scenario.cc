#include "tools/conform/scenario.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace gpurtc::conform {
namespace {

using Steps = std::vector<std::string>;

// The name of the function that a step calls or asks about; empty if none.
absl::string_view FunctionIn(absl::string_view step) {
  for (const absl::string_view word : absl::StrSplit(step, ' ')) {
    for (const absl::string_view prefix :
         {kCudaCompilerPrefix, kCudaDriverPrefix}) {
      if (absl::StartsWith(word, prefix) && word.size() > prefix.size() &&
          absl::ascii_isupper(word[prefix.size()]))
        return word.substr(0, word.find('('));
    }
  }
  return "";
}

absl::Status WriteOut(const Steps& steps, const YamlNode& routines,
                      Steps& written) {
  for (const std::string& step : steps) {
    if (const YamlNode* routine = routines.Find(step)) {
      ASSIGN_OR_RETURN(const Steps inner, routine->As<Steps>());
      RETURN_IF_ERROR(WriteOut(inner, routines, written));
    } else {
      written.push_back(step);
    }
  }
  return absl::OkStatus();
}

// What $it stands for in a scenario's name, and elsewhere.
absl::StatusOr<std::vector<std::pair<std::string, std::string>>> VariantsOf(
    const YamlNode& row) {
  const YamlNode* variants = row.Find("for");
  std::vector<std::pair<std::string, std::string>> pairs;
  if (variants == nullptr) {
    pairs.emplace_back();
  } else if (variants->IsMap()) {
    ASSIGN_OR_RETURN(const auto entries, variants->Entries());
    for (const auto& [label, node] : entries) {
      ASSIGN_OR_RETURN(std::string value, node.As<std::string>());
      pairs.emplace_back(label, std::move(value));
    }
  } else {
    ASSIGN_OR_RETURN(const Steps values, variants->As<Steps>());
    for (const std::string& value : values) pairs.emplace_back(value, value);
  }
  return pairs;
}

absl::Status ReadRow(const std::string& group, const YamlNode::Entry& entry,
                     const YamlNode& shared, std::vector<Scenario>& scenarios) {
  const auto& [name, row] = entry;
  RETURN_IF_ERROR(
      row.CheckKeys({"for", "source", "options", "steps", "alone"}));
  Scenario model;
  model.group = group;
  Steps steps;
  for (const YamlNode* node : {&shared, &row}) {
    RETURN_IF_ERROR(node->GetIfPresent("source", model.source));
    RETURN_IF_ERROR(node->GetIfPresent("options", model.options));
    RETURN_IF_ERROR(node->GetIfPresent("steps", steps));
    RETURN_IF_ERROR(node->GetIfPresent("alone", model.alone));
  }
  ASSIGN_OR_RETURN(const YamlNode routines, shared.Get("routines"));
  RETURN_IF_ERROR(WriteOut(steps, routines, model.steps));
  ASSIGN_OR_RETURN(const auto variants, VariantsOf(row));
  for (const auto& [label, value] : variants) {
    Scenario& scenario = scenarios.emplace_back(model);
    scenario.name = absl::StrReplaceAll(name, {{"$it", label}});
    absl::StrReplaceAll({{"$it", value}}, &scenario.source);
    absl::StrReplaceAll({{"$it", value}}, &scenario.options);
    for (std::string& step : scenario.steps)
      absl::StrReplaceAll({{"$it", value}}, &step);
  }
  return absl::OkStatus();
}

std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", absl::CEscape(text), "\"");
}

}  // namespace

bool Scenario::Uses(const char* prefix) const {
  return std::ranges::any_of(steps, [&](const std::string& step) {
    return absl::StartsWith(FunctionIn(step), prefix);
  });
}

std::string Scenario::Script(const Vendor& vendor,
                             const std::string& target) const {
  Steps words =
      absl::StrSplit(absl::StrReplaceAll(options, {{"$target", target}}), ' ');
  std::ranges::transform(words, words.begin(), Quoted);
  std::string script = absl::StrCat("source = ", Quoted(source),
                                    "\noptions = [", absl::StrJoin(words, ", "),
                                    "]\noption_count = ", words.size(), "\n");
  for (std::string step : steps) {
    if (const absl::string_view function = FunctionIn(step);
        !function.empty()) {
      step.replace(function.data() - step.data(), function.size(),
                   vendor.Spell(std::string(function)));
    }
    for (const auto& [field, number] : vendor.attributes)
      absl::StrReplaceAll({{"@" + field + ",", absl::StrCat(number, ",")}},
                          &step);
    absl::StrAppend(&script, step, "\n");
  }
  return script + "end\n";
}

absl::StatusOr<std::vector<Scenario>> LoadScenarios(
    const std::vector<std::string>& files) {
  ASSIGN_OR_RETURN(const YamlNode shared, LoadData("routines.yaml"));
  std::vector<Scenario> scenarios;
  for (const std::string& name : files) {
    ASSIGN_OR_RETURN(const YamlNode file, LoadData(name));
    ASSIGN_OR_RETURN(const auto groups, file.Entries());
    for (const auto& [group, node] : groups) {
      if (group == "format") continue;
      ASSIGN_OR_RETURN(const auto rows, node.Entries());
      for (const YamlNode::Entry& row : rows)
        RETURN_IF_ERROR(ReadRow(group, row, shared, scenarios));
    }
  }
  return scenarios;
}

}  // namespace gpurtc::conform
