// The variables that make programs and builds find gpurtc's vendor libraries.
#ifndef GPURTC_TOOLS_GPURTC_ENVIRONMENT_H_
#define GPURTC_TOOLS_GPURTC_ENVIRONMENT_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

struct EnvironmentRequest {
  std::string profile;  // Empty keeps GPURTC_PROFILE as it is.
  // Preloading is all that beats a program's RPATH.
  bool preload = false;
  std::vector<std::string>
      sdks{};             // They override GPURTC_SDK's for their APIs.
  std::string program{};  // What will be started, if that is known.
};

using Environment = std::map<std::string, std::string>;

// The new value of each variable that must change. Fails on a bad profile or
// SDK.
absl::StatusOr<Environment> MakeEnvironment(const EnvironmentRequest& request);

// `export` lines for a POSIX shell.
std::string ShellCommands(const Environment& environment);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_ENVIRONMENT_H_
