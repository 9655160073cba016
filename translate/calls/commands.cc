// What the program behind nvcc and its kin asks of the core.
#include "rtc/commands/run_command.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {

absl::Status RunCommand(Call& /*call*/, const char* name,
                        const char* const* arguments, size_t count) {
  return gpurtc::RunCommand(name, {arguments, arguments + count});
}

}  // namespace gpurtc::calls
