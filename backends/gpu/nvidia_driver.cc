#include "backends/gpu/nvidia_driver.h"

#include <dlfcn.h>

#include <string>

#include "backends/gpu/nvidia_library.h"
#include "support/error.h"

namespace gpurtc::gpu {
namespace {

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

absl::StatusOr<NvidiaDriver> Load() {
  const absl::StatusOr<void*> opened = OpenNvidiaLibrary(kDriverSoname);
  if (!opened.ok()) return NotFound(std::string(opened.status().message()));
  void* const library = *opened;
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
