// The options of one of gpurtc's commands.
#ifndef GPURTC_TOOLS_GPURTC_COMMAND_LINE_H_
#define GPURTC_TOOLS_GPURTC_COMMAND_LINE_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/report/report.h"

// Only one file includes CLI11, which is slow to compile.
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace gpurtc {

using Arguments = std::vector<std::string>;

inline constexpr int kUsageOrSetUpError = 2;

// Each method binds a variable, which Parse() sets. `names` is "-o,--output",
// or a bare word for a positional argument.
class CommandLine {
 public:
  // `name` is "gpurtc diff". The examples end its help.
  CommandLine(const std::string& name, const std::string& summary,
              const std::vector<std::string>& examples = {});
  ~CommandLine();

  void Flag(const std::string& names, bool& value, const std::string& help);
  void Option(const std::string& names, std::string& value,
              const std::string& help);
  // The number may not be negative.
  void Option(const std::string& names, std::optional<double>& value,
              const std::string& help);
  // One value each time that it is given; a positional one takes all.
  void Option(const std::string& names, Arguments& values,
              const std::string& help);
  // The same, split at commas.
  void List(const std::string& names, Arguments& values,
            const std::string& help);
  void Require(const std::string& name);

  // A file to write. Parse() refuses one that the command may also read: any
  // other file on its command line, its standard input, or source code. An
  // existing YAML file may be a profile, so only `writes_yaml` allows that.
  void Output(const std::string& names, std::string& path,
              const std::string& help, bool writes_yaml = false);

  void Profile(std::string& profile);
  void Sdks(Arguments& names);
  // --format and --output, which Parse() checks.
  void Reporting(ReportOptions& options);
  // --suppress and --write-suppressions, for the same options.
  void Suppressing(ReportOptions& options);
  // What follows "--", untouched.
  void Passed(Arguments& passed);
  // A program and its arguments, with or without a "--" before them.
  void Program(Arguments& command);

  // An exit code, if that was all: after --help, or an error that it has shown.
  std::optional<int> Parse(const Arguments& arguments);

 private:
  struct OutputFile {
    const CLI::Option* option;
    const std::string* path;
    bool writes_yaml;
  };

  absl::Status CheckOutputs(const Arguments& passed) const;

  const std::unique_ptr<CLI::App> app_;
  std::vector<OutputFile> outputs_;
  ReportOptions* reporting_ = nullptr;
  Arguments* passed_ = nullptr;
  Arguments* program_ = nullptr;
};

// Shows a failure, and gives the exit code: 1 if source did not compile.
int Finish(const absl::Status& status);
// The same, printing the text if there is one.
int Print(const absl::StatusOr<std::string>& text);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_COMMAND_LINE_H_
