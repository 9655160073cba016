// The jobs that make Clang compile each side of a source file.
#ifndef GPURTC_RTC_COMMANDS_PASSES_H_
#define GPURTC_RTC_COMMANDS_PASSES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "rtc/budget.h"
#include "rtc/commands/request.h"
#include "rtc/commands/targets.h"
#include "rtc/compile_job.h"

namespace gpurtc {

std::filesystem::path OurHeaders();

// A relocatable unit defines a symbol that starts with the first, and has a
// common one that starts with the second. Both end with the same hex digits.
inline constexpr char kUnitPrefix[] = "__gpurtc_unit_";
inline constexpr char kHandlePrefix[] = "__hip_gpubin_handle_";

// Writes the files that tell Clang's passes where some headers are.
void WriteHeaderMaps(const Dialect& dialect,
                     const std::filesystem::path& folder);

// What both passes over one file must agree on. It must outlive their jobs.
struct Unit {
  const Command& command;
  const Request& request;
  const std::vector<DeviceTarget>& targets;
  Budget& budget;
  Source source;                      // Only its name.
  std::filesystem::path header_maps;  // The folder that WriteHeaderMaps got.
  bool is_standard_input = false;     // `source` is a copy of it.
};

// Each leaves out the output, and what kind of output it is.
absl::StatusOr<CompileJob> DevicePass(const Unit& unit,
                                      const DeviceTarget& target);
absl::StatusOr<CompileJob> HostPass(const Unit& unit,
                                    const std::string& fat_binary);
// The driver's arguments for a file with no device code.
Words PlainPass(const Command& command, const Request& request,
                const Input& input, const std::filesystem::path& header_maps);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_PASSES_H_
