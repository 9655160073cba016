// Says one compiler's options in another's spelling.
#ifndef GPURTC_TOOLS_CONFORM_OPTION_TRANSLATION_H_
#define GPURTC_TOOLS_CONFORM_OPTION_TRANSLATION_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mappings/device_profile.h"
#include "mappings/dialect.h"

namespace gpurtc::conform {

using Words = std::vector<std::string>;

// One option as the user wrote it, and what it means.
struct WrittenOption {
  Words words;
  const Dialect* dialect = nullptr;  // Null if none knows it.
  Setting setting = Setting::kUnsupported;
  std::string value{};
};

// Each option is read by the first of `dialects` that knows it.
std::vector<WrittenOption> ReadOptions(
    const Words& arguments, std::span<const Dialect* const> dialects);

struct TranslatedOption {
  enum class Treatment : uint8_t {
    kAsWritten,  // Also if there is no counterpart: the compiler decides.
    kRespelled,
    kIgnored,  // The compiler takes it, but not as it was meant.
    kNotNeeded,
  };

  Words words;
  Treatment treatment = Treatment::kAsWritten;
};

// Another vendor's architecture becomes that of `device`.
TranslatedOption Translate(const WrittenOption& option, const Dialect& dialect,
                           const DeviceProfile& device);

// Empty if the dialect has no option for it.
Words SpellOption(const Dialect& dialect, Setting setting,
                  const std::string& value);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_OPTION_TRANSLATION_H_
