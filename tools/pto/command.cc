#include "tools/pto/command.h"

#include <cstdio>

#include "tools/pto/lint.h"
#include "tools/pto/run.h"

namespace gpurtc {
namespace {

constexpr char kHelp[] = R"(Checks and runs Ascend PTO tile code.
Usage: gpurtc pto COMMAND [OPTIONS], or gpurtc pto COMMAND --help

Commands:
  lint      Check the seven rules of auto mode
  run       Run a program in the tile library's CPU simulator
)";

constexpr char kRootHelp[] =
    "Your checkout of pto-isa (default: the one that holds the file)";

int LintCommand(const Arguments& arguments) {
  pto::LintRequest request;
  ReportOptions reporting;
  CommandLine line(
      "gpurtc pto lint",
      "Check tile code against the seven rules of auto mode. Compiler flags go "
      "after --.",
      {"gpurtc pto lint my_op.hpp --pto-root ~/pto-isa -- -DROWS=16",
       "gpurtc pto lint --errors-only ~/pto-isa/include/pto/npu/a2a3"});
  line.Option("files", request.files, "Sources, headers or folders");
  line.Require("files");
  line.Option("--pto-root", request.root, kRootHelp);
  line.Flag("--errors-only", request.errors_only, "Leave advice out");
  line.Reporting(reporting);
  line.Passed(request.flags);
  if (const auto code = line.Parse(arguments)) return *code;
  return Deliver(pto::Lint(request), reporting);
}

int RunCommand(const Arguments& arguments) {
  pto::RunRequest request;
  Arguments macros;
  Arguments folders;
  CommandLine line(
      "gpurtc pto run",
      "Compile a tile program and run it in the vendor's CPU simulator, which "
      "cannot show missing synchronisation. Its arguments go after --.",
      {"gpurtc pto run gemm.cpp --pto-root ~/pto-isa --mode manual -- 64"});
  line.Option("files", request.files, "The program's sources");
  line.Require("files");
  line.Option("--pto-root", request.root, kRootHelp);
  line.Option("--mode", request.mode, "auto (the default) or manual");
  line.Option("-D,--define", macros, "Define a macro");
  line.Option("-I,--include-path", folders, "Look for headers in this folder");
  line.Option("--flag", request.flags, "Any other flag, as in --flag=-g");
  line.Passed(request.arguments);
  if (const auto code = line.Parse(arguments)) return *code;
  for (const std::string& macro : macros) request.flags.push_back("-D" + macro);
  for (const std::string& path : folders) request.flags.push_back("-I" + path);
  return Finish(pto::Run(request));
}

}  // namespace

int PtoCommand(const Arguments& arguments) {
  const std::string name = arguments.empty() ? "" : arguments[0];
  if (name == "--help" || name == "-h") return Print(kHelp);
  if (name != "lint" && name != "run") {
    std::fputs(kHelp, stderr);
    return kUsageOrSetUpError;
  }
  return (name == "lint" ? LintCommand : RunCommand)(
      {arguments.begin() + 1, arguments.end()});
}

}  // namespace gpurtc
