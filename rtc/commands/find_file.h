#ifndef GPURTC_RTC_COMMANDS_FIND_FILE_H_
#define GPURTC_RTC_COMMANDS_FIND_FILE_H_

#include <string>

namespace gpurtc {

// The first path in `folder` that matches a shell's `pattern`, or "".
std::string FindFile(const std::string& folder, const std::string& pattern);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_FIND_FILE_H_
