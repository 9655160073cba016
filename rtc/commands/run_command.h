// nvcc, hipcc, mcc and hgcc.
#ifndef GPURTC_RTC_COMMANDS_RUN_COMMAND_H_
#define GPURTC_RTC_COMMANDS_RUN_COMMAND_H_

#include <string>

#include "absl/status/status.h"
#include "rtc/commands/words.h"

namespace gpurtc {

// Acts as the command that is installed under `name`, with this process's
// standard streams and signals. An error has no message if one was printed.
absl::Status RunCommand(const std::string& name, Words arguments);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_RUN_COMMAND_H_
