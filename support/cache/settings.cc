#include "support/cache/settings.h"

#include <atomic>
#include <cstdlib>
#include <initializer_list>

#include "absl/strings/numbers.h"
#include "support/log.h"

namespace gpurtc {
namespace {

using Names = std::initializer_list<const char*>;

// The first of `names` that is set and not empty, or null.
const char* FirstSet(Names names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return name;
  }
  return nullptr;
}

uint64_t Number(Names names, uint64_t fallback) {
  static std::atomic<bool> warned = false;
  const char* name = FirstSet(names);
  uint64_t number = 0;
  if (name == nullptr) return fallback;
  if (absl::SimpleAtoi(std::getenv(name), &number)) return number;
  if (!warned.exchange(true)) {
    Log(LogLevel::kWarn, "%s=%s is not a whole number; using %d.", name,
        std::getenv(name), fallback);
  }
  return fallback;
}

// Returns a subfolder, since a real vendor's cache may use the named one.
std::filesystem::path Folder() {
  if (const char* name = FirstSet({"HGRTC_CACHE_PATH", "CUDA_CACHE_PATH"})) {
    return std::filesystem::path(std::getenv(name)) / "gpurtc";
  }
  const char* home = FirstSet({"HOME"});
  return home != nullptr ? std::filesystem::path(std::getenv(home)) /
                               ".hg/ComputeCache/gpurtc"
                         : "";
}

}  // namespace

CacheSettings CacheSettingsFromEnvironment() {
  constexpr uint64_t kLongestInterval = uint64_t{1} << 32;
  CacheSettings settings;
  settings.folder = Folder();
  settings.capacity =
      Number({"HGRTC_CACHE_MAXSIZE", "CUDA_CACHE_MAXSIZE"}, settings.capacity);
  settings.prune_interval = std::chrono::seconds(std::min(
      Number({"HGRTC_CACHE_PRUN_INTERVAL_SECONDS"}, 0), kLongestInterval));
  settings.enabled =
      Number({"HGRTC_CACHE_DISABLE", "CUDA_CACHE_DISABLE"}, 0) == 0 &&
      settings.capacity > 0 && !settings.folder.empty();
  return settings;
}

}  // namespace gpurtc
