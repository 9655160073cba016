// Everything that one compilation depends on.
#ifndef GPURTC_RTC_COMPILE_JOB_H_
#define GPURTC_RTC_COMPILE_JOB_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mappings/dialect.h"
#include "rtc/options.h"
#include "rtc/source.h"
#include "rtc/target.h"

namespace gpurtc {

class Budget;
class DiskReads;

// Stands in for the options' macros and headers, and the start of the source.
struct PrecompiledPrefix {
  std::shared_ptr<const std::string> ast;
  size_t size = 0;  // Of the source that it covers.
  // DiskReads::fields() of its making. They last as long as `ast`.
  std::span<const std::string> disk_reads;
};

// nvcc and its kin read a file once for each device architecture, and once for
// the host.
enum class Pass : uint8_t { kRunTime, kDevice, kHost };

struct CompileJob {
  // Adds a warning that has no place in the source.
  void Warn(const std::string& text, std::string& log) const {
    if (settings.warnings) log += source.name + ": warning: " + text + "\n";
  }

  const Dialect& dialect;
  const Source& source;
  std::span<const std::string> name_expressions;
  Settings settings;
  Target target;
  Budget& budget;
  std::optional<PrecompiledPrefix> precompiled = std::nullopt;
  // Whether warpSize is target.warp_size, instead of binding at load.
  bool warp_size_is_constant = false;
  // If not null, is told of each path on the real disk that is looked at.
  DiskReads* disk_reads = nullptr;

  Pass pass = Pass::kRunTime;
  // In a command's pass, these take the place of the source's text and of the
  // dialect's macros.
  std::vector<std::string> driver_arguments{};
  std::vector<std::string> command_macros{};
  // How a device pass says it was compiled; empty for standard input.
  std::string build_record{};
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMPILE_JOB_H_
