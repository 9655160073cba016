#include "rtc/commands/request.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "llvm/Support/MemoryBuffer.h"
#include "rtc/commands/dependencies.h"
#include "support/error.h"

namespace gpurtc {
namespace {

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

absl::StatusOr<Words> ReadOptionsFile(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/true);
  if (!file) {
    return MakeError(ErrorKind::kFileNotFound,
                     "Cannot read the options in '%s': %s.", path,
                     file.getError().message());
  }
  llvm::StringRef text = (*file)->getBuffer();
  text.consume_front("\xef\xbb\xbf");  // A byte order mark.
  return SplitWords(text);
}

class Parser {
 public:
  Parser(const Command& command, Words arguments)
      : command_(command),
        pending_(arguments.begin(), arguments.end()),
        forwards_unknown_(command.forwards_unknown_options) {}

  absl::StatusOr<Request> Run() && {
    request_.runtime = command_.default_runtime;
    // A program may be checked long after it is built.
    request_.settings.keeps_lines = true;
    while (!pending_.empty()) RETURN_IF_ERROR(ParseNext());
    if (!unknown_.empty() && !forwards_unknown_) {
      return MakeError(ErrorKind::kInvalidOption, "Unknown option '%s'.",
                       unknown_[0]);
    }
    if (wants_bitcode_) {
      if (request_.phase != Phase::kFatBinary) {
        return MakeError(ErrorKind::kInvalidOption,
                         "gpurtc supports -emit-llvm only with "
                         "--offload-device-only.");
      }
      // The run-time linkers take a lone image as bitcode.
      request_.phase = Phase::kBinary;
    }
    // What an option implies must not undo an explicit one before it.
    for (const Assignment& assignment : explicit_settings_)
      gpurtc::Apply(assignment, request_.settings);
    return std::move(request_);
  }

 private:
  std::string Take() {
    std::string word = std::move(pending_.front());
    pending_.pop_front();
    return word;
  }

  absl::Status ParseNext() {
    const std::string argument = Take();
    if (argument.starts_with('@')) return AddOptionsFile(argument.substr(1));
    if (!argument.starts_with('-') || argument == "-") {
      files_.push_back(request_.inputs.size());
      request_.inputs.push_back({KindOfFile(argument), argument});
      return absl::OkStatus();
    }
    std::optional<OptionUse> given =
        RecognizeOption(command_.options, argument);
    if (!given) {
      unknown_.push_back(argument);
      return GiveToHostCompiler(argument);
    }
    if (NeedsNextWord(*given) && !pending_.empty())
      given->value = given->words.emplace_back(Take());
    RETURN_IF_ERROR(CheckValue(*given));
    const CompilerOption& option = *given->option;
    if (option.setting == Setting::kNoEffect)
      Append(request_.ignored_options, given->words);
    Append(request_.settings.option_macros, option.macros);
    ASSIGN_OR_RETURN(const auto implied, ImpliedBy(option, command_.options));
    for (const Assignment& each : implied)
      gpurtc::Apply(each, request_.settings);
    for (const Assignment& each : AssignmentsOf(*given))
      RETURN_IF_ERROR(Apply(each));
    return absl::OkStatus();
  }

  absl::Status Apply(const Assignment& assignment) {
    const std::string& value = assignment.value;
    const bool on = value == "true";
    // clang-format off
    switch (assignment.setting) {
      case Setting::kClangFlag: request_.settings.clang_flags.push_back(value); break;
      case Setting::kHostFlag: request_.host_arguments.push_back(value); break;
      case Setting::kLinkFlag: request_.inputs.push_back({Input::Kind::kForLinker, value}); break;
      case Setting::kHostCompilerFlag: return GiveToHostCompiler(value);
      case Setting::kPhase: return SetPhase(value);
      case Setting::kOutput: request_.output = value; break;
      case Setting::kOutputFolder: request_.output_folder = value; break;
      case Setting::kDependencies: return SetDependencies(value);
      case Setting::kLanguage: return SetLanguage(value);
      case Setting::kArchitecture: request_.architectures = absl::StrSplit(value, ','); break;
      case Setting::kMoreArchitectures: request_.architectures.push_back(value); break;
      case Setting::kCode: request_.codes.push_back(value); break;
      case Setting::kGenerateCode: request_.generated_codes.push_back(value); break;
      case Setting::kRuntime: request_.runtime = value; break;
      case Setting::kOptionsFile: return AddOptionsFile(value);
      case Setting::kRun: request_.runs_program = on; break;
      case Setting::kRunArgument: request_.run_arguments.push_back(value); break;
      case Setting::kVerbose: request_.verbose = on; break;
      case Setting::kDryRun: request_.dry_run = on; break;
      case Setting::kForwardUnknown: forwards_unknown_ = on; break;
      case Setting::kDefaultStream: request_.per_thread_stream = value == "per-thread"; break;
      default: explicit_settings_.push_back(assignment);
    }
    // clang-format on
    return absl::OkStatus();
  }

  // Most may define macros or change layouts, which both passes must see.
  absl::Status GiveToHostCompiler(const std::string& argument) {
    if (argument.starts_with('@')) {
      ASSIGN_OR_RETURN(const Words words, OptionsIn(argument.substr(1)));
      for (const std::string& word : words)
        RETURN_IF_ERROR(GiveToHostCompiler(word));
    } else if (MatchesAny(command_.host_only_arguments, argument)) {
      request_.host_arguments.push_back(argument);
    } else if (!MatchesAny(command_.ignored_arguments, argument)) {
      request_.settings.clang_flags.push_back(argument);
    }
    return absl::OkStatus();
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
    if (name == "bitcode") {
      wants_bitcode_ = true;
      return absl::OkStatus();
    }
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
    if (command_.forwards_unknown_options) return absl::OkStatus();
    for (const size_t file : files_)
      request_.inputs[file].kind = KindOfFile(request_.inputs[file].text);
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

  absl::StatusOr<Words> OptionsIn(const std::string& path) {
    request_.options_files.push_back(path);
    if (request_.options_files.size() > kMaxOptionFiles)
      return MakeError(ErrorKind::kInvalidOption,
                       "The options in '%s' include themselves.", path);
    return ReadOptionsFile(path);
  }

  absl::Status AddOptionsFile(const std::string& path) {
    ASSIGN_OR_RETURN(const Words words, OptionsIn(path));
    pending_.insert(pending_.begin(), words.begin(), words.end());
    return absl::OkStatus();
  }

  const Command& command_;
  std::deque<std::string> pending_;
  bool forwards_unknown_;
  bool wants_bitcode_ = false;
  Words unknown_;
  std::vector<size_t> files_;  // The inputs that are not the linker's options.
  std::vector<Assignment> explicit_settings_;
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
