// Runs the steps of a build, and keeps their temporary files.
#ifndef GPURTC_RTC_COMMANDS_RUNNER_H_
#define GPURTC_RTC_COMMANDS_RUNNER_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "rtc/commands/request.h"

namespace gpurtc {

// Each step is shown for -v, and left out for a dry run. One that fails has
// printed why, or says so in its error.
class Runner {
 public:
  Runner(const Request& request, std::filesystem::path scratch)
      : request_(request), scratch_(std::move(scratch)) {}

  const std::filesystem::path& scratch() const { return scratch_; }
  std::string Temporary(const char* suffix);

  absl::Status Program(const Words& words) const;
  absl::Status Clang(const Words& arguments) const;
  // For a caller that runs Clang itself, unless this returns false.
  bool AnnounceClang(const Words& arguments) const;
  // `step` runs Clang with `arguments`, and appends to the log that it is
  // given.
  absl::Status Clang(const Words& arguments,
                     absl::FunctionRef<absl::Status(std::string&)> step) const;

 private:
  // False if the step is not to run.
  bool Announce(const std::string& program, const Words& arguments) const;

  const Request& request_;
  const std::filesystem::path scratch_;
  int temporaries_ = 0;
};

// Runs work that uses the front end, and turns a crash of it into an error.
absl::Status GuardFrontEnd(absl::FunctionRef<absl::Status()> work);

// Empty if the file cannot be read.
std::string ContentsOf(const std::string& path);
// "-" is the standard output.
absl::Status WriteFile(const std::string& path, std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_RUNNER_H_
