// Tells which of a dialect's options a string is.
#ifndef GPURTC_MAPPINGS_OPTION_USE_H_
#define GPURTC_MAPPINGS_OPTION_USE_H_

#include <optional>
#include <string>
#include <string_view>

#include "mappings/dialect.h"

namespace gpurtc {

struct OptionUse {
  const CompilerOption* option = nullptr;
  std::string name;
  std::optional<std::string> value;  // None if it is still to come.
};

// Finds the option with the longest name that `argument` could start with.
std::optional<OptionUse> RecognizeOption(const Dialect& dialect,
                                         std::string_view argument);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_OPTION_USE_H_
