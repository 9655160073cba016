// Combines object files into a program, a library or a device link.
#ifndef GPURTC_RTC_COMMANDS_LINK_H_
#define GPURTC_RTC_COMMANDS_LINK_H_

#include <string>

#include "absl/status/status.h"
#include "rtc/commands/runner.h"

namespace gpurtc {

inline constexpr char kDefaultProgram[] = "a.out";

// The file that Combine writes.
std::string CombinedOutput(const Request& request);

// `inputs` holds files and the linker's options, in their order.
absl::Status Combine(const Command& command, const Request& request,
                     Runner& runner, const Words& inputs);

// Makes a link use only what gpurtc ships of Clang, such as its OpenMP library.
Words AdaptLinkArguments(Words arguments);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_LINK_H_
