#include "backends/gpu/nvidia_driver.h"

#include <dlfcn.h>

#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::gpu {
namespace {

constexpr char kSoname[] = "libcuda.so.1";

struct ErrorMapping {
  Result result;
  ErrorKind kind;
  bool is_sticky = false;
};

constexpr ErrorMapping kErrorMappings[] = {
    {1, ErrorKind::kInvalidValue},
    {2, ErrorKind::kOutOfMemory},
    {3, ErrorKind::kNotInitialized},
    {4, ErrorKind::kNotInitialized},
    {46, ErrorKind::kNoDevice},
    {100, ErrorKind::kNoDevice},
    {200, ErrorKind::kInvalidImage},
    {209, ErrorKind::kNoBinaryForDevice},
    {214, ErrorKind::kLaunchFailed, true},  // An uncorrectable ECC error.
    {215, ErrorKind::kUnsupportedLimit},
    {218, ErrorKind::kInvalidPtx},
    {222, ErrorKind::kUnsupportedPtxVersion},
    {500, ErrorKind::kNotFound},
    {700, ErrorKind::kIllegalAddress, true},
    {701, ErrorKind::kLaunchOutOfResources},
    {702, ErrorKind::kLaunchFailed, true},  // A time-out.
    {710, ErrorKind::kAssert, true},
    {712, ErrorKind::kHostMemoryAlreadyRegistered},
    {714, ErrorKind::kIllegalAddress, true},  // A stack error.
    {715, ErrorKind::kLaunchFailed, true},    // An illegal instruction.
    {716, ErrorKind::kMisalignedAddress, true},
    {717, ErrorKind::kInvalidAddressSpace, true},
    {718, ErrorKind::kIllegalAddress, true},  // A wild jump.
    {719, ErrorKind::kLaunchFailed, true},
    {720, ErrorKind::kCooperativeLaunchTooLarge},
    {800, ErrorKind::kNotPermitted},
    {801, ErrorKind::kNotSupported},
};

ErrorMapping MappingOf(Result result) {
  for (const ErrorMapping& mapping : kErrorMappings) {
    if (mapping.result == result) return mapping;
  }
  return {result, ErrorKind::kInternal};
}

absl::Status NotFound(const std::string& why) {
  return MakeError(ErrorKind::kNoDevice,
                   "No NVIDIA driver or card was found: %s.", why);
}

// The paths to try, the bare soname first. If that finds gpurtc's own library,
// the name then keeps referring to it, although the real driver has the same
// soname.
std::vector<std::string> Candidates() {
  if (const char* chosen = std::getenv("GPURTC_NVIDIA_DRIVER");
      chosen != nullptr && *chosen != '\0')
    return {chosen};
  const std::string ending = std::string("/") + kSoname;
  std::vector<std::string> paths = {kSoname};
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

// Deep binding keeps the driver's calls of its own functions from reaching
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

absl::StatusOr<void*> OpenLibrary() {
  const std::vector<std::string> paths = Candidates();
  for (const std::string& path : paths) {
    void* const library =
        dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | BindingFlag());
    // Skip gpurtc's own library, which is known by its dependency on the core.
    if (library == nullptr || dlsym(library, "gpurtcCreateProgram") != nullptr)
      continue;
    Log(LogLevel::kInfo, "NVIDIA's driver is %s.", path);
    return library;
  }
  return NotFound(paths.size() == 1
                      ? paths[0] + " does not load as NVIDIA's driver"
                      : std::string("NVIDIA's ") + kSoname +
                            " is not on the library path");
}

absl::StatusOr<NvidiaDriver> Load() {
  ASSIGN_OR_RETURN(void* const library, OpenLibrary());
  NvidiaDriver driver;
  const char* missing = nullptr;
  const auto bind = [&]<typename Function>(Function& member,
                                           const char* symbol) {
    member = reinterpret_cast<Function>(dlsym(library, symbol));
    if (member == nullptr) missing = symbol;
  };
#define GPURTC_BIND(name, suffix, ...) bind(driver.name, "cu" #name suffix);
  GPURTC_NVIDIA_FUNCTIONS(GPURTC_BIND)
#undef GPURTC_BIND
  if (missing != nullptr)
    return NotFound(std::string("the driver lacks ") + missing);
  bind(driver.MemAllocAsync, "cuMemAllocAsync");
  bind(driver.MemFreeAsync, "cuMemFreeAsync");

  int cards = 0;
  Result result = driver.Init(0);
  if (result == kSuccess) result = driver.DeviceGetCount(&cards);
  if (result != kSuccess)
    return NotFound(absl::StrFormat("the driver starts with error %d", result));
  if (cards == 0) return NotFound("the driver has no card");
  return driver;
}

}  // namespace

absl::StatusOr<const NvidiaDriver*> NvidiaDriver::Get() {
  static const auto* const driver = new absl::StatusOr<NvidiaDriver>(Load());
  if (!driver->ok()) return driver->status();
  return &**driver;
}

absl::Status NvidiaDriver::Describe(Result result, const char* what) const {
  const char* text = nullptr;
  GetErrorString(result, &text);
  return MakeError(MappingOf(result).kind,
                   "NVIDIA's driver could not %s: %s (%d).", what,
                   text != nullptr ? text : "unknown error", result);
}

bool IsSticky(Result result) { return MappingOf(result).is_sticky; }

}  // namespace gpurtc::gpu
