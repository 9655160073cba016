// `gpurtc pto`: tools for code in Huawei's Ascend PTO tile library.
#ifndef GPURTC_TOOLS_PTO_COMMAND_H_
#define GPURTC_TOOLS_PTO_COMMAND_H_

#include "tools/gpurtc/command_line.h"

namespace gpurtc {

int PtoCommand(const Arguments& arguments);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_PTO_COMMAND_H_
