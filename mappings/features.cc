#include "mappings/features.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/str_join.h"
#include "mappings/yaml.h"

namespace gpurtc {
namespace {

using Words = std::vector<std::string_view>;

constexpr char kDigits[] = "0123456789";

Words Split(std::string_view text, char separator) {
  Words words;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    words.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return words;
}

bool MatchesName(std::string_view pattern, std::string_view name) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  return name.starts_with(pattern.substr(0, star)) &&
         name.substr(star).ends_with(pattern.substr(star + 1));
}

bool AnyMatchesName(const std::vector<std::string>& patterns,
                    std::string_view name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return MatchesName(pattern, name);
  });
}

// The first number in `text`, or 0.
size_t NumberIn(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of(kDigits), text.size()));
  size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

bool MatchesArchitecture(std::string_view pattern, std::string_view name) {
  if (pattern.ends_with('+')) return NumberIn(name) >= NumberIn(pattern);
  if (pattern.ends_with('-')) return NumberIn(name) <= NumberIn(pattern);
  return MatchesName(pattern, name);
}

bool IsAmong(std::string_view word, std::string_view choices) {
  return std::ranges::any_of(Split(choices, '|'), [&](std::string_view choice) {
    return MatchesName(choice, word);
  });
}

bool MatchesInstruction(std::string_view pattern, Words words,
                        size_t operands) {
  if (const size_t slash = pattern.find('/'); slash != std::string_view::npos) {
    if (NumberIn(pattern.substr(slash)) != operands) return false;
    pattern = pattern.substr(0, slash);
  }
  const Words wanted = Split(pattern, '.');
  if (!IsAmong(words[0], wanted[0])) return false;
  words.erase(words.begin());
  for (std::string_view choices : std::span(wanted).subspan(1)) {
    const bool must_be_absent = choices.starts_with('!');
    choices.remove_prefix(must_be_absent ? 1 : 0);
    const auto found = std::ranges::find_if(
        words, [&](std::string_view word) { return IsAmong(word, choices); });
    if ((found == words.end()) != must_be_absent) return false;
    if (!must_be_absent) words.erase(found);
  }
  return true;
}

absl::Status ReadFunctions(const YamlNode& row, Feature& feature) {
  std::vector<std::string> entries;
  RETURN_IF_ERROR(row.GetIfPresent("functions", entries));
  for (const std::string& entry : entries) {
    const size_t open = entry.find('(');
    if (open == std::string::npos) {
      feature.functions.push_back(entry);
    } else {
      feature.overloads[entry.substr(0, open)].insert(
          entry.substr(open + 1, entry.size() - open - 2));
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool Feature::IsOn(std::string_view architecture) const {
  return std::ranges::any_of(architectures, [&](const std::string& pattern) {
    return MatchesArchitecture(pattern, architecture);
  });
}

bool Feature::IsObsolete() const {
  return !architectures.empty() && architectures.back().ends_with('-');
}

std::string Feature::DescribeArchitectures() const {
  return absl::StrJoin(
      architectures, ", ", [](std::string* out, const std::string& pattern) {
        const bool is_range = pattern.ends_with('+') || pattern.ends_with('-');
        out->append(pattern, 0, pattern.size() - (is_range ? 1 : 0));
        if (is_range)
          *out += pattern.ends_with('+') ? " and later" : " and earlier";
      });
}

bool Feature::HasBuiltin(std::string_view name) const {
  return AnyMatchesName(builtins, name);
}

bool Feature::HasFunction(std::string_view name) const {
  return AnyMatchesName(functions, name);
}

bool Feature::HasInstruction(std::string_view opcode, size_t operands) const {
  const Words words = Split(opcode, '.');
  return std::ranges::any_of(instructions, [&](const std::string& pattern) {
    return MatchesInstruction(pattern, words, operands);
  });
}

absl::StatusOr<std::vector<Feature>> ReadFeatures(const YamlNode& file) {
  std::vector<Feature> features;
  const YamlNode* table = file.Find("features");
  if (table == nullptr) return features;
  ASSIGN_OR_RETURN(const auto rows, table->Entries());
  for (const auto& [name, row] : rows) {
    RETURN_IF_ERROR(
        row.CheckKeys({"architectures", "warp_size", "builtins", "functions",
                       "instructions", "macros", "switch_macro"}));
    Feature& feature = features.emplace_back();
    feature.name = name;
    ASSIGN_OR_RETURN(feature.architectures,
                     row.Get<std::vector<std::string>>("architectures"));
    RETURN_IF_ERROR(row.GetIfPresent("warp_size", feature.warp_size));
    RETURN_IF_ERROR(row.GetIfPresent("builtins", feature.builtins));
    RETURN_IF_ERROR(ReadFunctions(row, feature));
    RETURN_IF_ERROR(row.GetIfPresent("instructions", feature.instructions));
    RETURN_IF_ERROR(row.GetIfPresent("macros", feature.macros));
    RETURN_IF_ERROR(row.GetIfPresent("switch_macro", feature.switch_macro));
  }
  return features;
}

std::vector<const Feature*> FeaturesMissingFrom(std::span<const Feature> all,
                                                std::string_view architecture) {
  std::vector<const Feature*> missing;
  for (const Feature& feature : all) {
    if (!feature.IsOn(architecture)) missing.push_back(&feature);
  }
  return missing;
}

}  // namespace gpurtc
