#include "driver/driver.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "backends/registry.h"
#include "driver/record/journal.h"
#include "support/error.h"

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

void DeleteThreadState(void* state) {
  if (!forked_with_devices) delete static_cast<ThreadState*>(state);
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

}  // namespace

Driver::Driver() { pthread_key_create(&thread_key_, DeleteThreadState); }

absl::StatusOr<int> Driver::Open(const DeviceProfile& profile) {
  RETURN_IF_ERROR(CheckNotForked());
  NoteDevicesInUse();
  const std::scoped_lock lock(devices_mutex_);
  for (const OpenedDevice& opened : devices_) {
    if (opened.profile == &profile) return opened.primary->ordinal();
  }
  ASSIGN_OR_RETURN(Devices devices, OpenDevices(profile));
  if (KernelsAreChecked() || journal::IsKept()) memory_.KeepAllocationsApart();
  const int first = device_count_;
  for (std::unique_ptr<Device>& device : devices) {
    OpenedDevice opened = {.profile = &profile, .device = std::move(device)};
    ASSIGN_OR_RETURN(opened.primary,
                     Context::Create(*opened.device, device_count_, gate_));
    contexts_.Add(opened.primary, opened.primary->handle());
    devices_.push_back(std::move(opened));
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
  const std::scoped_lock lock(devices_mutex_);
  return &devices_[ordinal];
}

absl::StatusOr<std::shared_ptr<Context>> Driver::Primary(int ordinal) {
  ASSIGN_OR_RETURN(const OpenedDevice* const opened, Find(ordinal));
  return opened->primary;
}

absl::StatusOr<std::shared_ptr<Context>> Driver::RetainPrimary(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  RETURN_IF_ERROR(opened->device->Fault());
  const std::scoped_lock lock(primary_mutex_);
  ++opened->retains;
  opened->primary->Activate();
  return opened->primary;
}

absl::Status Driver::ReleasePrimary(int ordinal) {
  ASSIGN_OR_RETURN(OpenedDevice* const opened, Find(ordinal));
  const std::scoped_lock lock(primary_mutex_);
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
  const std::scoped_lock lock(primary_mutex_);
  if (!std::exchange(opened->retained_implicitly, true)) ++opened->retains;
  opened->primary->Activate();
  return opened->primary;
}

absl::Status Driver::ResetPrimary(int ordinal) {
  ASSIGN_OR_RETURN(const OpenedDevice* const opened, Find(ordinal));
  const std::scoped_lock lock(primary_mutex_);
  Close(*opened->primary);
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
  RETURN_IF_ERROR(context->SetFlags(flags));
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

absl::Status Driver::ForbidCapture(Context& context) {
  if (!context.captures().any()) return absl::OkStatus();
  return context.captures().ForbidUnsafeCall(thread().capture_mode);
}

void Driver::Drain() {
  for (const auto& context : contexts_.All()) context->Drain();
}

// Work that got through the gate may be waiting for work that the gate holds
// back. So it opens again if the queues are slow to empty, and each new attempt
// allows them twice as long.
void Driver::WhileIdle(absl::FunctionRef<void()> action) {
  const std::scoped_lock lock(gate_mutex_);
  for (std::chrono::milliseconds patience(50);; patience *= 2) {
    Drain();
    gate_.Close();
    const absl::Cleanup reopen = [this] { gate_.Open(); };
    const Clock::time_point deadline = Clock::now() + patience;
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
  ASSIGN_OR_RETURN(const OpenedDevice* const opened, Find(ordinal));
  return opened->footprint.get();
}

ThreadState& Driver::thread() {
  auto* state = static_cast<ThreadState*>(pthread_getspecific(thread_key_));
  if (state == nullptr) {
    state = new ThreadState;
    pthread_setspecific(thread_key_, state);
  }
  return *state;
}

}  // namespace gpurtc::driver
