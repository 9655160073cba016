// Gives every run of a program the same standard input.
#ifndef GPURTC_TOOLS_DIFF_INPUT_H_
#define GPURTC_TOOLS_DIFF_INPUT_H_

#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"

namespace gpurtc::diff {

// The first run gets our own input as it arrives, however late or endless that
// is, and later runs get what the first one got.
class Input {
 public:
  // Its files go in `folder`.
  static absl::StatusOr<std::unique_ptr<Input>> Open(const std::string& folder);
  explicit Input(std::string path) : path_(std::move(path)) {}

  // The file for each run to read.
  const std::string& path() const { return path_; }
  absl::Status EndFirstRun();

 private:
  std::string saved_path() const { return path_ + ".saved"; }
  void Relay(const std::stop_token& stop);

  const std::string path_;
  bool is_saved_ = false;
  std::jthread relay_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_INPUT_H_
