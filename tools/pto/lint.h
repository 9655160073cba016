// `gpurtc pto lint`.
#ifndef GPURTC_TOOLS_PTO_LINT_H_
#define GPURTC_TOOLS_PTO_LINT_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/report/report.h"

namespace gpurtc::pto {

struct LintRequest {
  std::vector<std::string> files;  // Or folders.
  std::string root;
  std::vector<std::string> flags;
  bool errors_only = false;
};

// Fails if any file cannot be parsed.
absl::StatusOr<Report> Lint(const LintRequest& request);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINT_H_
