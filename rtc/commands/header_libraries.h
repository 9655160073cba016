// Header libraries that come with a vendor's SDK and not with gpurtc, such as
// Thrust: where a user's copy is, and what to say when there is none.
#ifndef GPURTC_RTC_COMMANDS_HEADER_LIBRARIES_H_
#define GPURTC_RTC_COMMANDS_HEADER_LIBRARIES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/yaml.h"
#include "rtc/commands/words.h"

namespace gpurtc {

struct HeaderLibrary {
  Words headers;       // Patterns, as MatchesAny takes them.
  std::string advice;  // How to install it.
  std::string folder;  // Of the copy that was found, if any.
  // The folder has other headers too, which must not hide the system's.
  bool shares_folder = false;
};

// Reads a command's `header_libraries`, and looks for each.
absl::StatusOr<std::vector<HeaderLibrary>> FindHeaderLibraries(
    const YamlNode& command);

// The advice for the header that Clang's log reports as missing, or "".
std::string AdviceForMissingHeader(const std::vector<HeaderLibrary>& libraries,
                                   std::string_view log);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_HEADER_LIBRARIES_H_
