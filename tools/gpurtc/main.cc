// The gpurtc command.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "gpurtc.h"
#include "support/error.h"
#include "support/log.h"
#include "tools/gpurtc/cache_report.h"
#include "tools/gpurtc/compile.h"
#include "tools/gpurtc/environment.h"
#include "tools/gpurtc/profile_report.h"

namespace gpurtc {
namespace {

// 126 and 127 are what a shell gives.
enum ExitCode : uint8_t {
  kDidNotCompile = 1,
  kUsageOrSetUpError = 2,
  kCannotExecute = 126,
  kNoSuchProgram = 127,
};

constexpr char kExamples[] = R"text(Examples:
  gpurtc run --profile dcu -- ./my_cuda_program
  eval "$(gpurtc env)" && g++ main.cpp -lnvrtc -lcuda
  gpurtc profiles musa:mp_22
  gpurtc compile kernel.cu --profile musa -o kernel.bin -- -DTILE=16)text";

int Finish(const absl::Status& status) {
  if (status.ok()) return 0;
  WriteLogLine(std::string(status.message()));
  return KindOf(status) == ErrorKind::kCompilation ? kDidNotCompile
                                                   : kUsageOrSetUpError;
}

int Print(const absl::StatusOr<std::string>& text) {
  if (!text.ok()) return Finish(text.status());
  if (std::fputs(text->c_str(), stdout) >= 0 && std::fflush(stdout) == 0) {
    return 0;
  }
  return Finish(MakeError(ErrorKind::kInternal, "Cannot write: %s.",
                          std::strerror(errno)));
}

int PrintEnvironment(const EnvironmentRequest& request) {
  const absl::StatusOr<Environment> environment = MakeEnvironment(request);
  if (!environment.ok()) return Finish(environment.status());
  return Print(ShellCommands(*environment));
}

int Run(const std::string& profile, std::vector<std::string> command) {
  if (command.empty() || command[0].starts_with('-')) {
    return Finish(MakeError(ErrorKind::kInvalidValue,
                            "Usage: gpurtc run [--profile P] -- PROGRAM ARGS"));
  }
  const absl::StatusOr<Environment> environment =
      MakeEnvironment({.profile = profile, .preload = true});
  if (!environment.ok()) return Finish(environment.status());
  for (const auto& [name, value] : *environment) {
    setenv(name.c_str(), value.c_str(), /*replace=*/1);
  }
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  execvp(arguments[0], arguments.data());
  const int error = errno;
  WriteLogLine(
      absl::StrFormat("Cannot run %s: %s.", command[0], std::strerror(error)));
  return error == ENOENT ? kNoSuchProgram : kCannotExecute;
}

std::string Version() {
  int major = 0;
  int minor = 0;
  gpurtcVersion(&major, &minor);
  return absl::StrFormat("gpurtc %d.%d", major, minor);
}

void AddProfileOption(CLI::App& command, std::string& profile) {
  command
      .add_option("-p,--profile", profile,
                  "NAME, NAME:ARCH or a YAML file (default: GPURTC_PROFILE)")
      ->type_name("PROFILE");
}

CLI::App& AddCompileCommand(CLI::App& app, CompileRequest& request) {
  CLI::App& command =
      *app.add_subcommand("compile", "Compile a kernel source file");
  command.add_option("file", request.source, "The source, or - for stdin")
      ->required();
  command.add_option("-o,--output", request.output,
                     "Where to write the image; without it, only check");
  command.add_flag("--ptx", request.ptx,
                   "Write PTX instead, by default to stdout");
  AddProfileOption(command, request.profile);
  command.add_option("--dialect", request.dialect,
                     "cuda, hip, musa or hggc (default: by the file's suffix)");
  command
      .add_option("--name", request.name_expressions,
                  "Instantiate a name expression and print its lowered name")
      ->allow_extra_args(false);
  command.footer("The dialect's compiler options go after --.");
  return command;
}

int Main(std::vector<std::string> arguments) {
  // What follows "--" is for the program or the compiler, untouched.
  const auto dashes = std::ranges::find(arguments, "--");
  const std::vector<std::string> passed(
      dashes + (dashes == arguments.end() ? 0 : 1), arguments.end());
  std::vector<std::string> reversed(std::make_reverse_iterator(dashes),
                                    arguments.rend());

  CLI::App app("Runs CUDA, HIP, MUSA and PPU programs on simulated devices.",
               "gpurtc");
  app.set_version_flag("--version", Version);
  app.require_subcommand(0, 1)->footer(kExamples);

  EnvironmentRequest environment;
  CLI::App& run = *app.add_subcommand(
      "run", "Run a program on gpurtc's libraries, whatever it was linked to");
  AddProfileOption(run, environment.profile);
  run.prefix_command()->footer("The program and its arguments go after --.");

  CLI::App& env = *app.add_subcommand(
      "env", "Print shell commands that point builds and programs at gpurtc");
  AddProfileOption(env, environment.profile);
  env.add_flag("--preload", environment.preload,
               "Also set LD_PRELOAD, which beats a program's RPATH");

  std::string shown;
  CLI::App& profiles = *app.add_subcommand(
      "profiles", "List the simulated devices, or show one in full");
  profiles.add_option("profile", shown, "NAME, NAME:ARCH or a YAML file");

  bool clear = false;
  CLI::App& cache = *app.add_subcommand("cache", "Show the compile cache");
  cache.add_flag("--clear", clear, "Remove its entries first");

  CompileRequest compilation;
  const CLI::App& compile = AddCompileCommand(app, compilation);

  try {
    app.parse(reversed);
    if (!passed.empty() && !run && !compile) throw CLI::ExtrasError(passed);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageOrSetUpError;
  }
  if (run) {
    // Without a "--" of ours, any that there is belongs to the program.
    std::vector<std::string> command = run.remaining();
    const bool keep_dashes = !command.empty() && dashes != arguments.end();
    if (keep_dashes) command.emplace_back("--");
    command.insert(command.end(), passed.begin(), passed.end());
    return Run(environment.profile, std::move(command));
  }
  if (env) return PrintEnvironment(environment);
  if (cache) return Print(ReportCache(clear));
  if (profiles) {
    return Print(shown.empty() ? ListProfiles() : DescribeProfile(shown));
  }
  if (compile) {
    compilation.options = passed;
    compilation.ptx |= compilation.output.ends_with(".ptx");
    return Finish(CompileFile(compilation));
  }
  std::fputs(app.help().c_str(), stderr);
  return kUsageOrSetUpError;
}

}  // namespace
}  // namespace gpurtc

int main(int argc, char** argv) {
  return gpurtc::Main({argv + 1, argv + argc});
}
