// Turns a vendor's option strings into neutral settings.
#ifndef GPURTC_RTC_OPTIONS_H_
#define GPURTC_RTC_OPTIONS_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/device_math.h"
#include "mappings/dialect.h"
#include "mappings/option_use.h"

namespace gpurtc {

struct MacroChange {
  std::string text;  // NAME, or for a definition also NAME=VALUE.
  bool undefines = false;
};

enum class Severity : uint8_t { kIgnored, kWarning, kError };

struct PchSettings {
  bool IsAskedFor() const {
    return automatic || !create.empty() || !use.empty();
  }

  bool automatic = false;
  std::string create;
  std::string use;
  std::string folder;
  bool verbose = true;
  bool messages = true;
  bool instantiate_templates = true;
};

struct Settings {
  bool HasLines() const { return line_info || debug_info || keeps_lines; }

  // Every option, with those that the environment adds.
  std::vector<std::string> arguments;
  std::vector<std::string> complaints;  // Warnings about the options.
  // Options that do nothing, and that Clang's driver would warn of.
  std::vector<std::string> unused_arguments;
  std::vector<std::string> unused_linker_inputs;

  std::string architecture;  // As the user spelled it; may be empty.
  std::vector<std::string> merged_architectures;  // All that were given.
  // Options that need at least this architecture number.
  std::map<std::string, int> least_architectures;
  uint32_t warp_size = 0;  // 0 for the architecture's usual one.
  int standard = 0;

  std::vector<MacroChange> macros;         // The user's, in order.
  std::vector<std::string> option_macros;  // Those that options define.
  std::vector<std::string> include_paths;
  std::vector<std::string> pre_includes;
  bool search_program_folder = true;

  bool default_device = false;
  bool int128 = false;
  bool builtin_move_forward = true;
  bool builtin_initializer_list = true;
  bool restrict_parameters = false;

  FloatMode float_mode;
  bool contract = true;

  bool relocatable = false;
  bool link_time_ir = false;
  uint32_t launch_bound = 0;  // For kernels that declare none.
  bool line_info = false;
  bool debug_info = false;   // Variables and types too.
  bool keeps_lines = false;  // For a tool, though the program did not ask.
  std::vector<std::string> clang_flags;

  bool warnings = true;
  std::vector<std::string> warning_flags;  // Clang's, without the "-W".
  std::map<int, Severity> severities;      // By the vendor's number.
  bool diagnostic_numbers = true;
  bool brief_diagnostics = false;

  bool cache = true;
  PchSettings pch;
  std::string time_file;  // "-" is the log.
  std::string time_trace_file;
};

// Fails with kInvalidOption, or kCompilation for an option that the vendor
// checks late.
absl::StatusOr<Settings> ParseOptions(const Dialect& dialect,
                                      std::span<const std::string> arguments);

// The steps of that, which the commands take too.

bool NeedsNextWord(const OptionUse& given);
// Also refuses an option that is not supported.
absl::Status CheckValue(const OptionUse& given);
std::vector<Assignment> AssignmentsOf(const OptionUse& given);
// Apply these first, so that explicit options override them.
absl::StatusOr<std::vector<Assignment>> ImpliedBy(
    const CompilerOption& option, std::span<const CompilerOption> options);
void Apply(const Assignment& assignment, Settings& settings);

// Splits at white space, as a shell would with its quotes and backslashes.
std::vector<std::string> SplitWords(std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_RTC_OPTIONS_H_
