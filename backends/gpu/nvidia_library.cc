#include "backends/gpu/nvidia_library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/strings/str_split.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::gpu {
namespace {

// The paths to try, the bare soname first. If that finds gpurtc's own library,
// the name then keeps referring to it, although the real one has the same
// soname.
std::vector<std::string> Candidates(const std::string& soname) {
  if (const char* chosen = std::getenv("GPURTC_NVIDIA_DRIVER");
      chosen != nullptr && *chosen != '\0') {
    if (soname == kDriverSoname) return {chosen};
    return {std::filesystem::path(chosen).replace_filename(soname)};
  }
  const std::string ending = "/" + soname;
  std::vector<std::string> paths = {soname};
  if (const char* folders = std::getenv("LD_LIBRARY_PATH")) {
    for (const absl::string_view folder :
         absl::StrSplit(folders, ':', absl::SkipEmpty()))
      paths.push_back(std::string(folder) + ending);
  }
  std::ifstream known("/etc/ld.so.cache", std::ios::binary);
  for (std::string text; std::getline(known, text, '\0');) {
    if (text.starts_with('/') && text.ends_with(ending)) paths.push_back(text);
  }
  for (const char* folder :
       {"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64",
        "/usr/lib"})
    paths.push_back(folder + ending);
  return paths;
}

// Deep binding keeps the library's calls of its own functions from reaching
// ours. It would also bypass a sanitizer's or another allocator's malloc.
int BindingFlag() {
  // Not malloc itself, for which an executable often has a stub of its own.
  constexpr char kOfAllocator[] = "malloc_usable_size";
  void* const c_library = dlopen("libc.so.6", RTLD_LAZY | RTLD_NOLOAD);
  return c_library != nullptr && dlsym(c_library, kOfAllocator) ==
                                     dlsym(RTLD_DEFAULT, kOfAllocator)
             ? RTLD_DEEPBIND
             : 0;
}

}  // namespace

absl::StatusOr<void*> OpenNvidiaLibrary(const std::string& soname) {
  const std::vector<std::string> paths = Candidates(soname);
  for (const std::string& path : paths) {
    void* const library =
        dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | BindingFlag());
    // Skip gpurtc's own library, which is known by its dependency on the core.
    if (library == nullptr || dlsym(library, "gpurtcCreateProgram") != nullptr)
      continue;
    Log(LogLevel::kInfo, "NVIDIA's %s is %s.",
        soname == kDriverSoname ? "driver" : soname, path);
    return library;
  }
  return MakeError(ErrorKind::kNoDevice,
                   paths.size() == 1
                       ? paths[0] + " does not load as NVIDIA's driver"
                       : "NVIDIA's " + soname + " is not on the library path");
}

}  // namespace gpurtc::gpu
