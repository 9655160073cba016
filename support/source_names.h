// Turns mangled symbols back into the names that the source gives them.
#ifndef GPURTC_SUPPORT_SOURCE_NAMES_H_
#define GPURTC_SUPPORT_SOURCE_NAMES_H_

#include <string>
#include <string_view>

namespace gpurtc {

// "reduce<float>", without the parameters. A plain name stays as it is.
std::string SourceName(const std::string& symbol);

// The same for each mangled name in a message.
std::string WithSourceNames(std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_SOURCE_NAMES_H_
