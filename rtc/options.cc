#include "rtc/options.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_replace.h"
#include "ir/source_lines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include "support/error.h"

namespace gpurtc {
namespace {

bool AcceptsValue(const CompilerOption& option, const std::string& value) {
  return !option.takes || llvm::Regex("^(" + *option.takes + ")$").match(value);
}

absl::StatusOr<std::vector<OptionUse>> RecognizeAll(
    std::span<const CompilerOption> options,
    std::span<const std::string> arguments, bool trims) {
  std::vector<OptionUse> all;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const llvm::StringRef trimmed = llvm::StringRef(arguments[i]).trim();
    std::optional<OptionUse> given = RecognizeOption(
        options, trims && !trimmed.empty() ? trimmed : arguments[i]);
    if (!given)
      return MakeError(ErrorKind::kInvalidOption, "unrecognized option '%s'",
                       arguments[i]);
    if (NeedsNextWord(*given) && i + 1 < arguments.size())
      given->value = given->words.emplace_back(arguments[++i]);
    if (!given->value && AcceptsValue(*given->option, "")) given->value = "";
    RETURN_IF_ERROR(CheckValue(*given));
    all.push_back(*std::move(given));
  }
  return all;
}

// The last value of each option.
using FinalValues = std::map<const CompilerOption*, std::string>;

bool IsMergedArchitecture(const Dialect& dialect, const OptionUse& given) {
  return dialect.program.merges_architectures &&
         given.option->setting == Setting::kArchitecture;
}

llvm::StringRef DigitsIn(llvm::StringRef text) {
  return text.drop_until(llvm::isDigit).take_while(llvm::isDigit);
}

FinalValues Settle(const Dialect& dialect, const std::vector<OptionUse>& all,
                   std::vector<std::string>& complaints) {
  FinalValues values;
  for (const OptionUse& given : all) {
    std::string& value =
        values.try_emplace(given.option, *given.value).first->second;
    const bool changes = IsMergedArchitecture(dialect, given)
                             ? DigitsIn(value) != DigitsIn(*given.value)
                             : value != given.value;
    if (dialect.program.warns_of_changed_options &&
        !given.option->accumulates && changes) {
      complaints.push_back(
          absl::StrFormat("the option %s is '%s' and then '%s'; the last holds",
                          given.name, value, *given.value));
    }
    value = *given.value;
  }
  return values;
}

absl::Status CheckConflicts(const Dialect& dialect, const FinalValues& values) {
  const auto is_given = [&](const std::string& text) {
    const std::optional<OptionUse> wanted =
        RecognizeOption(dialect.options, text);
    const auto given = wanted ? values.find(wanted->option) : values.end();
    return given != values.end() &&
           (!wanted->value || wanted->value == given->second);
  };
  if (values.size() < 2) return absl::OkStatus();
  for (const std::vector<std::string>& conflict : dialect.conflicts) {
    if (std::ranges::all_of(conflict, is_given)) {
      return MakeError(ErrorKind::kInvalidOption,
                       "the options %s contradict each other",
                       llvm::join(conflict, " and "));
    }
  }
  return absl::OkStatus();
}

int TrailingNumber(llvm::StringRef text) {
  int number = 0;
  llvm::to_integer(text.substr(text.find_last_not_of("0123456789") + 1), number,
                   10);
  return number;
}

// A number that the dialect does not list is a diagnostic that we never give.
void SetSeverities(llvm::StringRef numbers, Severity severity,
                   Settings& settings) {
  for (const llvm::StringRef number : llvm::split(numbers, ','))
    settings.severities[TrailingNumber(number)] = severity;
}

// Splits at the commas that are neither quoted nor escaped.
std::vector<std::string> SplitAtCommas(const std::string& text) {
  std::vector<std::string> items(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    quoted ^= text[i] == '"';
    if (text[i] == '\\' && text[i + 1] == ',') {
      items.back() += text[++i];
    } else if (text[i] == ',' && !quoted) {
      items.emplace_back();
    } else {
      items.back() += text[i];
    }
  }
  return items;
}

// An option that only goes on to Clang goes as it was written, unless its row
// has another spelling.
std::vector<std::string> ValuesOf(const OptionUse& given) {
  const CompilerOption& option = *given.option;
  const bool is_passed_on = llvm::is_contained(
      {Setting::kClangFlag, Setting::kHostFlag, Setting::kLinkFlag},
      option.setting);
  if (is_passed_on && option.patterns.empty() && option.flag_value == "true")
    return given.words;
  if (option.setting == Setting::kUnusedArgument ||
      option.setting == Setting::kUnusedLinkerInput)
    return {llvm::join(given.words, " ")};
  if (option.split == ValueSplit::kNone) return {*given.value};
  std::vector<std::string> items = SplitAtCommas(*given.value);
  if (option.split == ValueSplit::kCommas) return items;
  std::vector<std::string> words;
  for (const std::string& item : items)
    llvm::append_range(words, SplitWords(item));
  return words;
}

}  // namespace

std::vector<std::string> SplitWords(std::string_view text) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

bool NeedsNextWord(const OptionUse& given) {
  return !given.value && given.option->forms.next;
}

absl::Status CheckValue(const OptionUse& given) {
  const CompilerOption& option = *given.option;
  const ErrorKind kind = option.is_checked_late ? ErrorKind::kCompilation
                                                : ErrorKind::kInvalidOption;
  if (option.setting == Setting::kUnsupported) {
    return MakeError(ErrorKind::kInvalidOption,
                     "gpurtc does not support the option %s", given.name);
  }
  if (!given.value)
    return MakeError(kind, "the option %s needs a value", given.name);
  if (!AcceptsValue(option, *given.value)) {
    // A long pattern explains nothing.
    constexpr size_t kLongestPattern = 40;
    return MakeError(kind, "invalid value '%s' for the option %s%s",
                     *given.value, given.name,
                     option.takes->size() > kLongestPattern
                         ? ""
                         : ", which takes " + *option.takes);
  }
  return absl::OkStatus();
}

std::vector<Assignment> AssignmentsOf(const OptionUse& given) {
  const CompilerOption& option = *given.option;
  std::vector<Assignment> all;
  for (const std::string& value : ValuesOf(given)) {
    if (option.patterns.empty()) all.push_back({option.setting, value});
    for (const std::string& pattern : option.patterns)
      all.push_back(
          {option.setting, absl::StrReplaceAll(pattern, {{"$", value}})});
  }
  llvm::append_range(all, option.also);
  return all;
}

absl::StatusOr<std::vector<Assignment>> ImpliedBy(
    const CompilerOption& option, std::span<const CompilerOption> options) {
  ASSIGN_OR_RETURN(const std::vector<OptionUse> implied,
                   RecognizeAll(options, option.implies, /*trims=*/false));
  std::vector<Assignment> all;
  for (const OptionUse& each : implied)
    llvm::append_range(all, AssignmentsOf(each));
  return all;
}

void Apply(const Assignment& assignment, Settings& settings) {
  const std::string& value = assignment.value;
  const bool on = value == "true";
  // clang-format off
  switch (assignment.setting) {
    case Setting::kArchitecture: settings.architecture = value; break;
    case Setting::kStandard: settings.standard = TrailingNumber(value); break;
    case Setting::kDefine: settings.macros.push_back({value, false}); break;
    case Setting::kUndefine: settings.macros.push_back({value, true}); break;
    case Setting::kIncludePath: settings.include_paths.push_back(value); break;
    case Setting::kPreInclude: settings.pre_includes.push_back(value); break;
    case Setting::kSearchProgramFolder: settings.search_program_folder = on; break;
    case Setting::kDefaultDevice: settings.default_device = on; break;
    case Setting::kInt128: settings.int128 = on; break;
    case Setting::kBuiltinMoveForward: settings.builtin_move_forward = on; break;
    case Setting::kBuiltinInitializerList: settings.builtin_initializer_list = on; break;
    case Setting::kRestrict: settings.restrict_parameters = on; break;
    case Setting::kFlushDenormals: settings.float_mode.flush_denormals = on; break;
    case Setting::kContract: settings.contract = on; break;
    case Setting::kPreciseDivision: settings.float_mode.precise_division = on; break;
    case Setting::kPreciseSqrt: settings.float_mode.precise_sqrt = on; break;
    case Setting::kFastMath: settings.float_mode.fast_functions = on; break;
    case Setting::kRelocatable: settings.relocatable = on; break;
    case Setting::kLinkTimeIr: settings.link_time_ir = on; break;
    case Setting::kLaunchBound: settings.launch_bound = TrailingNumber(value); break;
    case Setting::kWarpSize: settings.warp_size = TrailingNumber(value); break;
    case Setting::kCache: settings.cache = on; break;
    case Setting::kLineInfo: settings.line_info = on; break;
    case Setting::kDebugInfo: settings.debug_info = on; break;
    case Setting::kWarnings: settings.warnings = on; break;
    case Setting::kWarningFlag: settings.warning_flags.push_back(value); break;
    case Setting::kSuppressDiagnostics: SetSeverities(value, Severity::kIgnored, settings); break;
    case Setting::kWarnDiagnostics: SetSeverities(value, Severity::kWarning, settings); break;
    case Setting::kErrorDiagnostics: SetSeverities(value, Severity::kError, settings); break;
    case Setting::kDiagnosticNumbers: settings.diagnostic_numbers = on; break;
    case Setting::kBriefDiagnostics: settings.brief_diagnostics = on; break;
    case Setting::kTimeFile: settings.time_file = value; break;
    case Setting::kTimeTraceFile: settings.time_trace_file = value; break;
    case Setting::kClangFlag: settings.clang_flags.push_back(value); break;
    case Setting::kAutomaticPch: settings.pch.automatic = on; break;
    case Setting::kCreatePch: settings.pch.create = value; break;
    case Setting::kUsePch: settings.pch.use = value; break;
    case Setting::kPchFolder: settings.pch.folder = value; break;
    case Setting::kPchVerbose: settings.pch.verbose = on; break;
    case Setting::kPchMessages: settings.pch.messages = on; break;
    case Setting::kPchInstantiatesTemplates: settings.pch.instantiate_templates = on; break;
    case Setting::kUnusedArgument: settings.unused_arguments.push_back(value); break;
    case Setting::kUnusedLinkerInput: settings.unused_linker_inputs.push_back(value); break;
    default: break;  // It has no effect, or is a command's own.
  }
  // clang-format on
}

absl::StatusOr<Settings> ParseOptions(const Dialect& dialect,
                                      std::span<const std::string> arguments) {
  Settings settings;
  settings.keeps_lines = KeepsSourceLines();

  if (const char* more = std::getenv(dialect.option_variable.c_str())) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(more, words);
    for (const llvm::StringRef word : words)
      settings.arguments.push_back(word.str());
  }
  llvm::append_range(settings.arguments, arguments);
  ASSIGN_OR_RETURN(const std::vector<OptionUse> all,
                   RecognizeAll(dialect.options, settings.arguments,
                                dialect.program.trims_options));
  RETURN_IF_ERROR(
      CheckConflicts(dialect, Settle(dialect, all, settings.complaints)));

  settings.standard = dialect.default_standard;
  settings.int128 = !dialect.language.int128_needs_option;
  for (const OptionUse& given : all) {
    ASSIGN_OR_RETURN(const auto implied,
                     ImpliedBy(*given.option, dialect.options));
    for (const Assignment& each : implied) Apply(each, settings);
  }
  for (const OptionUse& given : all) {
    const CompilerOption& option = *given.option;
    if (option.setting == Setting::kArchitecture &&
        dialect.program.refuses_second_architecture &&
        !settings.architecture.empty() &&
        settings.architecture != given.value) {
      return MakeError(ErrorKind::kInvalidOption,
                       "a program has one architecture, not both %s and %s",
                       settings.architecture, *given.value);
    }
    if (IsMergedArchitecture(dialect, given))
      settings.merged_architectures.push_back(*given.value);
    for (const Assignment& each : AssignmentsOf(given)) Apply(each, settings);
    llvm::append_range(settings.option_macros, option.macros);
    if (option.least_architecture != 0)
      settings.least_architectures[given.name] = option.least_architecture;
  }
  return settings;
}

}  // namespace gpurtc
