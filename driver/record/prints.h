// Finds a kernel's calls of printf, and which of their arguments are results.
#ifndef GPURTC_DRIVER_RECORD_PRINTS_H_
#define GPURTC_DRIVER_RECORD_PRINTS_H_

#include <vector>

#include "driver/record/data_flow.h"
#include "driver/record/events.h"

namespace gpurtc::journal {

bool CallsPrintf(const llvm::Function& function);
std::vector<Print> FindPrints(const DataFlow& flow);

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_PRINTS_H_
