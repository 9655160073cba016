// A kernel's source file, as the commands take it.
#ifndef GPURTC_TOOLS_GPURTC_SOURCE_FILE_H_
#define GPURTC_TOOLS_GPURTC_SOURCE_FILE_H_

#include <string>

#include "absl/status/statusor.h"

namespace gpurtc {

// "-" is standard input.
absl::StatusOr<std::string> ReadSource(const std::string& path);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_SOURCE_FILE_H_
