#include "mappings/option_use.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace gpurtc {
namespace {

// The value that `rest`, which follows the option's name, attaches.
std::optional<std::string_view> AttachedValue(const ValueForms& forms,
                                              std::string_view name,
                                              std::string_view rest) {
  if (forms.equals && rest.starts_with('=')) return rest.substr(1);
  if (forms.spaced && rest.starts_with(' '))
    return rest.substr(
        std::min(rest.find_first_not_of(" \t\n\v\f\r"), rest.size()));
  if (forms.joined && !name.starts_with("--")) return rest;
  if (forms.digits && std::ranges::all_of(rest, absl::ascii_isdigit))
    return rest;
  return std::nullopt;
}

}  // namespace

std::optional<OptionUse> RecognizeOption(
    std::span<const CompilerOption> options, std::string_view argument) {
  std::optional<OptionUse> best;
  for (const CompilerOption& option : options) {
    for (const std::string& name : option.names) {
      if (argument == name) {
        return OptionUse{
            &option,
            name,
            option.takes ? std::nullopt : std::optional(option.flag_value),
            {std::string(argument)}};
      }
      if (!option.takes || !argument.starts_with(name) ||
          (best && best->name.size() > name.size()))
        continue;
      if (const auto value =
              AttachedValue(option.forms, name, argument.substr(name.size())))
        best = {&option, name, std::string(*value), {std::string(argument)}};
    }
  }
  return best;
}

}  // namespace gpurtc
