// One architecture of one vendor's device, as its YAML file describes it.
#ifndef GPURTC_MAPPINGS_DEVICE_PROFILE_H_
#define GPURTC_MAPPINGS_DEVICE_PROFILE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpurtc {

// How the lanes of one warp advance.
enum class LaneScheduling : uint8_t {
  // Each lane has a program counter, so one may wait for another.
  kIndependent,
  // The warp has one program counter, and runs one side of a branch at a time.
  kLockStep,
};

struct DeviceProfile {
  bool Lacks(std::string_view capability) const {
    return std::ranges::find(missing, capability) != missing.end();
  }

  std::string name;     // "dcu"
  std::string vendor;   // "Hygon"
  std::string backend;  // A name in the backend registry.
  std::string api;      // The API that this vendor ships: "hip".

  std::string arch;                        // "gfx906"
  std::string arch_features;               // ":sramecc+:xnack-", or empty.
  bool arch_is_pinned = false;             // The user wrote NAME:ARCH.
  std::vector<std::string> architectures;  // All that this profile has.

  std::vector<std::string> aliases;  // Other spellings of `arch`.

  std::string device_name;
  uint32_t compute_major = 0;
  uint32_t compute_minor = 0;

  uint32_t warp_size = 0;  // What the host is told.
  uint32_t lanes = 0;      // What device code sees: 32 or 64.
  LaneScheduling lane_scheduling = LaneScheduling::kIndependent;

  uint32_t max_threads_per_block = 0;
  std::array<uint32_t, 3> max_block_dim = {};
  std::array<uint32_t, 3> max_grid_dim = {};
  // Takes its place for <<<...>>>, the runtime's launch calls and graphs.
  std::array<uint32_t, 3> max_runtime_grid_dim = {};
  uint32_t max_threads_per_axis = 0;  // Blocks times threads; 0 for no limit.
  uint32_t multiprocessors = 0;
  uint32_t max_threads_per_multiprocessor = 0;
  uint32_t max_blocks_per_multiprocessor = 32;
  uint32_t registers_per_block = 0;
  uint32_t registers_per_thread = 0;  // What every kernel is said to use.
  // Larger blocks get a warning unless the kernel declares a bound; 0 for none.
  uint32_t default_launch_bound = 0;

  // Sizes are in bytes.
  uint64_t total_memory = 0;
  uint64_t shared_memory_per_block = 0;
  uint64_t shared_memory_per_block_optin = 0;
  uint64_t shared_memory_per_multiprocessor = 0;
  uint64_t hidden_shared_memory = 0;  // Added to every kernel's own.
  uint64_t constant_memory = 0;
  uint64_t max_parameter_size = 0;
  uint64_t max_local_memory_per_thread = 0;
  // The compiler refuses a kernel whose lanes need more together; 0 for none.
  uint64_t max_stack_per_warp = 0;
  uint64_t cache_size = 4 << 20;  // Only reported.

  uint32_t max_texture_width = 65536;  // In texels, for one or two dimensions.

  // Capabilities that the device refuses: "separate_compilation".
  std::vector<std::string> missing;
};

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_DEVICE_PROFILE_H_
