// Collects what the library's review of kernels finds, for a command's report.
#ifndef GPURTC_TOOLS_PORTABILITY_REVIEW_H_
#define GPURTC_TOOLS_PORTABILITY_REVIEW_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "tools/gpurtc/child.h"
#include "tools/report/report.h"

namespace gpurtc {

class PortabilityReview {
 public:
  enum class Scope : uint8_t {
    kDefects,  // The known defects and limits of the device's stack.
    kPort,     // Those, and a port of the source to the device's language.
  };

  // Turns the review on in this process and in those that it starts.
  static absl::StatusOr<PortabilityReview> Start(Scope scope);

  // Adds the findings and notes. A profile gets the name that it has among the
  // report's subjects, and a kernel with a finding is no longer "same" in a
  // table.
  void AddTo(Report& report) const;

 private:
  explicit PortabilityReview(std::unique_ptr<TemporaryFolder> folder)
      : folder_(std::move(folder)) {}

  std::string path() const { return folder_->path() + "/review"; }

  std::unique_ptr<TemporaryFolder> folder_;
};

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_PORTABILITY_REVIEW_H_
