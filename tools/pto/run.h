// `gpurtc pto run`.
#ifndef GPURTC_TOOLS_PTO_RUN_H_
#define GPURTC_TOOLS_PTO_RUN_H_

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace gpurtc::pto {

struct RunRequest {
  std::vector<std::string> files;
  std::string root;
  std::string mode = "auto";  // Or manual.
  std::vector<std::string> flags;
  std::vector<std::string> arguments;
};

// Builds the program for the library's own simulator, and becomes it. Returns
// only on failure.
absl::Status Run(const RunRequest& request);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_RUN_H_
