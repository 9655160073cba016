// A stand-in for NVIDIA's libcuda.so.1, for machines with no GPU.
//
// It has FAKE_CARDS cards, whose memory is the host's and whose streams finish
// each command at once. It really runs the PTX that it is given, by handing it
// to the simulated device of the core that loaded it. Its functions call each
// other through their exported names, as the real driver's might. With
// FAKE_BUSY, a query says that a stream still has work.
//
// It checks every argument, and leaves those of modules and kernels to the
// core. The backend ignores some results, so each refusal is also printed.
#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>

#include "gpurtc.h"
#include "tests/gpu/fake_memory.h"

// Not linked, since the backend takes a library that needs the core for ours.
#define CORE(function)                     \
  reinterpret_cast<decltype(&(function))>( \
      dlsym(dlopen("libgpurtc.so", RTLD_LAZY | RTLD_NOLOAD), #function))

#define REQUIRE(condition, error)             \
  if (const bool holds = (condition); !holds) \
  return Refuse(__func__, #condition, error)

// Starts each function that needs a context.
#define ENTER()                                 \
  REQUIRE(current != nullptr, kInvalidContext); \
  const std::scoped_lock lock(state.mutex);     \
  if (state.fault != 0) return state.fault

namespace {

using Clock = std::chrono::steady_clock;
using Kind = gpurtc::fake::Memory::Kind;

constexpr int kInvalidValue = 1;
constexpr int kOutOfMemory = 2;
constexpr int kNoDevice = 100;
constexpr int kInvalidDevice = 101;
constexpr int kInvalidContext = 201;
constexpr int kUnsupportedLimit = 215;
constexpr int kInvalidPtx = 218;
constexpr int kInvalidHandle = 400;
constexpr int kNotReady = 600;
constexpr int kAlreadyRegistered = 712;
constexpr int kNotRegistered = 713;
constexpr size_t kMemory = size_t{1} << 30;

struct Event {
  void* context;
  bool is_timed;
  std::optional<Clock::time_point> time;
};

struct PitchedCopy {
  struct {
    size_t x;
    size_t y;
    int type;
    char* host;
    char* device;
    void* array;
    size_t pitch;
  } from, to;
  size_t width;
  size_t height;
};

struct State {
  std::atomic<int> fault = 0;
  std::recursive_mutex mutex;  // Guards what follows.
  uintptr_t last_handle = 0x1000;
  gpurtc::fake::Memory memory;
  std::map<void*, void*> stream_contexts;
  std::map<void*, Event> events;
};

// Never destroyed, since the backend makes calls at exit.
State& state = *new State;
char contexts[8];
thread_local void* current = nullptr;

// The tests read the lines that these two print.
void Note(const char* what, size_t number) {
  std::fprintf(stderr, "fake: %s %zu\n", what, number);
}
int Refuse(const char* function, const char* condition, int error) {
  std::fprintf(stderr, "fake: refused %s, which needs %s\n", function,
               condition);
  return error;
}

int Cards() {
  const char* count = std::getenv("FAKE_CARDS");
  return count != nullptr ? *count - '0' : 1;
}

bool IsCard(int device) { return device >= 0 && device < Cards(); }

bool IsContext(const void* context) {
  return context >= contexts && context < contexts + Cards();
}

// Never reused, so that a stale one is noticed.
void* NewHandle() { return reinterpret_cast<void*>(++state.last_handle); }

// Null is the context's default stream.
bool IsStream(void* stream) {
  const auto found = state.stream_contexts.find(stream);
  return stream == nullptr ||
         (found != state.stream_contexts.end() && found->second == current);
}

// Memory that the driver does not know is the program's own.
bool CanCopy(const void* start, size_t size) {
  return start != nullptr &&
         (state.memory.Holds(start, size) || !state.memory.Holds(start, 1));
}

void UseSimulatedDevice() {
  gpurtcDevice device = 0;
  CORE(gpurtcDeviceOpen)(&device, "tests/gpu/fake_card.yaml");
  CORE(gpurtcSetDevice)(device);
}

int FromCore(gpurtcError error) {
  int code = 0;
  CORE(gpurtcErrorToVendor)("cuda", error, &code);
  return code;
}

template <typename Work>
int Simulate(Work work) {
  ENTER();
  UseSimulatedDevice();
  const int refusal = FromCore(work());
  REQUIRE(refusal == 0, refusal);
  return 0;
}

size_t Available(Kind kind) {
  const gpurtc::fake::Memory& memory = state.memory;
  return kMemory - (kind == Kind::kPinned ? memory.Total(kind)
                                          : memory.Total(Kind::kDevice) +
                                                memory.Total(Kind::kPooled));
}

int Allocate(void** address, size_t size, Kind kind) {
  ENTER();
  REQUIRE(address != nullptr && size != 0, kInvalidValue);
  if (size > Available(kind)) return kOutOfMemory;
  *address = std::aligned_alloc(256, (size + 255) / 256 * 256);
  state.memory.Add(*address, size, kind);
  return 0;
}

int Free(void* address, Kind kind) {
  ENTER();
  if (address == nullptr) return 0;
  REQUIRE(state.memory.Remove(address, kind), kInvalidValue);
  Note(kind == Kind::kPooled ? "pool free" : "free", 0);
  std::free(address);
  return 0;
}

template <typename Element>
int Fill(Element* to, Element value, size_t count, void* stream) {
  ENTER();
  REQUIRE(IsStream(stream), kInvalidHandle);
  if (count == 0) return 0;
  REQUIRE(reinterpret_cast<uintptr_t>(to) % sizeof value == 0, kInvalidValue);
  REQUIRE(count <= kMemory && state.memory.Holds(to, count * sizeof value),
          kInvalidValue);
  std::fill_n(to, count, value);
  return 0;
}

}  // namespace

extern "C" {

int cuDeviceGetCount(int* count) {
  REQUIRE(count != nullptr, kInvalidValue);
  *count = Cards();
  return 0;
}

int cuInit(unsigned flags) {
  REQUIRE(flags == 0, kInvalidValue);
  int count = 0;
  return cuDeviceGetCount(&count) == 0 && count > 0 ? 0 : kNoDevice;
}

int cuGetErrorString(int /*error*/, const char** text) {
  REQUIRE(text != nullptr, kInvalidValue);
  *text = "a fake error";
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  REQUIRE(device != nullptr, kInvalidValue);
  REQUIRE(IsCard(ordinal), kInvalidDevice);
  *device = ordinal;
  return 0;
}

int cuDeviceGetName(char* name, int size, int device) {
  REQUIRE(name != nullptr && size > 0, kInvalidValue);
  REQUIRE(IsCard(device), kInvalidDevice);
  std::snprintf(name, size, "Fake card %d", device);
  return 0;
}

int cuDeviceGetUuid(char* uuid, int device) {
  REQUIRE(uuid != nullptr, kInvalidValue);
  REQUIRE(IsCard(device), kInvalidDevice);
  std::memset(uuid, 0xa0 + device, 16);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  REQUIRE(IsCard(device), kInvalidDevice);
  const std::map<int, int> attributes = {
      {1, 1024},        {2, 1024},   {3, 1024},        {4, 64},
      {5, INT32_MAX},   {6, 65535},  {7, 65535},       {8, 48 << 10},
      {9, 64 << 10},    {12, 65536}, {16, 7 + device}, {39, 2048},
      {75, 9 - device}, {76, 0},     {81, 100 << 10},  {97, 99 << 10},
      {106, 32},        {33, 0x3b},  {34, 6 + device}, {50, 2}};
  REQUIRE(value != nullptr && attributes.contains(attribute), kInvalidValue);
  *value = attributes.at(attribute);
  return 0;
}

int cuDeviceTotalMem_v2(size_t* size, int device) {
  REQUIRE(size != nullptr, kInvalidValue);
  REQUIRE(IsCard(device), kInvalidDevice);
  *size = kMemory;
  return 0;
}

int cuDevicePrimaryCtxRetain(void** context, int device) {
  REQUIRE(context != nullptr, kInvalidValue);
  REQUIRE(IsCard(device), kInvalidDevice);
  Note("context", device);
  *context = &contexts[device];
  return 0;
}

int cuCtxGetCurrent(void** context) {
  REQUIRE(context != nullptr, kInvalidValue);
  *context = current;
  return 0;
}

int cuCtxSetCurrent(void* context) {
  REQUIRE(context == nullptr || IsContext(context), kInvalidContext);
  current = context;
  return 0;
}

int cuCtxSetLimit(int limit, size_t value) {
  constexpr int kSynchronizationDepth = 3;  // Gone from sm_90 on.
  constexpr int kFetchGranularity = 5;
  constexpr const char* kNames[] = {
      "stack limit",  "printf limit", "heap limit",      "",
      "launch limit", "fetch limit",  "persisting limit"};
  ENTER();
  REQUIRE(limit >= 0 && limit < std::ssize(kNames), kInvalidValue);
  REQUIRE(limit != kFetchGranularity || value <= 128, kInvalidValue);
  if (limit == kSynchronizationDepth) return kUnsupportedLimit;
  Note(kNames[limit], value);
  return 0;
}

int cuMemAlloc_v2(void** address, size_t size) {
  return Allocate(address, size, Kind::kDevice);
}

int cuMemAllocManaged(void** address, size_t size, unsigned flags) {
  REQUIRE(flags == 1 || flags == 2, kInvalidValue);
  Note("managed", size);
  return cuMemAlloc_v2(address, size);
}

int cuMemAllocAsync(void** address, size_t size, void* stream) {
  ENTER();
  REQUIRE(IsStream(stream), kInvalidHandle);
  return Allocate(address, size, Kind::kPooled);
}

int cuMemFreeAsync(void* address, void* stream) {
  ENTER();
  REQUIRE(IsStream(stream), kInvalidHandle);
  return Free(address, Kind::kPooled);
}

int cuMemHostAlloc(void** address, size_t size, unsigned flags) {
  REQUIRE(flags <= 0x7, kInvalidValue);
  return Allocate(address, size, Kind::kPinned);
}

int cuMemFree_v2(void* address) { return Free(address, Kind::kDevice); }
int cuMemFreeHost(void* address) { return Free(address, Kind::kPinned); }

int cuMemHostRegister_v2(void* address, size_t size, unsigned flags) {
  ENTER();
  REQUIRE(address != nullptr && size != 0 && flags <= 0xf, kInvalidValue);
  REQUIRE(!state.memory.Overlaps(address, size), kAlreadyRegistered);
  state.memory.Add(address, size, Kind::kRegistered);
  Note("register", size);
  return 0;
}

int cuMemHostUnregister(void* address) {
  ENTER();
  REQUIRE(state.memory.Remove(address, Kind::kRegistered), kNotRegistered);
  Note("unregister", 0);
  return 0;
}

int cuMemGetInfo_v2(size_t* available, size_t* total) {
  ENTER();
  if (available != nullptr) *available = Available(Kind::kDevice);
  if (total != nullptr) *total = kMemory;
  return 0;
}

int cuMemcpyAsync(void* to, const void* from, size_t size, void* stream) {
  ENTER();
  REQUIRE(IsStream(stream), kInvalidHandle);
  if (size == 0) return 0;
  REQUIRE(CanCopy(to, size) && CanCopy(from, size), kInvalidValue);
  std::memmove(to, from, size);
  return 0;
}

int cuMemcpy2DAsync_v2(const PitchedCopy* copy, void* stream) {
  constexpr int kHost = 1;
  constexpr int kUnified = 4;
  ENTER();
  REQUIRE(IsStream(stream), kInvalidHandle);
  REQUIRE(copy != nullptr, kInvalidValue);
  const auto& [from, to, width, height] = *copy;
  REQUIRE(from.type == kHost && to.type == kUnified, kInvalidValue);
  REQUIRE((from.x | from.y | to.x | to.y) == 0, kInvalidValue);
  REQUIRE(width <= std::min(from.pitch, to.pitch), kInvalidValue);
  REQUIRE(std::max(from.pitch, to.pitch) <= INT32_MAX, kInvalidValue);
  REQUIRE(state.memory.Holds(to.device, (height - 1) * to.pitch + width),
          kInvalidValue);
  for (size_t row = 0; row < height; ++row)
    std::memcpy(to.device + row * to.pitch, from.host + row * from.pitch,
                width);
  return 0;
}

// Memory that the driver does not know has the type 0.
int cuPointerGetAttributes(unsigned count, const int* attributes, void** values,
                           const void* address) {
  ENTER();
  REQUIRE(attributes != nullptr && values != nullptr, kInvalidValue);
  const auto found = state.memory.Find(address);
  for (unsigned i = 0; i < count; ++i) {
    if (attributes[i] == 2) {
      const bool is_on_host = found && (found->kind == Kind::kPinned ||
                                        found->kind == Kind::kRegistered);
      *static_cast<unsigned*>(values[i]) = !found ? 0 : is_on_host ? 1 : 2;
      continue;
    }
    REQUIRE(attributes[i] == 11 || attributes[i] == 12, kInvalidValue);
    if (found) {
      *static_cast<size_t*>(values[i]) =
          attributes[i] == 11 ? found->start : found->size;
    }
  }
  return 0;
}

int cuMemsetD8Async(uint8_t* to, uint8_t value, size_t count, void* stream) {
  return Fill(to, value, count, stream);
}
int cuMemsetD16Async(uint16_t* to, uint16_t value, size_t count, void* stream) {
  return Fill(to, value, count, stream);
}
int cuMemsetD32Async(uint32_t* to, uint32_t value, size_t count, void* stream) {
  return Fill(to, value, count, stream);
}

int cuModuleLoadDataEx(gpurtcModule* module, const char* ptx, unsigned count,
                       const int* options, void** values) {
  constexpr int kErrorLog = 5;
  constexpr int kErrorLogSize = 6;
  constexpr char kTarget[] = ".target sm_";
  REQUIRE(ptx != nullptr, kInvalidValue);
  REQUIRE(count == 0 || (options != nullptr && values != nullptr),
          kInvalidValue);
  for (unsigned i = 0; i < count; ++i) {
    REQUIRE(options[i] == kErrorLog || options[i] == kErrorLogSize,
            kInvalidValue);
    REQUIRE(values[i] != nullptr, kInvalidValue);
  }
  const char* const target = std::strstr(ptx, kTarget);
  REQUIRE(target != nullptr, kInvalidPtx);
  Note("target", std::strtoul(target + std::strlen(kTarget), nullptr, 10));
  for (const char* at = ptx; (at = std::strstr(at, "(.managed)")); ++at)
    Note("managed variable at", at - ptx);
  return Simulate([&] { return CORE(gpurtcModuleLoadData)(module, ptx); });
}

int cuModuleUnload(gpurtcModule module) {
  return Simulate([&] {
    const gpurtcError error = CORE(gpurtcModuleUnload)(module);
    if (error == GPURTC_SUCCESS) state.memory.RemoveVariablesOf(module);
    return error;
  });
}

int cuModuleGetFunction(gpurtcFunction* function, gpurtcModule module,
                        const char* name) {
  return Simulate(
      [&] { return CORE(gpurtcModuleGetFunction)(function, module, name); });
}

int cuModuleGetGlobal_v2(void** address, size_t* size, gpurtcModule module,
                         const char* name) {
  return Simulate([&] {
    void* start = nullptr;
    size_t bytes = 0;
    const gpurtcError error =
        CORE(gpurtcModuleGetGlobal)(&start, &bytes, module, name);
    if (error != GPURTC_SUCCESS) return error;
    state.memory.Add(start, bytes, Kind::kVariable, module);
    if (address != nullptr) *address = start;
    if (size != nullptr) *size = bytes;
    return error;
  });
}

int cuFuncGetAttribute(int* value, gpurtcFunctionAttribute attribute,
                       gpurtcFunction function) {
  return Simulate(
      [&] { return CORE(gpurtcFuncGetAttribute)(value, attribute, function); });
}

int cuFuncSetAttribute(gpurtcFunction function,
                       gpurtcFunctionAttribute attribute, int value) {
  return Simulate(
      [&] { return CORE(gpurtcFuncSetAttribute)(function, attribute, value); });
}

// As on a card, a later call reports the kernel's fault.
int cuLaunchKernel(gpurtcFunction function, unsigned grid_x, unsigned grid_y,
                   unsigned grid_z, unsigned block_x, unsigned block_y,
                   unsigned block_z, unsigned shared, void* stream,
                   void** arguments, void** extra) {
  ENTER();
  REQUIRE(extra == nullptr, kInvalidValue);
  REQUIRE(IsStream(stream), kInvalidHandle);
  return Simulate([&] {
    const gpurtcError refusal =
        CORE(gpurtcLaunchKernel)(function, grid_x, grid_y, grid_z, block_x,
                                 block_y, block_z, shared, nullptr, arguments);
    state.fault = FromCore(CORE(gpurtcDeviceSynchronize)());
    return refusal;
  });
}

int cuLaunchCooperativeKernel() { return FromCore(GPURTC_ERROR_NOT_SUPPORTED); }

int cuStreamSynchronize(void* stream) {
  ENTER();
  REQUIRE(IsStream(stream), kInvalidHandle);
  return 0;
}

int cuStreamQuery(void* stream) {
  const int status = cuStreamSynchronize(stream);
  return status == 0 && std::getenv("FAKE_BUSY") != nullptr ? kNotReady
                                                            : status;
}

int cuStreamCreate(void** stream, unsigned flags) {
  ENTER();
  REQUIRE(stream != nullptr && flags <= 1, kInvalidValue);
  *stream = NewHandle();
  state.stream_contexts[*stream] = current;
  return 0;
}

int cuStreamDestroy_v2(void* stream) {
  ENTER();
  REQUIRE(state.stream_contexts.erase(stream) == 1, kInvalidHandle);
  return 0;
}

// The event may be another context's.
int cuStreamWaitEvent(void* stream, void* event, unsigned flags) {
  ENTER();
  REQUIRE(IsStream(stream) && state.events.contains(event), kInvalidHandle);
  REQUIRE(flags == 0, kInvalidValue);
  return 0;
}

int cuEventCreate(void** event, unsigned flags) {
  constexpr unsigned kDisableTiming = 2;
  ENTER();
  REQUIRE(event != nullptr && flags <= 0x7, kInvalidValue);
  *event = NewHandle();
  state.events[*event] = {current, (flags & kDisableTiming) == 0, {}};
  return 0;
}

int cuEventRecord(void* event, void* stream) {
  ENTER();
  REQUIRE(IsStream(stream) && state.events.contains(event), kInvalidHandle);
  Event& recorded = state.events[event];
  REQUIRE(recorded.context == current, kInvalidHandle);
  if (recorded.is_timed) recorded.time = Clock::now();
  return 0;
}

int cuEventQuery(void* event) {
  ENTER();
  REQUIRE(state.events.contains(event), kInvalidHandle);
  return 0;
}

int cuEventSynchronize(void* event) { return cuEventQuery(event); }

int cuEventElapsedTime(float* milliseconds, void* start, void* end) {
  ENTER();
  REQUIRE(milliseconds != nullptr, kInvalidValue);
  REQUIRE(state.events.contains(start) && state.events.contains(end),
          kInvalidHandle);
  const std::optional<Clock::time_point> from = state.events[start].time;
  const std::optional<Clock::time_point> to = state.events[end].time;
  REQUIRE(from.has_value() && to.has_value(), kInvalidHandle);
  *milliseconds = std::chrono::duration<float, std::milli>(*to - *from).count();
  return 0;
}

}  // extern "C"
