// What the environment says about running kernels on the CPU.
#ifndef GPURTC_BACKENDS_CPU_SETTINGS_H_
#define GPURTC_BACKENDS_CPU_SETTINGS_H_

#include <filesystem>
#include <optional>

#include "absl/status/statusor.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/engine/executable.h"

namespace gpurtc::cpu {

// GPURTC_ENGINE.
absl::StatusOr<EngineChoice> ChosenEngine();

// GPURTC_CHECK.
absl::StatusOr<check::Kinds> ChosenChecks();

// GPURTC_THREADS, or else the CPUs that this process may use.
absl::StatusOr<int> ChosenThreadCount();

// The tightest CPU quota of this process's control groups, rounded up to whole
// CPUs. /proc and /sys are read under `root`.
std::optional<int> CgroupCpuLimit(const std::filesystem::path& root);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_SETTINGS_H_
