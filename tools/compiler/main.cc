// nvcc, hipcc, mcc and hgcc: one program, which its name tells how to behave.
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "support/error.h"
#include "tools/compiler/build.h"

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
  for (const CommandOption& option : command.options) {
    std::cout << "  " << absl::StrJoin(option.names, ", ")
              << (option.takes != CommandOption::Takes::kNothing ? " VALUE"
                                                                 : "")
              << (option.action == Action::kNoEffect      ? "  (no effect)"
                  : option.action == Action::kUnsupported ? "  (not supported)"
                                                          : "")
              << '\n';
  }
}

absl::Status Main(const std::string& name, std::vector<std::string> arguments) {
  ASSIGN_OR_RETURN(const Command command, LoadCommand(name));
  ASSIGN_OR_RETURN(const Request request,
                   ParseRequest(command, std::move(arguments)));
  if (request.phase < Phase::kVersion) return Build(command, request);
  if (request.phase == Phase::kVersion) std::cout << command.version;
  if (request.phase == Phase::kHelp) PrintHelp(command);
  return absl::OkStatus();
}

}  // namespace
}  // namespace gpurtc

int main(int count, char** arguments) try {
  const std::string name = std::filesystem::path(arguments[0]).filename();
  const absl::Status status =
      gpurtc::Main(name, {arguments + 1, arguments + count});
  if (!status.message().empty())
    std::cerr << name << ": error: " << status.message() << '\n';
  return status.ok() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << arguments[0] << ": error: " << error.what() << '\n';
  return 1;
}
