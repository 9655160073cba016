#include "tools/conform/option_translation.h"

#include <algorithm>

#include "mappings/option_use.h"

namespace gpurtc::conform {
namespace {

using Treatment = TranslatedOption::Treatment;

// The option at the start of `words`, if the dialect knows it.
std::optional<WrittenOption> ReadOption(std::span<const std::string> words,
                                        const Dialect& dialect) {
  const std::optional<OptionUse> use =
      RecognizeOption(dialect.options, words[0]);
  if (!use) return std::nullopt;
  WrittenOption option = {
      {words[0]}, &dialect, use->option->setting, use->value.value_or("")};
  if (!use->value && use->option->forms.next && words.size() > 1)
    option.value = option.words.emplace_back(words[1]);
  // Clang also has "gnu++17" and "c++1z", and HGRTC "c17".
  if (option.setting == Setting::kStandard && option.value.size() >= 2)
    option.value = "c++" + option.value.substr(option.value.size() - 2);
  return option;
}

bool HasArchitecture(const Dialect& dialect, const std::string& name) {
  return std::ranges::any_of(dialect.architectures, [&](const auto& each) {
    return name.starts_with(each.name) ||
           (!each.virtual_name.empty() && name.starts_with(each.virtual_name));
  });
}

Words Attach(const std::string& name, const ValueForms& forms,
             const std::string& value) {
  if (forms.joined && name.size() == 2) return {name + value};
  if (forms.equals) return {name + "=" + value};
  return forms.next ? Words{name, value} : Words{name + value};
}

}  // namespace

std::vector<WrittenOption> ReadOptions(
    const Words& arguments, std::span<const Dialect* const> dialects) {
  std::vector<WrittenOption> options;
  for (std::span rest(arguments); !rest.empty();
       rest = rest.subspan(options.back().words.size())) {
    std::optional<WrittenOption> option;
    for (const Dialect* dialect : dialects) {
      if (!option) option = ReadOption(rest, *dialect);
    }
    options.push_back(option.value_or(WrittenOption{.words = {rest[0]}}));
  }
  return options;
}

TranslatedOption Translate(const WrittenOption& option, const Dialect& dialect,
                           const DeviceProfile& device) {
  if (option.dialect == &dialect || option.setting == Setting::kNoEffect ||
      option.setting == Setting::kUnsupported)
    return {option.words};
  const std::string& value = option.setting == Setting::kArchitecture &&
                                     !HasArchitecture(dialect, option.value)
                                 ? device.arch
                                 : option.value;
  const std::optional<WrittenOption> here = ReadOption(option.words, dialect);
  if (here && here->setting == option.setting && here->value == value)
    return {option.words};
  if (Words words = SpellOption(dialect, option.setting, value); !words.empty())
    return {std::move(words), Treatment::kRespelled};
  if (option.setting == Setting::kInt128 &&
      !dialect.language.int128_needs_option)
    return {{}, Treatment::kNotNeeded};
  return {option.words, here ? Treatment::kIgnored : Treatment::kAsWritten};
}

Words SpellOption(const Dialect& dialect, Setting setting,
                  const std::string& value) {
  const std::string* shortest = nullptr;
  ValueForms forms;
  for (const CompilerOption& option : dialect.options) {
    if (option.setting != setting) continue;
    if (!option.takes) {
      if (option.flag_value == value) return {option.names[0]};
      continue;
    }
    for (const std::string& name : option.names) {
      if (shortest != nullptr && shortest->size() <= name.size()) continue;
      shortest = &name;
      forms = option.forms;
    }
  }
  return shortest != nullptr ? Attach(*shortest, forms, value) : Words();
}

}  // namespace gpurtc::conform
