#include "rtc/commands/run_command.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <utility>

#include "absl/strings/str_join.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "rtc/commands/build.h"
#include "rtc/commands/link.h"
#include "rtc/frontend/clang_driver.h"
#include "support/error.h"

namespace gpurtc {
namespace {

void PrintHelp(const Command& command) {
  std::cout << "Usage: " << command.name << " [OPTION]... FILE...\n\nBuilds "
            << absl::StrJoin(command.suffixes, ", ")
            << " files for gpurtc's simulated devices. The options mean what "
               "they do to the\nvendor's compiler"
            << (command.forwards_unknown_options
                    ? ", and Clang is given any other.\n\n"
                    : ".\n\n");
  for (const CompilerOption& option : command.options) {
    std::cout << "  " << absl::StrJoin(option.names, ", ");
    if (option.takes) std::cout << " VALUE";
    if (option.setting == Setting::kNoEffect) std::cout << "  (no effect)";
    if (option.setting == Setting::kUnsupported)
      std::cout << "  (not supported)";
    std::cout << '\n';
  }
}

// Returns only if it cannot.
absl::Status BecomeProgram(const Request& request) {
  std::string path =
      std::filesystem::absolute(request.OutputOr(kDefaultProgram));
  Words arguments = request.run_arguments;
  std::vector<char*> words = {path.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  execv(path.c_str(), words.data());
  return MakeError(ErrorKind::kFileNotFound, "Cannot run %s: %s.", path,
                   std::strerror(errno));
}

absl::Status RunAsDriver(const Words& arguments) {
  llvm::SmallVector<const char*> words;
  for (const std::string& argument : arguments)
    words.push_back(argument.c_str());
  llvm::BumpPtrAllocator allocator;
  if (llvm::Error error = llvm::cl::ExpansionContext(
                              allocator, llvm::cl::TokenizeGNUCommandLine)
                              .expandResponseFiles(words))
    return MakeError(ErrorKind::kInvalidOption,
                     llvm::toString(std::move(error)));
  const Request none;
  return Runner(none, "").Clang(
      AdaptLinkArguments({words.begin(), words.end()}));
}

}  // namespace

absl::Status RunCommand(const std::string& name, Words arguments) {
  if (name == kDriverName) return RunAsDriver(arguments);
  ASSIGN_OR_RETURN(const Command command, LoadCommand(name));
  ASSIGN_OR_RETURN(const Request request,
                   ParseRequest(command, std::move(arguments)));
  if (request.phase <= Phase::kDependencies) {
    RETURN_IF_ERROR(Build(command, request));
  } else if (request.phase == Phase::kVersion) {
    std::cout << command.version;
  } else if (request.phase == Phase::kHelp) {
    PrintHelp(command);
  } else {
    const bool real = request.phase == Phase::kRealArchitectures;
    for (const TargetArchitecture& each : command.dialect->architectures)
      std::cout << (real ? each.name : each.virtual_name) << '\n';
  }
  if (request.runs_program && request.phase == Phase::kLink && !request.dry_run)
    return BecomeProgram(request);
  return absl::OkStatus();
}

}  // namespace gpurtc
