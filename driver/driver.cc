#include "driver/driver.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "backends/registry.h"
#include "driver/record/journal.h"
#include "support/error.h"
#include "support/fork_safe_mutex.h"

namespace gpurtc::driver {
namespace {

// Backends share their threads, so a fork ends every driver's use of them.
std::atomic<bool> forked_with_devices = false;

void NoteDevicesInUse() {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { forked_with_devices = true; });
}

absl::Status CheckNotForked() {
  if (!forked_with_devices) return absl::OkStatus();
  return MakeError(ErrorKind::kNotInitialized,
                   "Devices cannot be used in a process that was forked after "
                   "one was opened.");
}

void DeleteCallingThread(void* state) {
  if (!forked_with_devices) delete static_cast<CallingThread*>(state);
}

using Clock = std::chrono::steady_clock;

// False if the deadline comes first.
bool Await(absl::FunctionRef<bool()> condition, Clock::time_point deadline) {
  while (!condition()) {
    if (Clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

// A fault drops the work after it, so finished work proves nothing by itself.
absl::Status CheckFinished(bool finished, const Context& context) {
  RETURN_IF_ERROR(context.Check());
  if (finished) return absl::OkStatus();
  return MakeError(ErrorKind::kNotReady, "The work has not finished.");
}

}  // namespace

Driver& Driver::ForApi(const std::string& api) {
  static auto* const drivers = new std::map<std::string, Driver*>;
  const MutexLock lock(ForkSafeMutex<Driver>());
  Driver*& driver = (*drivers)[api];
  if (driver == nullptr) driver = new Driver(api);
  return *driver;
}

Driver::Driver(std::string api) : api_(std::move(api)) {
  pthread_key_create(&thread_key_, DeleteCallingThread);
}

bool Driver::LaunchesBlock() {
  absl::call_once(launches_block_once_, [this] {
    const std::string name = absl::AsciiStrToUpper(api_) + "_LAUNCH_BLOCKING";
    const char* const value = std::getenv(name.c_str());
    launches_block_ = value != nullptr && std::string_view(value) == "1";
  });
  return launches_block_;
}

absl::StatusOr<int> Driver::Open(const DeviceProfile& profile) {
  RETURN_IF_ERROR(CheckNotForked());
  NoteDevicesInUse();
  const MutexLock lock(devices_mutex_);
  for (const OpenedDevice& opened : devices_) {
    if (opened.profile == &profile) return opened.primary->ordinal();
  }
  ASSIGN_OR_RETURN(Devices devices, OpenDevices(profile));
  if (KernelsAreChecked() || journal::IsKept()) memory_.KeepAllocationsApart();
  const int first = device_count_;
  for (std::unique_ptr<Device>& device : devices) {
    ASSIGN_OR_RETURN(const auto primary,
                     Context::Create(*device, device_count_, gate_));
    contexts_.Add(primary, primary->handle());
    OpenedDevice& opened = devices_.emplace_back();
    opened.profile = &profile;
    opened.device = std::move(device);
    opened.primary = primary;
    ++device_count_;
  }
  return first;
}

absl::Status Driver::CheckInitialized() const {
  RETURN_IF_ERROR(CheckNotForked());
  if (initialized()) return absl::OkStatus();
  return MakeError(ErrorKind::kNotInitialized,
                   "The driver's Init function must be called first.");
}

absl::StatusOr<Driver::OpenedDevice*> Driver::Find(int ordinal) {
  if (ordinal < 0 || ordinal >= device_count_) {
    return MakeError(ErrorKind::kInvalidDevice,
                     "There is no device %d; the last is %d.", ordinal,
                     device_count_ - 1);
  }
  const MutexLock lock(devices_mutex_);
  return &devices_[ordinal];
}

absl::StatusOr<std::shared_ptr<Context>> Driver::Primary(int ordinal) {
  ASSIGN_OR_RETURN(const OpenedDevice* const opened, Find(ordinal));
  return opened->primary;
}

absl::StatusOr<std::shared_ptr<Context>> Driver::RetainPrimary(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  RETURN_IF_ERROR(opened->device->Fault());
  const MutexLock lock(opened->mutex);
  ++opened->retains;
  opened->primary->Activate();
  return opened->primary;
}

absl::Status Driver::ReleasePrimary(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  const MutexLock lock(opened->mutex);
  if (opened->retains == 0) {
    return MakeError(ErrorKind::kInvalidContext,
                     "The primary context is not retained.");
  }
  if (--opened->retains == 0) {
    opened->retained_implicitly = false;
    Close(*opened->primary);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Context>> Driver::ActivatePrimary(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  const MutexLock lock(opened->mutex);
  if (!std::exchange(opened->retained_implicitly, true)) ++opened->retains;
  opened->primary->Activate();
  return opened->primary;
}

absl::Status Driver::ResetPrimary(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  const MutexLock lock(opened->mutex);
  Close(*opened->primary);
  return absl::OkStatus();
}

absl::Status Driver::ResetDevice(const Context& context, bool keeps_fault) {
  RETURN_IF_ERROR(ResetPrimary(context.ordinal()));
  if (keeps_fault) return absl::OkStatus();
  // Work in another context could still be running, and raise the fault again.
  Drain();
  context.device().ClearFault();
  return absl::OkStatus();
}

bool Driver::IsPrimary(const Context& context) {
  return Primary(context.ordinal()).value_or(nullptr).get() == &context;
}

absl::StatusOr<Handle> Driver::CreateContext(int ordinal, uint32_t flags) {
  ASSIGN_OR_RETURN(const OpenedDevice* const opened, Find(ordinal));
  RETURN_IF_ERROR(opened->device->Fault());
  ASSIGN_OR_RETURN(const std::shared_ptr<Context> context,
                   Context::Create(*opened->device, ordinal, gate_));
  context->SetFlags(flags);
  context->Activate();
  thread().Push(context);
  return contexts_.Add(context, context->handle());
}

absl::Status Driver::DestroyContext(Handle context) {
  ASSIGN_OR_RETURN(const auto found, contexts_.Find(context));
  if (IsPrimary(*found)) {
    return MakeError(ErrorKind::kInvalidContext,
                     "A primary context is released, not destroyed.");
  }
  Close(*found);
  if (thread().current() == found) thread().Pop();
  return contexts_.Remove(context).status();
}

absl::Status Driver::DetachContext(Handle context) {
  const std::shared_ptr<Context> current = thread().current();
  if (current == nullptr || current->handle() != context) {
    return MakeError(ErrorKind::kInvalidContext,
                     "Only the current context can be detached.");
  }
  if (IsPrimary(*current) || current->Detach() > 0) return absl::OkStatus();
  return DestroyContext(context);
}

absl::Status Driver::ForbidCapture(Context& context) {
  if (!context.captures().any()) return absl::OkStatus();
  return context.captures().ForbidUnsafeCall(thread().capture_mode);
}

absl::Status Driver::CheckMayWait(const Stream& stream) {
  RETURN_IF_ERROR(stream.ForbidCapture(
      "A capturing stream cannot be queried or waited for."));
  return ForbidCapture(*stream.context());
}

absl::Status Driver::CheckMayWait(const Event& event) {
  RETURN_IF_ERROR(event.CheckNotCaptured());
  return ForbidCapture(*event.context());
}

absl::Status Driver::Synchronize(const Stream& stream) {
  RETURN_IF_ERROR(CheckMayWait(stream));
  return stream.Synchronize();
}

absl::Status Driver::Synchronize(const Event& event) {
  RETURN_IF_ERROR(CheckMayWait(event));
  return event.Synchronize();
}

absl::Status Driver::Query(const Stream& stream) {
  RETURN_IF_ERROR(CheckMayWait(stream));
  return CheckFinished(stream.Idle(), *stream.context());
}

absl::Status Driver::Query(const Event& event) {
  RETURN_IF_ERROR(CheckMayWait(event));
  return CheckFinished(event.Reached(), *event.context());
}

void Driver::Drain() {
  for (const auto& context : contexts_.All()) context->Drain();
}

// Queued work may be waiting for a submission that the closed gate blocks. So
// the gate reopens if the queues do not empty in time, and the next attempt
// doubles the timeout.
void Driver::WhileIdle(absl::FunctionRef<void()> action) {
  const MutexLock lock(gate_mutex_);
  for (std::chrono::milliseconds timeout(50);; timeout *= 2) {
    Drain();
    gate_.Close();
    const absl::Cleanup reopen = [this] { gate_.Open(); };
    const Clock::time_point deadline = Clock::now() + timeout;
    if (!Await([this] { return gate_.IsClear(); }, deadline)) continue;
    std::vector<std::shared_ptr<Marker>> markers;
    for (const auto& context : contexts_.All())
      std::ranges::move(context->MarkAll(), std::back_inserter(markers));
    if (Await([&] { return std::ranges::all_of(markers, &Marker::Reached); },
              deadline))
      return action();
  }
}

void Driver::Close(Context& context) {
  context.Deactivate();
  context.Drain();
  context.captures().Clear();
  const auto owned = [&](const auto& object) {
    return object.context().get() == &context;
  };
  streams_.RemoveIf(owned);
  events_.RemoveIf(owned);
  modules_.UnloadAll(context);
  textures_.DestroyAll(context);
  memory_.RemoveAll(context);
  context.ClearHeap();
}

absl::StatusOr<GraphFootprint*> Driver::Footprint(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  return &opened->footprint;
}

CallingThread& Driver::thread() {
  auto* state = static_cast<CallingThread*>(pthread_getspecific(thread_key_));
  if (state == nullptr) {
    state = new CallingThread;
    pthread_setspecific(thread_key_, state);
  }
  return *state;
}

}  // namespace gpurtc::driver
