// Scratch space for a command. It takes over signals, so it is not for code
// that runs inside a user's program.
#ifndef GPURTC_SUPPORT_TEMPORARY_FOLDER_H_
#define GPURTC_SUPPORT_TEMPORARY_FOLDER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace gpurtc {

// A new private folder, which goes with its contents when this does, or when
// we are interrupted.
class TemporaryFolder {
 public:
  static absl::StatusOr<std::unique_ptr<TemporaryFolder>> Create();
  explicit TemporaryFolder(std::string path);
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  const std::string path_;
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_TEMPORARY_FOLDER_H_
