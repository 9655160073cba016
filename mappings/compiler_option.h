// An option of a vendor's run-time compiler or command, and the neutral setting
// that it changes.
#ifndef GPURTC_MAPPINGS_COMPILER_OPTION_H_
#define GPURTC_MAPPINGS_COMPILER_OPTION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

class YamlNode;

// Each setting with its name in the YAML.
#define GPURTC_SETTINGS(X)                                   \
  X(kArchitecture, "architecture")                           \
  X(kStandard, "standard")                                   \
  X(kDefine, "define")                                       \
  X(kUndefine, "undefine")                                   \
  X(kIncludePath, "include_path")                            \
  X(kPreInclude, "pre_include")                              \
  X(kSearchProgramFolder, "search_program_folder")           \
  X(kDefaultDevice, "default_device")                        \
  X(kInt128, "int128")                                       \
  X(kBuiltinMoveForward, "builtin_move_forward")             \
  X(kBuiltinInitializerList, "builtin_initializer_list")     \
  X(kRestrict, "restrict")                                   \
  X(kFlushDenormals, "flush_denormals")                      \
  X(kContract, "contract")                                   \
  X(kPreciseDivision, "precise_division")                    \
  X(kPreciseSqrt, "precise_sqrt")                            \
  X(kFastMath, "fast_math")                                  \
  X(kRelocatable, "relocatable")                             \
  X(kLinkTimeIr, "link_time_ir")                             \
  X(kLaunchBound, "launch_bound")                            \
  X(kWarpSize, "warp_size")                                  \
  X(kCache, "cache")                                         \
  X(kLineInfo, "line_info")                                  \
  X(kDebugInfo, "debug_info")                                \
  X(kWarnings, "warnings")                                   \
  X(kWarningFlag, "warning_flag")                            \
  X(kSuppressDiagnostics, "suppress_diagnostics")            \
  X(kWarnDiagnostics, "warn_diagnostics")                    \
  X(kErrorDiagnostics, "error_diagnostics")                  \
  X(kDiagnosticNumbers, "diagnostic_numbers")                \
  X(kBriefDiagnostics, "brief_diagnostics")                  \
  X(kTimeFile, "time_file")                                  \
  X(kTimeTraceFile, "time_trace_file")                       \
  X(kClangFlag, "clang_flag")                                \
  X(kAutomaticPch, "automatic_pch")                          \
  X(kCreatePch, "create_pch")                                \
  X(kUsePch, "use_pch")                                      \
  X(kPchFolder, "pch_folder")                                \
  X(kPchVerbose, "pch_verbose")                              \
  X(kPchMessages, "pch_messages")                            \
  X(kPchInstantiatesTemplates, "pch_instantiates_templates") \
  X(kUnusedArgument, "unused_argument")                      \
  X(kUnusedLinkerInput, "unused_linker_input")               \
  X(kNoEffect, "no_effect")                                  \
  X(kUnsupported, "unsupported")

// Those that only command.yaml may name.
#define GPURTC_COMMAND_SETTINGS(X)            \
  X(kHostFlag, "host_flag")                   \
  X(kLinkFlag, "link_flag")                   \
  X(kHostCompilerFlag, "host_compiler_flag")  \
  X(kPhase, "phase")                          \
  X(kOutput, "output")                        \
  X(kOutputFolder, "output_folder")           \
  X(kDependencies, "dependencies")            \
  X(kLanguage, "language")                    \
  X(kMoreArchitectures, "more_architectures") \
  X(kCode, "code")                            \
  X(kGenerateCode, "generate_code")           \
  X(kRuntime, "runtime")                      \
  X(kOptionsFile, "options_file")             \
  X(kRun, "run")                              \
  X(kRunArgument, "run_argument")             \
  X(kVerbose, "verbose")                      \
  X(kDryRun, "dry_run")                       \
  X(kForwardUnknown, "forward_unknown")       \
  X(kDefaultStream, "default_stream")

enum class Setting : uint8_t {
#define GPURTC_ENUMERATOR(enumerator, name) enumerator,
  GPURTC_SETTINGS(GPURTC_ENUMERATOR) GPURTC_COMMAND_SETTINGS(GPURTC_ENUMERATOR)
#undef GPURTC_ENUMERATOR
};

// The ways in which an option's value may be attached to its name.
struct ValueForms {
  bool equals = false;  // "-I=dir"
  bool next = false;    // "-I", "dir"
  bool joined = false;  // "-Idir"
  bool spaced = false;  // "-I dir"
  bool digits = false;  // "-O3", but not "-Ofast"
};

// How one value holds several.
enum class ValueSplit : uint8_t {
  kNone,
  kCommas,
  kOptions,  // At commas, and then as a shell splits words.
};

struct Assignment {
  Setting setting = Setting::kNoEffect;
  std::string value;
};

struct CompilerOption {
  std::vector<std::string> names;  // "--ftz", "-ftz"
  Setting setting = Setting::kNoEffect;

  // An extended regular expression for the value. A flag has none.
  std::optional<std::string> takes;
  ValueForms forms;
  std::string flag_value = "true";  // What a flag gives its setting.
  ValueSplit split = ValueSplit::kNone;
  // What the setting gets for each value, which $ stands for.
  std::vector<std::string> patterns;
  std::vector<Assignment> also;
  // A bad value is found by a later stage, so it fails the compilation.
  bool is_checked_late = false;
  bool accumulates = false;  // A second value adds to the first.
  int least_architecture = 0;

  std::vector<std::string> implies;  // Options that an explicit one overrides.
  std::vector<std::string> macros;   // Defined when the option is given.
};

// Reads a file's `options`, with its `value_forms`.
absl::StatusOr<std::vector<CompilerOption>> ReadCompilerOptions(
    const YamlNode& file, bool is_command);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_COMPILER_OPTION_H_
