#include "libraries/fft/host_memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace gpurtc::fft {
namespace {

// The number after `label` in a file, or its first word if `label` is empty.
std::optional<uint64_t> ReadNumber(const char* path,
                                   std::string_view label = "") {
  std::ifstream file(path);
  for (std::string word; !label.empty() && file >> word && word != label;) {
  }
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

uint64_t Left(uint64_t limit, uint64_t used) {
  return limit - std::min(limit, used);
}

}  // namespace

uint64_t SpareHostMemory() {
  constexpr uint64_t kKiB = 1024;
  rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  uint64_t spare =
      Left(addresses.rlim_cur,
           kKiB * ReadNumber("/proc/self/status", "VmSize:").value_or(0));
  if (const auto available = ReadNumber("/proc/meminfo", "MemAvailable:")) {
    spare = std::min(
        spare, kKiB * (*available +
                       ReadNumber("/proc/meminfo", "SwapFree:").value_or(0)));
  }
  if (const auto limit = ReadNumber("/sys/fs/cgroup/memory.max")) {
    spare = std::min(
        spare,
        Left(*limit,
             ReadNumber("/sys/fs/cgroup/memory.stat", "anon").value_or(0)));
  }
  return spare;
}

}  // namespace gpurtc::fft
