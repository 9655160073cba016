#include "backends/cpu/settings.h"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxThreads = 4096;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return std::string(absl::StripAsciiWhitespace(value != nullptr ? value : ""));
}

int CpusInAffinityMask() {
  std::vector<cpu_set_t> mask(kMaxThreads / CPU_SETSIZE);
  const size_t size = mask.size() * sizeof(cpu_set_t);
  if (sched_getaffinity(0, size, mask.data()) != 0) return 1;
  return CPU_COUNT_S(size, mask.data());
}

// With no limit, version 2 says "max" and version 1 says -1.
std::optional<int> QuotaOf(const fs::path& group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return std::min<int64_t>((quota + period - 1) / period, kMaxThreads);
}

}  // namespace

absl::StatusOr<EngineChoice> ChosenEngine() {
  const std::string value = Variable("GPURTC_ENGINE");
  const std::string name = absl::AsciiStrToLower(value);
  if (name.empty() || name == "auto") return EngineChoice::kAuto;
  if (name == "reference") return EngineChoice::kReference;
  if (name == "vector") return EngineChoice::kVector;
  return MakeError(
      ErrorKind::kInvalidProfile,
      "GPURTC_ENGINE is '%s'; the choices are auto, reference, vector.", value);
}

absl::StatusOr<check::Kinds> ChosenChecks() {
  return check::Kinds::Parse(Variable(check::kKindsVariable));
}

absl::StatusOr<int> ChosenThreadCount() {
  const std::string value = Variable("GPURTC_THREADS");
  if (value.empty()) {
    return std::min(CpusInAffinityMask(),
                    CgroupCpuLimit("/").value_or(kMaxThreads));
  }
  if (int count = 0;
      absl::SimpleAtoi(value, &count) && count >= 1 && count <= kMaxThreads) {
    return count;
  }
  return MakeError(
      ErrorKind::kInvalidProfile,
      "GPURTC_THREADS is '%s'; it must be a whole number from 1 to %d.", value,
      kMaxThreads);
}

std::optional<int> CgroupCpuLimit(const fs::path& root) {
  std::optional<int> limit;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> columns =
        absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (columns.size() != 3) continue;
    const std::vector<std::string> controllers =
        absl::StrSplit(columns[1], ',', absl::SkipEmpty());
    fs::path mount = root / "sys/fs/cgroup";
    if (!controllers.empty()) {
      if (std::ranges::count(controllers, "cpu") == 0) continue;
      mount /= "cpu";
    }
    // A container may see its own group at the top, so look at every level.
    for (fs::path group = fs::path(columns[2]).relative_path();;
         group = group.parent_path()) {
      if (const std::optional<int> quota = QuotaOf(mount / group)) {
        limit = std::min(*quota, limit.value_or(*quota));
      }
      if (group.empty()) break;
    }
  }
  return limit;
}

}  // namespace gpurtc::cpu
