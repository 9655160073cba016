// NVIDIA's own driver, loaded at run time.
#ifndef GPURTC_BACKENDS_GPU_NVIDIA_DRIVER_H_
#define GPURTC_BACKENDS_GPU_NVIDIA_DRIVER_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/statusor.h"

namespace gpurtc::gpu {

// The driver's handles and device addresses are all the size of a pointer.
using Handle = void*;
using Result = int;

inline constexpr Result kSuccess = 0;
inline constexpr Result kNotReady = 600;

// The driver's CUDA_MEMCPY2D.
struct PitchedCopy {
  enum MemoryType : unsigned {
    kHost = 1,
    kUnified = 4
  };  // NOLINT(*-enum-size)

  struct Side {
    size_t x = 0;
    size_t y = 0;
    MemoryType type = kHost;
    const void* host = nullptr;
    void* device = nullptr;
    Handle array = nullptr;
    size_t pitch = 0;
  };

  Side from;
  Side to;
  size_t width = 0;  // In bytes.
  size_t height = 0;
};

// The member's name, the suffix of the symbol, and the parameters.
#define GPURTC_NVIDIA_FUNCTIONS(X)                                      \
  X(Init, "", unsigned)                                                 \
  X(GetErrorString, "", Result, const char**)                           \
  X(DeviceGetCount, "", int*)                                           \
  X(DeviceGet, "", int*, int)                                           \
  X(DeviceGetName, "", char*, int, int)                                 \
  X(DeviceGetUuid, "", char*, int)                                      \
  X(DeviceGetAttribute, "", int*, int, int)                             \
  X(DeviceTotalMem, "_v2", size_t*, int)                                \
  X(DevicePrimaryCtxRetain, "", Handle*, int)                           \
  X(CtxGetCurrent, "", Handle*)                                         \
  X(CtxSetCurrent, "", Handle)                                          \
  X(CtxSetLimit, "", int, size_t)                                       \
  X(MemAlloc, "_v2", void**, size_t)                                    \
  X(MemAllocManaged, "", void**, size_t, unsigned)                      \
  X(MemFree, "_v2", void*)                                              \
  X(MemHostAlloc, "", void**, size_t, unsigned)                         \
  X(MemFreeHost, "", void*)                                             \
  X(MemHostRegister, "_v2", void*, size_t, unsigned)                    \
  X(MemHostUnregister, "", void*)                                       \
  X(MemGetInfo, "_v2", size_t*, size_t*)                                \
  X(MemcpyAsync, "", void*, const void*, size_t, Handle)                \
  X(Memcpy2DAsync, "_v2", const PitchedCopy*, Handle)                   \
  X(PointerGetAttributes, "", unsigned, int*, void**, void*)            \
  X(MemsetD8Async, "", void*, uint8_t, size_t, Handle)                  \
  X(MemsetD16Async, "", void*, uint16_t, size_t, Handle)                \
  X(MemsetD32Async, "", void*, uint32_t, size_t, Handle)                \
  X(ModuleLoadDataEx, "", Handle*, const void*, unsigned, int*, void**) \
  X(ModuleUnload, "", Handle)                                           \
  X(ModuleGetFunction, "", Handle*, Handle, const char*)                \
  X(ModuleGetGlobal, "_v2", void**, size_t*, Handle, const char*)       \
  X(FuncGetAttribute, "", int*, int, Handle)                            \
  X(FuncSetAttribute, "", Handle, int, int)                             \
  X(LaunchKernel, "", Handle, unsigned, unsigned, unsigned, unsigned,   \
    unsigned, unsigned, unsigned, Handle, void**, void**)               \
  X(LaunchCooperativeKernel, "", Handle, unsigned, unsigned, unsigned,  \
    unsigned, unsigned, unsigned, unsigned, Handle, void**)             \
  X(StreamCreate, "", Handle*, unsigned)                                \
  X(StreamDestroy, "_v2", Handle)                                       \
  X(StreamQuery, "", Handle)                                            \
  X(StreamSynchronize, "", Handle)                                      \
  X(StreamWaitEvent, "", Handle, Handle, unsigned)                      \
  X(EventCreate, "", Handle*, unsigned)                                 \
  X(EventRecord, "", Handle, Handle)                                    \
  X(EventQuery, "", Handle)                                             \
  X(EventSynchronize, "", Handle)                                       \
  X(EventElapsedTime, "", float*, Handle, Handle)

struct NvidiaDriver {
  // Loads and starts the driver the first time. Fails with kNoDevice.
  static absl::StatusOr<const NvidiaDriver*> Get();

  // Turns the result of `what` into one of our errors.
  absl::Status Check(Result result, const char* what) const {
    return result == kSuccess ? absl::OkStatus() : Describe(result, what);
  }
  absl::Status Describe(Result result, const char* what) const;

#define GPURTC_MEMBER(name, suffix, ...) Result (*name)(__VA_ARGS__) = nullptr;
  GPURTC_NVIDIA_FUNCTIONS(GPURTC_MEMBER)
#undef GPURTC_MEMBER

  // These two are null if the driver has no memory pools.
  Result (*MemAllocAsync)(void**, size_t, Handle) = nullptr;
  Result (*MemFreeAsync)(void*, Handle) = nullptr;
};

// Whether the error spoils its context for good, as a kernel's fault does.
bool IsSticky(Result result);

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_NVIDIA_DRIVER_H_
