// The command lines that make Clang compile each side of a source file.
#ifndef GPURTC_TOOLS_COMPILER_PASSES_H_
#define GPURTC_TOOLS_COMPILER_PASSES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "tools/compiler/request.h"
#include "tools/compiler/targets.h"

namespace gpurtc {

// The Clang that the user names, or nothing.
std::string ChosenClang();

std::filesystem::path SdkFolder();

// Writes the files that tell Clang's passes where some headers are.
void WriteHeaderMaps(const Dialect& dialect,
                     const std::filesystem::path& folder);

// What both passes over one file must agree on.
struct Unit {
  const Command& command;
  const Request& request;
  const std::vector<DeviceTarget>& targets;
  std::string source;
  std::filesystem::path header_maps;  // The folder that WriteHeaderMaps got.
  bool warp_size_is_constant = false;
};

// Each leaves out the program's name, the output and what kind of output it is.
std::vector<std::string> DevicePass(const Unit& unit,
                                    const DeviceTarget& target);
std::vector<std::string> HostPass(const Unit& unit,
                                  const std::string& fat_binary);
// For a file with no device code.
std::vector<std::string> PlainPass(const Request& request, const Input& input,
                                   const std::filesystem::path& header_maps);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_COMPILER_PASSES_H_
