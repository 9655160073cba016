// Reads a whole file.
#ifndef GPURTC_SUPPORT_READ_FILE_H_
#define GPURTC_SUPPORT_READ_FILE_H_

#include <string>

#include "absl/status/statusor.h"

namespace gpurtc {

// Fails with kFileNotFound, giving the path and the system's reason.
absl::StatusOr<std::string> ReadFile(const std::string& path);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_READ_FILE_H_
