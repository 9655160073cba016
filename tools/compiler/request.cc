#include "tools/compiler/request.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using Words = std::vector<std::string>;
using Takes = CommandOption::Takes;

// More than this many option files means that one includes itself.
constexpr int kMaxOptionFiles = 1000;

bool Contains(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

// Splits at white space, as a shell would with its quotes and backslashes.
Words SplitWords(const std::string& text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = c == quote ? '\0' : c;
    } else {
      words.back() += c;
    }
  }
  return words;
}

// Splits at the commas that are neither quoted nor escaped.
Words SplitList(const std::string& text) {
  Words items(1);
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

template <typename Value>
absl::StatusOr<Value> Named(const std::map<std::string, Value>& table,
                            const std::string& name) {
  const auto found = table.find(name);
  if (found != table.end()) return found->second;
  return MakeError(ErrorKind::kInvalidProfile,
                   "The command's YAML names '%s', which is unknown.", name);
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

  void Insert(const Words& words) {
    pending_.insert(pending_.begin(), words.begin(), words.end());
  }

  // A value follows "=", or directly follows a name of one letter or one that
  // ends in a comma. The longest name wins.
  Given Recognize(const std::string& argument) const {
    Given best;
    for (const CommandOption& option : command_.options) {
      for (const std::string& name : option.names) {
        if (argument == name) return {&option, name, std::nullopt};
        if (option.takes == Takes::kNothing || !argument.starts_with(name) ||
            name.size() <= best.name.size())
          continue;
        const bool equals = argument[name.size()] == '=';
        if (equals || name.size() == 2 || name.ends_with(',')) {
          best = {&option, name,
                  argument.substr(name.size() + (equals ? 1 : 0))};
        }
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
      (command_.forwards_unknown_options ? request_.common_arguments
                                         : request_.host_arguments)
          .push_back(argument);
      return absl::OkStatus();
    }
    if (given.option->takes != Takes::kNothing && !given.value) {
      if (pending_.empty())
        return MakeError(ErrorKind::kInvalidOption,
                         "The option %s needs a value.", given.name);
      given.value = written.emplace_back(Take());
    }
    ASSIGN_OR_RETURN(const Words arguments, ArgumentsOf(given, written));
    if (given.option->action == Action::kImplies) Insert(arguments);
    for (const std::string& each : arguments)
      RETURN_IF_ERROR(Apply(given, each));
    return absl::OkStatus();
  }

  static absl::StatusOr<Words> ArgumentsOf(const Given& given,
                                           const Words& written) {
    const CommandOption& option = *given.option;
    const std::string value = given.value.value_or("");
    if (!option.choices.empty() && !Contains(option.choices, value)) {
      return MakeError(ErrorKind::kInvalidOption,
                       "The option %s takes %s, not '%s'.", given.name,
                       absl::StrJoin(option.choices, ", "), value);
    }
    const Words values =
        option.takes == Takes::kList ? SplitList(value) : Words{value};
    if (option.arguments.empty())
      return option.action <= Action::kLink ? written : values;
    Words arguments;
    for (const std::string& each : values) {
      for (const std::string& pattern : option.arguments) {
        // A lone value is another program's options.
        const Words words =
            pattern == "$" ? SplitWords(each)
                           : Words{absl::StrReplaceAll(pattern, {{"$", each}})};
        arguments.insert(arguments.end(), words.begin(), words.end());
      }
    }
    return arguments;
  }

  absl::Status Apply(const Given& given, const std::string& argument) {
    // clang-format off
    switch (given.option->action) {
      case Action::kAll: request_.common_arguments.push_back(argument); break;
      case Action::kHost: request_.host_arguments.push_back(argument); break;
      case Action::kLink: request_.inputs.push_back({Input::Kind::kForLinker, argument}); break;
      case Action::kDevice: return SetDeviceSetting(argument);
      case Action::kPhase: return SetPhase(argument);
      case Action::kOutput: request_.output = argument; break;
      case Action::kLanguage: return SetLanguage(argument);
      case Action::kArchitecture: request_.architectures.push_back(argument); break;
      case Action::kCode: request_.codes.push_back(argument); break;
      case Action::kGenerateCode: request_.generated_codes.push_back(argument); break;
      case Action::kRuntime: request_.runtime = argument; break;
      case Action::kOptionsFile: return ReadOptionsFile(argument);
      case Action::kSwitch: return SetSwitch(argument);
      case Action::kImplies:
      case Action::kNoEffect: break;
      case Action::kUnsupported:
        return MakeError(ErrorKind::kNotSupported, "gpurtc does not support the option %s.", given.name);
    }
    // clang-format on
    return absl::OkStatus();
  }

  absl::Status SetPhase(const std::string& name) {
    ASSIGN_OR_RETURN(const Phase phase,
                     Named<Phase>({{"archive", Phase::kArchive},
                                   {"device_link", Phase::kDeviceLink},
                                   {"compile", Phase::kCompile},
                                   {"fat_binary", Phase::kFatBinary},
                                   {"binary", Phase::kBinary},
                                   {"ptx", Phase::kPtx},
                                   {"preprocess", Phase::kPreprocess},
                                   {"version", Phase::kVersion},
                                   {"help", Phase::kHelp}},
                                  name));
    request_.phase = std::max(request_.phase, phase);
    return absl::OkStatus();
  }

  // NAME=true, NAME=false or NAME=NUMBER.
  absl::Status SetDeviceSetting(const std::string& argument) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(argument, '=');
    const auto& [name, value] = parts;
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
    if (Contains({".o", ".a", ".so"}, suffix)) return Input::Kind::kForLinker;
    if (language_) return *language_;
    if (Contains(command_.suffixes, suffix)) return Input::Kind::kSingleSource;
    if (Contains({".cc", ".cpp", ".cxx", ".C"}, suffix))
      return Input::Kind::kCxx;
    return suffix == ".c" ? Input::Kind::kC : Input::Kind::kForLinker;
  }

  absl::Status ReadOptionsFile(const std::string& path) {
    std::error_code ignored;
    std::ifstream file(path);
    if (!file || std::filesystem::is_directory(path, ignored))
      return MakeError(ErrorKind::kFileNotFound,
                       "Cannot read the options in '%s'.", path);
    if (++option_files_ > kMaxOptionFiles)
      return MakeError(ErrorKind::kInvalidOption,
                       "The options in '%s' include themselves.", path);
    Insert(SplitWords({std::istreambuf_iterator<char>(file), {}}));
    return absl::OkStatus();
  }

  const Command& command_;
  std::deque<std::string> pending_;
  bool forwards_unknown_;
  Words unknown_;
  std::optional<Input::Kind> language_;
  int option_files_ = 0;
  Request request_;
};

}  // namespace

absl::StatusOr<Request> ParseRequest(const Command& command,
                                     std::vector<std::string> arguments) {
  return Parser(command, std::move(arguments)).Run();
}

}  // namespace gpurtc
