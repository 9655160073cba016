#include "rtc/commands/request.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "rtc/commands/dependencies.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using Takes = CommandOption::Takes;

// More than this many option files means that one includes itself.
constexpr size_t kMaxOptionFiles = 1000;

template <typename Value>
absl::StatusOr<Value> Named(const std::map<std::string, Value>& table,
                            const std::string& name) {
  const auto found = table.find(name);
  if (found != table.end()) return found->second;
  return MakeError(ErrorKind::kInvalidProfile,
                   "The command's YAML names '%s', which is unknown.", name);
}

std::pair<std::string, std::string> SplitSetting(const std::string& setting) {
  return absl::StrSplit(setting, absl::MaxSplits('=', 1));
}

// The value that `argument` holds after the name, if it starts with that.
std::optional<std::string> ValueAfter(const OptionName& name,
                                      const std::string& argument) {
  if (!argument.starts_with(name.text)) return std::nullopt;
  std::string rest = argument.substr(name.text.size());
  if (rest.starts_with('=')) return rest.substr(1);
  if (name.joins == OptionName::Joins::kAnything ||
      (name.joins == OptionName::Joins::kDigits &&
       std::ranges::all_of(rest, absl::ascii_isdigit))) {
    return rest;
  }
  return std::nullopt;
}

class Parser {
 public:
  Parser(const Command& command, Words arguments)
      : command_(command),
        pending_(arguments.begin(), arguments.end()),
        forwards_unknown_(command.forwards_unknown_options) {}

  absl::StatusOr<Request> Run() && {
    request_.runtime = command_.default_runtime;
    gpurtcDeviceSettings& device = request_.device;
    device.precise_division = device.precise_sqrt = device.contract = 1;
    while (!pending_.empty()) RETURN_IF_ERROR(ParseNext());
    if (!unknown_.empty() && !forwards_unknown_) {
      return MakeError(ErrorKind::kInvalidOption, "Unknown option '%s'.",
                       unknown_[0]);
    }
    return std::move(request_);
  }

 private:
  struct Given {
    const CommandOption* option = nullptr;
    std::string name;
    std::optional<std::string> value;
  };

  std::string Take() {
    std::string word = std::move(pending_.front());
    pending_.pop_front();
    return word;
  }

  // The longest name wins.
  Given Recognize(const std::string& argument) const {
    Given best;
    for (const CommandOption& option : command_.options) {
      for (const OptionName& name : option.names) {
        if (argument == name.text) return {&option, name.text, std::nullopt};
        if (option.takes == Takes::kNothing ||
            name.text.size() <= best.name.size())
          continue;
        if (auto value = ValueAfter(name, argument))
          best = {&option, name.text, std::move(value)};
      }
    }
    return best;
  }

  absl::Status ParseNext() {
    Words written = {Take()};
    const std::string argument = written[0];
    if (argument.starts_with('@')) return ReadOptionsFile(argument.substr(1));
    if (!argument.starts_with('-') || argument == "-") {
      request_.inputs.push_back({KindOfFile(argument), argument});
      return absl::OkStatus();
    }
    Given given = Recognize(argument);
    if (given.option == nullptr) {
      unknown_.push_back(argument);
      GiveToHostCompiler(argument);
      return absl::OkStatus();
    }
    if (given.option->takes != Takes::kNothing && !given.value) {
      if (pending_.empty())
        return MakeError(ErrorKind::kInvalidOption,
                         "The option %s needs a value.", given.name);
      given.value = written.emplace_back(Take());
    }
    ASSIGN_OR_RETURN(const Words values, ValuesOf(given));
    for (const Effect& effect : given.option->effects) {
      if (effect.action == Action::kNoEffect)
        Append(request_.ignored_options, written);
      for (const std::string& each : ArgumentsOf(effect, values, written))
        RETURN_IF_ERROR(Apply(effect.action, given.name, each));
    }
    return absl::OkStatus();
  }

  static absl::StatusOr<Words> ValuesOf(const Given& given) {
    const CommandOption& option = *given.option;
    const std::string value = given.value.value_or("");
    if (!option.choices.empty() && !Contains(option.choices, value)) {
      return MakeError(ErrorKind::kInvalidOption,
                       "The option %s takes %s, not '%s'.", given.name,
                       absl::StrJoin(option.choices, ", "), value);
    }
    if (option.takes == Takes::kList) return SplitList(value);
    if (option.takes != Takes::kOptions) return Words{value};
    Words words;
    for (const std::string& item : SplitList(value))
      Append(words, SplitWords(item));
    return words;
  }

  static Words ArgumentsOf(const Effect& effect, const Words& values,
                           const Words& written) {
    if (effect.arguments.empty())
      return effect.action <= Action::kLink ? written : values;
    Words arguments;
    for (const std::string& value : values) {
      for (const std::string& pattern : effect.arguments)
        arguments.push_back(absl::StrReplaceAll(pattern, {{"$", value}}));
    }
    return arguments;
  }

  absl::Status Apply(Action action, const std::string& option,
                     const std::string& argument) {
    // clang-format off
    switch (action) {
      case Action::kAll: request_.common_arguments.push_back(argument); break;
      case Action::kHost: request_.host_arguments.push_back(argument); break;
      case Action::kLink: request_.inputs.push_back({Input::Kind::kForLinker, argument}); break;
      case Action::kHostCompiler: GiveToHostCompiler(argument); break;
      case Action::kDevice: return SetDeviceSetting(argument);
      case Action::kPhase: return SetPhase(argument);
      case Action::kOutput: request_.output = argument; break;
      case Action::kOutputFolder: request_.output_folder = argument; break;
      case Action::kDependencies: return SetDependencies(argument);
      case Action::kLanguage: return SetLanguage(argument);
      case Action::kArchitecture: request_.architectures.push_back(argument); break;
      case Action::kOnlyArchitecture: request_.architectures = SplitList(argument); break;
      case Action::kCode: request_.codes.push_back(argument); break;
      case Action::kGenerateCode: request_.generated_codes.push_back(argument); break;
      case Action::kRuntime: request_.runtime = argument; break;
      case Action::kOptionsFile: return ReadOptionsFile(argument);
      case Action::kRunArgument: request_.run_arguments.push_back(argument); break;
      case Action::kSwitch: return SetSwitch(argument);
      case Action::kNoEffect: break;
      case Action::kUnsupported:
        return MakeError(ErrorKind::kNotSupported, "gpurtc does not support the option %s.", option);
    }
    // clang-format on
    return absl::OkStatus();
  }

  // Most may define macros or change layouts, which both passes must see.
  void GiveToHostCompiler(const std::string& argument) {
    if (MatchesAny(command_.ignored_arguments, argument)) return;
    (MatchesAny(command_.host_only_arguments, argument)
         ? request_.host_arguments
         : request_.common_arguments)
        .push_back(argument);
  }

  absl::Status SetDependencies(const std::string& argument) {
    const auto [name, value] = SplitSetting(argument);
    DependencyRequest& dependencies = request_.dependencies;
    if (name == "file") {
      dependencies.file = value;
    } else if (name == "target" || name == "plain_target") {
      dependencies.targets.push_back(name == "target" ? value
                                                      : EscapeForMake(value));
    } else if (name == "phony") {
      dependencies.phony_targets = true;
    } else {
      dependencies.wanted = true;
      ASSIGN_OR_RETURN(dependencies.system_headers,
                       Named<bool>({{"all", true}, {"user", false}}, name));
    }
    return absl::OkStatus();
  }

  absl::Status SetPhase(const std::string& name) {
    ASSIGN_OR_RETURN(
        const Phase phase,
        Named<Phase>({{"archive", Phase::kArchive},
                      {"device_link", Phase::kDeviceLink},
                      {"compile", Phase::kCompile},
                      {"fat_binary", Phase::kFatBinary},
                      {"binary", Phase::kBinary},
                      {"ptx", Phase::kPtx},
                      {"syntax", Phase::kSyntax},
                      {"preprocess", Phase::kPreprocess},
                      {"dependencies", Phase::kDependencies},
                      {"virtual_architectures", Phase::kVirtualArchitectures},
                      {"real_architectures", Phase::kRealArchitectures},
                      {"version", Phase::kVersion},
                      {"help", Phase::kHelp}},
                     name));
    request_.phase = std::max(request_.phase, phase);
    return absl::OkStatus();
  }

  // NAME=true, NAME=false or NAME=NUMBER.
  absl::Status SetDeviceSetting(const std::string& argument) {
    const auto [name, value] = SplitSetting(argument);
    gpurtcDeviceSettings& device = request_.device;
    ASSIGN_OR_RETURN(
        unsigned* const setting,
        Named<unsigned*>({{"flush_denormals", &device.flush_denormals},
                          {"precise_division", &device.precise_division},
                          {"precise_sqrt", &device.precise_sqrt},
                          {"fast_math", &device.fast_math},
                          {"contract", &device.contract},
                          {"relocatable", &device.relocatable},
                          {"line_info", &device.line_info},
                          {"launch_bound", &device.launch_bound}},
                         name));
    if (value == "true" || value == "false") {
      *setting = value == "true" ? 1 : 0;
    } else if (!absl::SimpleAtoi(value, setting)) {
      return MakeError(ErrorKind::kInvalidOption, "'%s' is not a number.",
                       value);
    }
    return absl::OkStatus();
  }

  absl::Status SetSwitch(const std::string& name) {
    if (name.starts_with("stream=")) {
      request_.per_thread_stream = name == "stream=per-thread";
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(bool* const flag,
                     Named<bool*>({{"device_debug", &request_.device_debug},
                                   {"verbose", &request_.verbose},
                                   {"dry_run", &request_.dry_run},
                                   {"run", &request_.runs_program},
                                   {"forward_unknown", &forwards_unknown_}},
                                  name));
    *flag = true;
    return absl::OkStatus();
  }

  absl::Status SetLanguage(const std::string& name) {
    if (Contains(command_.languages, name)) {
      language_ = Input::Kind::kSingleSource;
    } else if (name == "c" || name == "c++") {
      language_ = name == "c" ? Input::Kind::kC : Input::Kind::kCxx;
    } else if (name == "none") {
      language_.reset();
    } else {
      return MakeError(ErrorKind::kInvalidOption,
                       "The language '%s' is not c, c++ or %s.", name,
                       absl::StrJoin(command_.languages, " or "));
    }
    // nvcc and its kin take -x for the files before it too.
    for (Input& input : request_.inputs) {
      if (!command_.forwards_unknown_options &&
          input.kind != Input::Kind::kForLinker)
        input.kind = KindOfFile(input.text);
    }
    return absl::OkStatus();
  }

  Input::Kind KindOfFile(const std::string& path) const {
    const std::string suffix = std::filesystem::path(path).extension();
    if (Contains({".o", ".a", ".so"}, suffix) ||
        absl::StrContains(std::filesystem::path(path).filename().string(),
                          ".so."))
      return Input::Kind::kForLinker;
    if (language_) return *language_;
    if (Contains(command_.suffixes, suffix)) return Input::Kind::kSingleSource;
    if (Contains({".cc", ".cpp", ".cxx", ".c++", ".C"}, suffix))
      return Input::Kind::kCxx;
    return suffix == ".c" ? Input::Kind::kC : Input::Kind::kForLinker;
  }

  absl::Status ReadOptionsFile(const std::string& path) {
    std::error_code ignored;
    std::ifstream file(path);
    if (!file || std::filesystem::is_directory(path, ignored))
      return MakeError(ErrorKind::kFileNotFound,
                       "Cannot read the options in '%s'.", path);
    request_.options_files.push_back(path);
    if (request_.options_files.size() > kMaxOptionFiles)
      return MakeError(ErrorKind::kInvalidOption,
                       "The options in '%s' include themselves.", path);
    const Words words = SplitWords({std::istreambuf_iterator<char>(file), {}});
    pending_.insert(pending_.begin(), words.begin(), words.end());
    return absl::OkStatus();
  }

  const Command& command_;
  std::deque<std::string> pending_;
  bool forwards_unknown_;
  Words unknown_;
  std::optional<Input::Kind> language_;
  Request request_;
};

}  // namespace

std::string Request::OutputOr(const std::string& name) const {
  return output.empty() ? (std::filesystem::path(output_folder) / name).string()
                        : output;
}

absl::StatusOr<Request> ParseRequest(const Command& command, Words arguments) {
  return Parser(command, std::move(arguments)).Run();
}

}  // namespace gpurtc
