#include "tools/gpurtc/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>

#include "support/error.h"
#include "support/log.h"
#include "support/paths.h"

namespace gpurtc {

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         const std::vector<std::string>& examples)
    : app_(std::make_unique<CLI::App>(summary, name)) {
  std::string footer = examples.empty() ? "" : "Examples:";
  for (const std::string& example : examples) footer += "\n  " + example;
  app_->footer(footer);
}

CommandLine::~CommandLine() = default;

void CommandLine::Flag(const std::string& names, bool& value,
                       const std::string& help) {
  app_->add_flag(names, value, help);
}

void CommandLine::Option(const std::string& names, std::string& value,
                         const std::string& help) {
  app_->add_option(names, value, help);
}

void CommandLine::Option(const std::string& names, std::optional<double>& value,
                         const std::string& help) {
  const auto store = [names, &value](double number) {
    if (!(number >= 0)) throw CLI::ValidationError(names, "must be 0 or more");
    value = number;
  };
  app_->add_option_function<double>(names, store, help);
}

void CommandLine::Option(const std::string& names, Arguments& values,
                         const std::string& help) {
  app_->add_option(names, values, help)
      ->allow_extra_args(!names.starts_with('-'));
}

void CommandLine::List(const std::string& names, Arguments& values,
                       const std::string& help) {
  app_->add_option(names, values, help)
      ->allow_extra_args(false)
      ->delimiter(',')
      ->type_name("A,B");
}

void CommandLine::Require(const std::string& name) {
  app_->get_option(name)->required();
}

void CommandLine::Output(const std::string& names, std::string& path,
                         const std::string& help, bool writes_yaml) {
  outputs_.push_back({app_->add_option(names, path, help)->type_name("FILE"),
                      &path, writes_yaml});
}

void CommandLine::Profile(std::string& profile) {
  app_->add_option("-p,--profile", profile,
                   "NAME, NAME:ARCH or a YAML file (default: GPURTC_PROFILE)")
      ->type_name("PROFILE");
}

void CommandLine::Sdks(Arguments& names) {
  List("--sdk", names, "A generation of a vendor's SDK, such as cuda-12");
}

void CommandLine::Reporting(ReportOptions& options) {
  reporting_ = &options;
  app_->add_option("--format", options.format,
                   "text, json, junit, sarif or html");
  Output("-o,--output", options.output, "Write the report to this file");
}

void CommandLine::Suppressing(ReportOptions& options) {
  app_->add_option("--suppress", options.suppress,
                   "Accept the known findings that this file lists")
      ->type_name("FILE");
  Output("--write-suppressions", options.write_suppressions,
         "Write a file that lists this run's findings", /*writes_yaml=*/true);
}

void CommandLine::Passed(Arguments& passed) { passed_ = &passed; }

void CommandLine::Program(Arguments& command) {
  program_ = &command;
  app_->prefix_command();
}

std::optional<int> CommandLine::Parse(const Arguments& arguments) {
  const auto dashes = std::ranges::find(arguments, "--");
  const Arguments passed(dashes + (dashes == arguments.end() ? 0 : 1),
                         arguments.end());
  Arguments reversed(std::make_reverse_iterator(dashes), arguments.rend());
  try {
    app_->parse(reversed);
    if (passed_ != nullptr) {
      *passed_ = passed;
    } else if (program_ != nullptr) {
      // Without a "--" of ours, any that there is belongs to the program.
      *program_ = app_->remaining();
      program_->insert(
          program_->end(),
          program_->empty() ? arguments.end() - passed.size() : dashes,
          arguments.end());
      if (program_->empty() || program_->front().starts_with('-')) {
        throw CLI::ValidationError("Usage: " + app_->get_name() +
                                   " [OPTIONS] -- PROGRAM ARGS");
      }
    } else if (!passed.empty()) {
      throw CLI::ExtrasError(passed);
    }
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? 0 : kUsageOrSetUpError;
  }
  absl::Status status = CheckOutputs(program_ != nullptr ? *program_ : passed);
  if (status.ok() && reporting_ != nullptr)
    status = CheckReportOptions(*reporting_);
  return status.ok() ? std::nullopt : std::optional(Finish(status));
}

absl::Status CommandLine::CheckOutputs(const Arguments& passed) const {
  for (const OutputFile& output : outputs_) {
    Arguments words = passed;
    for (const CLI::Option* option : app_->get_options()) {
      if (option == output.option) continue;
      words.insert(words.end(), option->results().begin(),
                   option->results().end());
    }
    if (const char* profile = std::getenv("GPURTC_PROFILE"))
      words.emplace_back(profile);
    RETURN_IF_ERROR(CheckSpares(*output.path, FilesNamedBy(words)));
    RETURN_IF_ERROR(CheckIsNotSource(*output.path, output.writes_yaml));
    for (const OutputFile& other : outputs_) {
      if (&other != &output)
        RETURN_IF_ERROR(CheckDistinct(*output.path, *other.path));
    }
  }
  return absl::OkStatus();
}

int Finish(const absl::Status& status) {
  if (status.ok()) return 0;
  WriteLogLine(std::string(status.message()));
  return KindOf(status) == ErrorKind::kCompilation ? 1 : kUsageOrSetUpError;
}

int Print(const absl::StatusOr<std::string>& text) {
  return Finish(text.ok() ? WriteOutput("-", *text) : text.status());
}

}  // namespace gpurtc
