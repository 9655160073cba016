// One API's compiler, as mappings/apis/<api>/compiler.yaml describes it.
#ifndef GPURTC_MAPPINGS_DIALECT_H_
#define GPURTC_MAPPINGS_DIALECT_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/assembly_spelling.h"
#include "mappings/compiler_option.h"
#include "mappings/features.h"

namespace gpurtc {

struct TargetArchitecture {
  std::string name;          // "sm_90"
  std::string virtual_name;  // "compute_90", which yields PTX alone; or empty.
  int number = 0;            // 90, as GetSupportedArchs lists it.
  std::string suffixes;      // Letters that may follow the name: "af".
  std::string profile;       // Set if only this profile's compiler takes it.
  uint32_t warp_size = 0;    // Set if source code may take it as a constant.
  std::vector<std::string> macros;  // With those of its features.
  bool is_deprecated = false;       // Naming it gives a warning.
};

// How an API describes another vendor's device. Programs pass the answer back
// as an option, so `name` is one of the dialect's architectures.
struct ForeignArchitecture {
  std::string name;
  uint32_t major = 0;
  uint32_t minor = 0;
};

// What the compiler refuses or bends in source code.
struct LanguageRules {
  // Otherwise host code is an error, and so is unannotated code.
  bool ignores_host_code = false;
  // Takes a jump past an initialiser, a stray #pragma unroll and the like.
  bool follows_edg = false;
  bool bounds_only_kernels = false;  // With __launch_bounds__.
  bool int128_needs_option = false;
  bool allows_unicode_identifiers = false;
  bool refuses_thread_local = false;  // In device code.
  // A shift by the operand's width or more gives 0 or -1 instead of wrapping.
  bool clamps_shifts = false;
  // A pointer into address space 3 or 5 has 32 bits.
  bool has_short_pointers = false;
  // Static kernels are mangled like any other.
  bool exports_static_names = false;
  // In a whole program, an extern variable is defined as zero.
  bool defines_extern_variables = false;
};

// Where #include looks, beside the in-memory headers and the options' folders.
struct IncludeRules {
  bool searches_working_folder = false;
  bool searches_program_folder = false;
  // In-memory headers form a tree of files, instead of matching by spelling.
  bool headers_are_files = false;
};

// How a program object answers unusual calls.
struct ProgramRules {
  bool refuses_empty_text = false;  // A source, header or name expression.
  bool last_duplicate_header_wins = false;  // Otherwise it is an error.
  bool failure_clears_outputs = false;
  // No error says "too early" or "too late"; the name is just not found.
  bool ignores_name_order = false;
  // A leading & is optional in a name expression and in its look-up.
  bool ampersand_is_optional = false;
  bool lowers_static_names = false;
  // An expression that names no kernel or variable is not an error.
  bool skips_other_names = false;
  // A bad option fails the compilation, with no error code of its own.
  bool bad_option_fails_compilation = false;
  bool refuses_second_architecture = false;
  // Of several architectures, the last gives the number. The target is virtual
  // only if all are, and has the most specific of their suffixes.
  bool merges_architectures = false;
  // Relocatable code comes as link-time IR alone.
  bool relocatable_is_ir = false;
  bool trims_options = false;  // Of white space.
  bool warns_of_changed_options = false;
};

// Precompiled headers of the program's own.
struct PchRules {
  std::vector<std::string> stop_pragmas;        // End what is precompiled.
  std::vector<std::string> forbidding_pragmas;  // Prevent creating a PCH.
  std::vector<std::string> disabling_variables;
  std::string heap_variable;
  size_t heap_size = 0;

  bool heap_is_a_limit = false;     // Otherwise only 0 means anything.
  bool any_value_disables = false;  // Otherwise "0" does not.
  bool pragma_forbids_use = false;
  // Automatic PCHs go in the folder that an option names, which must exist.
  // Otherwise its name only tells entries of the cache apart.
  bool folder_holds_automatic = false;
};

enum class LogStyle : uint8_t {
  kClang,  // file:line:column: error: text
  kEdg,    // file(line): error: text
};

struct Dialect {
  std::string api;  // "cuda"

  std::string definition;  // The files' text, on which cached images depend.

  std::vector<TargetArchitecture> architectures;  // In rising order.
  std::string default_architecture;               // Empty: the device's.
  ForeignArchitecture foreign_architecture;
  std::vector<Feature> features;

  std::vector<CompilerOption> options;
  std::string option_variable;  // Holds more options, separated by spaces.
  // Pairs of options, as NAME=VALUE or NAME, that may not be given together.
  std::vector<std::vector<std::string>> conflicts;
  int default_standard = 0;  // 17

  // Macros are NAME or NAME=VALUE. $NAME and $NUMBER stand for the
  // architecture's, $SWITCHES for the ":xnack+" after its name, and $FTZ and
  // the like for a setting, as 0 or 1.
  std::vector<std::string> macros;
  std::vector<std::string> relocatable_macros;
  std::map<char, std::vector<std::string>> suffix_macros;
  // Macros that give the warp size.
  std::vector<std::string> warp_size_macros;

  std::string prelude;       // The precompiled header that it starts from.
  std::string prelude_tail;  // The header that each compilation reads next.
  // The vendor's name for each of our built-in headers.
  std::map<std::string, std::string> headers;

  AssemblySpelling assembly;

  LogStyle log_style = LogStyle::kClang;
  std::string default_program_name;
  std::vector<std::string> warnings;  // Clang's -W flags, without the "-W".
  // The vendor's diagnostic numbers, and Clang's warning groups for each.
  std::map<int, std::vector<std::string>> diagnostic_numbers;
  std::map<std::string, int> diagnostic_tags;  // Names for those numbers.
  std::string diagnostic_pragma;  // "nv_diag", as in nv_diag_suppress.
  std::vector<std::string> ignored_pragmas;

  LanguageRules language;
  IncludeRules includes;
  ProgramRules program;
  PchRules pch;
};

// Reads the dialect of an SDK, such as "cuda-12", on first use. An API's name,
// such as "cuda", means its default SDK. The result lives as long as the
// process. Thread-safe.
absl::StatusOr<const Dialect*> LoadDialect(std::string_view name);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_DIALECT_H_
