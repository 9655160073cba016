// The gpurtc command.
#include <cerrno>
#include <cstdio>
#include <string>

#include "gpurtc.h"
#include "support/error.h"
#include "tools/check/check.h"
#include "tools/conform/capture.h"
#include "tools/conform/conform.h"
#include "tools/diff/command.h"
#include "tools/gpurtc/cache_report.h"
#include "tools/gpurtc/child.h"
#include "tools/gpurtc/command_line.h"
#include "tools/gpurtc/compile.h"
#include "tools/gpurtc/environment.h"
#include "tools/gpurtc/profile_report.h"
#include "tools/pto/command.h"

namespace gpurtc {
namespace {

int RunCommand(const Arguments& arguments) {
  EnvironmentRequest request = {.profile = "", .preload = true};
  Arguments command;
  CommandLine line("gpurtc run",
                   "Runs a program on gpurtc's libraries, whatever it was "
                   "linked to. The program and its arguments go after --.",
                   {"gpurtc run --profile dcu -- ./my_cuda_program"});
  line.Profile(request.profile);
  line.Sdks(request.sdks);
  line.Program(command);
  if (const auto code = line.Parse(arguments)) return *code;
  request.program = command[0];
  const absl::StatusOr<Environment> environment = MakeEnvironment(request);
  if (!environment.ok()) return Finish(environment.status());
  const int error = Become({.command = command, .environment = *environment});
  Finish(CannotRun(command[0], error));
  return error == ENOENT ? 127 : 126;  // As a shell does.
}

int EnvCommand(const Arguments& arguments) {
  EnvironmentRequest request;
  CommandLine line(
      "gpurtc env",
      "Prints shell commands that point builds and programs at gpurtc.",
      {"eval \"$(gpurtc env)\" && g++ main.cpp -lnvrtc -lcuda"});
  line.Profile(request.profile);
  line.Sdks(request.sdks);
  line.Flag("--preload", request.preload,
            "Also set LD_AUDIT, which beats a program's RPATH");
  if (const auto code = line.Parse(arguments)) return *code;
  const absl::StatusOr<Environment> environment = MakeEnvironment(request);
  if (!environment.ok()) return Finish(environment.status());
  return Print(ShellCommands(*environment));
}

int ProfilesCommand(const Arguments& arguments) {
  std::string shown;
  conform::CaptureRequest capture;
  CommandLine line("gpurtc profiles",
                   "Lists the simulated devices and the SDKs, shows a device "
                   "in full, or writes "
                   "the profile of a real one.",
                   {"gpurtc profiles musa:mp_22",
                    "gpurtc profiles --capture /usr/local/musa -o mine.yaml"});
  line.Option("profile", shown, "NAME, NAME:ARCH or a YAML file");
  line.Option("--capture", capture.folders,
              "Ask the driver in this folder about its first device");
  line.Option("--api", capture.api, "Which driver, if the folder has several");
  line.Output("-o,--output", capture.output,
              "Where to write the captured profile", /*writes_yaml=*/true);
  if (const auto code = line.Parse(arguments)) return *code;
  if (capture.folders.empty() ? !capture.api.empty() || !capture.output.empty()
                              : !shown.empty()) {
    return Finish(MakeError(
        ErrorKind::kInvalidValue,
        "--api and --output go with --capture, and a profile without it."));
  }
  if (!capture.folders.empty()) return Finish(CaptureProfile(capture));
  return Print(shown.empty() ? ListProfiles() : DescribeProfile(shown));
}

int CompileCommand(const Arguments& arguments) {
  CompileRequest request;
  CommandLine line(
      "gpurtc compile",
      "Compiles a kernel source file. The dialect's options go after --.",
      {"gpurtc compile kernel.cu --profile musa -o kernel.bin -- -DTILE=16"});
  line.Option("file", request.source, "The source, or - for stdin");
  line.Require("file");
  line.Output("-o,--output", request.output,
              "Where to write the image; without it, only check");
  line.Flag("--ptx", request.ptx, "Write PTX instead, by default to stdout");
  line.Profile(request.profile);
  line.Sdks(request.sdks);
  line.Option("--dialect", request.dialect,
              "cuda, hip, musa or hggc (default: by the file's suffix)");
  line.Option("--name", request.name_expressions,
              "Instantiate a name expression and print its lowered name");
  line.Passed(request.options);
  if (const auto code = line.Parse(arguments)) return *code;
  request.ptx |= request.output.ends_with(".ptx");
  return Finish(CompileFile(request));
}

int CacheCommand(const Arguments& arguments) {
  bool clear = false;
  CommandLine line("gpurtc cache", "Shows the compile cache.");
  line.Flag("--clear", clear, "Remove its entries first");
  if (const auto code = line.Parse(arguments)) return *code;
  return Print(ReportCache(clear));
}

struct Command {
  const char* name;
  int (*run)(const Arguments& arguments);
  const char* summary;
};

constexpr Command kCommands[] = {
    {"run", RunCommand, "Run a program on a simulated device"},
    {"diff", DiffCommand, "Show what will differ on other vendors' devices"},
    {"env", EnvCommand, "Point a shell's builds and programs at gpurtc"},
    {"profiles", ProfilesCommand,
     "List the devices and SDKs, or show a device"},
    {"compile", CompileCommand, "Compile a kernel source file"},
    {"check", CheckCommand, "Find memory, race and synchronisation bugs"},
    {"conform", ConformCommand,
     "Show where the APIs differ, or check a real one"},
    {"pto", PtoCommand, "Check or run Ascend PTO tile code"},
    {"cache", CacheCommand, "Show or clear the compile cache"},
};

std::string Help() {
  std::string help =
      "Runs CUDA, HIP, MUSA and PPU programs on simulated devices.\n"
      "Usage: gpurtc COMMAND [OPTIONS], gpurtc COMMAND --help or gpurtc "
      "--version\n\nCommands:\n";
  for (const Command& command : kCommands) {
    absl::StrAppendFormat(&help, "  %-10s%s\n", command.name, command.summary);
  }
  return help + R"text(
Examples:
  gpurtc run --profile dcu -- ./my_cuda_program
  gpurtc diff -- ./my_cuda_program
  eval "$(gpurtc env)" && g++ main.cpp -lnvrtc -lcuda
  gpurtc profiles musa:mp_22
  gpurtc compile kernel.cu --profile musa -o kernel.bin -- -DTILE=16
)text";
}

std::string Version() {
  int major = 0;
  int minor = 0;
  gpurtcVersion(&major, &minor);
  return absl::StrFormat("gpurtc %d.%d\n", major, minor);
}

int Main(const Arguments& arguments) {
  if (arguments.empty()) {
    std::fputs(Help().c_str(), stderr);
    return kUsageOrSetUpError;
  }
  const std::string& name = arguments[0];
  if (name == "--help" || name == "-h") return Print(Help());
  if (name == "--version") return Print(Version());
  for (const Command& command : kCommands) {
    if (name == command.name) {
      return command.run({arguments.begin() + 1, arguments.end()});
    }
  }
  return Finish(MakeError(ErrorKind::kInvalidValue,
                          "'%s' is not a command. gpurtc --help lists them.",
                          name));
}

}  // namespace
}  // namespace gpurtc

int main(int argc, char** argv) {
  return gpurtc::Main({argv + 1, argv + argc});
}
