// `gpurtc compile`: one source file through the unified API.
#ifndef GPURTC_TOOLS_GPURTC_COMPILE_H_
#define GPURTC_TOOLS_GPURTC_COMPILE_H_

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace gpurtc {

struct CompileRequest {
  std::string source;   // A path, or "-" for standard input.
  std::string output;   // Likewise. Empty writes no image, and PTX to "-".
  std::string profile;  // Empty for the default.
  std::string dialect;  // Empty to go by the source's suffix.
  std::vector<std::string> sdks;
  bool ptx = false;
  std::vector<std::string> name_expressions;
  std::vector<std::string> options;
};

// Prints the log on stderr and lowered names on stdout. Source that does not
// compile is kCompilation.
absl::Status CompileFile(const CompileRequest& request);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_COMPILE_H_
