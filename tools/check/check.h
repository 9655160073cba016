// `gpurtc check`: runs a program under the checker, and reports what it found.
#ifndef GPURTC_TOOLS_CHECK_CHECK_H_
#define GPURTC_TOOLS_CHECK_CHECK_H_

#include "tools/gpurtc/command_line.h"

namespace gpurtc {

int CheckCommand(const Arguments& arguments);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_CHECK_CHECK_H_
