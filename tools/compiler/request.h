// What a compiler's command line asks for.
#ifndef GPURTC_TOOLS_COMPILER_REQUEST_H_
#define GPURTC_TOOLS_COMPILER_REQUEST_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/compiler/command.h"
#include "translate/call_site.h"

namespace gpurtc {

// Where the work stops. Of several, the last in this list wins.
enum class Phase : uint8_t {
  kLink,
  kArchive,
  kDeviceLink,
  kCompile,
  kFatBinary,
  kBinary,
  kPtx,
  kPreprocess,
  kVersion,
  kHelp
};

struct Input {
  enum class Kind : uint8_t { kSingleSource, kCxx, kC, kForLinker };

  Kind kind = Kind::kForLinker;
  std::string text;  // A path, or for the linker also an option.
};

struct Request {
  Phase phase = Phase::kLink;
  std::vector<Input> inputs;
  std::string output;

  // For Clang.
  std::vector<std::string> common_arguments;
  std::vector<std::string> host_arguments;

  gpurtcDeviceSettings device = {};
  std::vector<std::string> architectures;
  std::vector<std::string> codes;  // What is kept for `architectures`.
  std::vector<std::string> generated_codes;  // Each is "arch=A,code=B".
  std::string runtime;

  bool device_debug = false;
  bool verbose = false;
  bool dry_run = false;
  bool per_thread_stream = false;
};

absl::StatusOr<Request> ParseRequest(const Command& command,
                                     std::vector<std::string> arguments);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_COMPILER_REQUEST_H_
