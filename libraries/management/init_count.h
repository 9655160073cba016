// Counts each API's starts of its management library, which may nest.
#ifndef GPURTC_LIBRARIES_MANAGEMENT_INIT_COUNT_H_
#define GPURTC_LIBRARIES_MANAGEMENT_INIT_COUNT_H_

#include <string>

#include "absl/status/status.h"

namespace gpurtc::management {

// All are thread-safe, and work in a forked child.
void CountInit(const std::string& api);
absl::Status CountShutdown(const std::string& api);
absl::Status CheckInitialized(const std::string& api);

}  // namespace gpurtc::management

#endif  // GPURTC_LIBRARIES_MANAGEMENT_INIT_COUNT_H_
