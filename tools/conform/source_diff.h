// `gpurtc diff KERNEL.cu`: one source through each vendor's runtime compiler,
// or a single-source file through its own vendor's nvcc or the like.
#ifndef GPURTC_TOOLS_CONFORM_SOURCE_DIFF_H_
#define GPURTC_TOOLS_CONFORM_SOURCE_DIFF_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/report/report.h"

namespace gpurtc {

struct SourceDiffRequest {
  std::string file{};  // Its suffix says whose spelling the options are in.
  std::vector<std::string> options{};
  // Each is compiled by its vendor's own API. Empty for the four defaults.
  std::vector<std::string> profiles{};
  std::vector<std::string> name_expressions{};
};

// A PortabilityReview must have been started. Leaves GPURTC_PROFILE changed.
absl::StatusOr<Report> DiffSource(const SourceDiffRequest& request);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_CONFORM_SOURCE_DIFF_H_
