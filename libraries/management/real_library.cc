#include "libraries/management/real_library.h"

#include <dlfcn.h>

#include <filesystem>
#include <system_error>

#include "backends/gpu/nvidia_library.h"

namespace gpurtc::management {
namespace {

bool IsToolOfNvidia() {
  std::error_code error;
  return std::filesystem::read_symlink("/proc/self/exe", error)
      .filename()
      .native()
      .starts_with("nvidia-");
}

}  // namespace

void* FindRealFunction(const DeviceProfile& profile, const char* name) {
  static const bool is_tool = IsToolOfNvidia();
  if (profile.backend != "gpu" && !is_tool) return nullptr;
  static void* const library =
      gpu::OpenNvidiaLibrary("libnvidia-ml.so.1").value_or(nullptr);
  return library != nullptr ? dlsym(library, name) : nullptr;
}

}  // namespace gpurtc::management
