// Runs a program and watches over it.
#ifndef GPURTC_TOOLS_GPURTC_CHILD_H_
#define GPURTC_TOOLS_GPURTC_CHILD_H_

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "support/temporary_folder.h"
#include "tools/gpurtc/environment.h"

namespace gpurtc {

struct ChildRequest {
  std::vector<std::string> command{};  // The first word is looked up in PATH.
  Environment environment{};           // Set on top of ours.
  // Files for its standard streams, which it appends to. Empty leaves it ours.
  std::string input{};
  std::string output{};
  std::string errors{};
  // Its standard output goes wherever its standard error does.
  bool output_joins_errors = false;
};

// Replaces this process with the program. Returns errno if it cannot.
int Become(const ChildRequest& request);
absl::Status CannotRun(const std::string& program, int error);

struct Ending {
  // "exited with 3", "was killed by SIGSEGV" or "ran out of time".
  std::string Describe() const;
  bool ok() const { return exit_code == 0 && signal == 0 && !timed_out; }
  bool operator==(const Ending&) const = default;

  int exit_code = 0;
  int signal = 0;
  bool timed_out = false;
};

// Destroying it kills the program, if that still runs. So does our own death.
class Child {
 public:
  // Fails if the program cannot be run.
  static absl::StatusOr<std::unique_ptr<Child>> Start(
      const ChildRequest& request);
  explicit Child(pid_t pid) : pid_(pid) {}
  ~Child();

  // Empty while it still runs after `limit`.
  std::optional<Ending> WaitFor(std::chrono::milliseconds limit);
  // Kills it after `limit`.
  Ending Wait(std::optional<std::chrono::milliseconds> limit = std::nullopt);

 private:
  const pid_t pid_;
  std::optional<Ending> ending_;
};

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_CHILD_H_
