// Tells which of a compiler's options a string is.
#ifndef GPURTC_MAPPINGS_OPTION_USE_H_
#define GPURTC_MAPPINGS_OPTION_USE_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mappings/compiler_option.h"

namespace gpurtc {

struct OptionUse {
  const CompilerOption* option = nullptr;
  std::string name;
  std::optional<std::string> value;  // None if it is still to come.
  std::vector<std::string> words;    // As they were written.
};

// Finds the option with the longest name that `argument` could start with.
std::optional<OptionUse> RecognizeOption(
    std::span<const CompilerOption> options, std::string_view argument);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_OPTION_USE_H_
