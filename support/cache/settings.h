// Where the compile cache is and how large it may grow.
#ifndef GPURTC_SUPPORT_CACHE_SETTINGS_H_
#define GPURTC_SUPPORT_CACHE_SETTINGS_H_

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace gpurtc {

struct CacheSettings {
  // gpurtc's own subfolder of the one that the user names. Empty if there is
  // none.
  std::filesystem::path folder;
  bool enabled = false;
  uint64_t capacity = uint64_t{1} << 30;
  // The least time between two evictions.
  std::chrono::seconds prune_interval{0};
};

// Reads HGRTC's variables or their CUDA equivalents. A bad value is warned of
// once, and the default used.
CacheSettings CacheSettingsFromEnvironment();

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_CACHE_SETTINGS_H_
