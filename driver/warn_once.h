// Warnings that would otherwise repeat with every call.
#ifndef GPURTC_DRIVER_WARN_ONCE_H_
#define GPURTC_DRIVER_WARN_ONCE_H_

#include <string>

namespace gpurtc::driver {

// Logs a warning the first time that it is given. Thread-safe.
void WarnOnce(const std::string& message);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_WARN_ONCE_H_
