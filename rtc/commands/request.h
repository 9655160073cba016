// What a compiler's command line asks for.
#ifndef GPURTC_RTC_COMMANDS_REQUEST_H_
#define GPURTC_RTC_COMMANDS_REQUEST_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "rtc/commands/command.h"
#include "rtc/options.h"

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
  kSyntax,
  kPreprocess,
  kDependencies,
  // These need no input.
  kVirtualArchitectures,
  kRealArchitectures,
  kVersion,
  kHelp
};

struct Input {
  enum class Kind : uint8_t { kSingleSource, kCxx, kC, kForLinker };

  Kind kind = Kind::kForLinker;
  std::string text;  // A path, or for the linker also an option.
};

// What -M and its kin ask for.
struct DependencyRequest {
  bool wanted = false;
  bool system_headers = false;
  bool phony_targets = false;
  std::string file;
  Words targets;  // As make reads them.
};

struct Request {
  // The output that was named, else `name` in the output folder.
  std::string OutputOr(const std::string& name) const;

  Phase phase = Phase::kLink;
  std::vector<Input> inputs;
  Words options_files;  // Those that were read.
  std::string output;
  std::string output_folder;  // For outputs that `output` does not name.
  DependencyRequest dependencies;

  Words ignored_options;  // Those that have no effect here, as written.

  // Its clang_flags are for every run of Clang's driver.
  Settings settings;
  Words host_arguments;  // For the host's pass and the link.

  Words architectures;
  Words codes;            // What is kept for `architectures`.
  Words generated_codes;  // Each is "arch=A,code=B".
  std::string runtime;

  bool runs_program = false;
  Words run_arguments;

  bool verbose = false;
  bool dry_run = false;
  bool per_thread_stream = false;
};

absl::StatusOr<Request> ParseRequest(const Command& command, Words arguments);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_REQUEST_H_
