// `gpurtc diff`.
#ifndef GPURTC_TOOLS_DIFF_COMMAND_H_
#define GPURTC_TOOLS_DIFF_COMMAND_H_

#include "tools/gpurtc/command_line.h"

namespace gpurtc {

int DiffCommand(const Arguments& arguments);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_DIFF_COMMAND_H_
