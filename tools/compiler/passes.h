// The command lines that make Clang compile each side of a source file.
#ifndef GPURTC_TOOLS_COMPILER_PASSES_H_
#define GPURTC_TOOLS_COMPILER_PASSES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "tools/compiler/request.h"
#include "tools/compiler/targets.h"

namespace gpurtc {

std::filesystem::path SdkFolder();

// A file that gives our built-in headers the vendor's names, when -I names it.
std::string HeaderMap(const Dialect& dialect);

// What both passes over one file must agree on.
struct Unit {
  const Command& command;
  const Request& request;
  const std::vector<DeviceTarget>& targets;
  std::string source;
  std::string header_map;  // The path of HeaderMap's file.
  bool warp_size_is_constant = false;
};

// Each leaves out the program's name, the output and what kind of output it is.
std::vector<std::string> DevicePass(const Unit& unit,
                                    const DeviceTarget& target);
std::vector<std::string> HostPass(const Unit& unit,
                                  const std::string& fat_binary);
// For a file with no device code.
std::vector<std::string> PlainPass(const Request& request, const Input& input);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_COMPILER_PASSES_H_
