// Counts each API's starts of its management library, which may nest.
#ifndef GPURTC_LIBRARIES_MANAGEMENT_SESSIONS_H_
#define GPURTC_LIBRARIES_MANAGEMENT_SESSIONS_H_

#include <string>

#include "absl/status/status.h"

namespace gpurtc::management {

// All are thread-safe, and work in a forked child.
void StartSession(const std::string& api);
absl::Status EndSession(const std::string& api);
absl::Status CheckSession(const std::string& api);

}  // namespace gpurtc::management

#endif  // GPURTC_LIBRARIES_MANAGEMENT_SESSIONS_H_
