// One API's view of its devices, and everything made on them.
#ifndef GPURTC_DRIVER_DRIVER_H_
#define GPURTC_DRIVER_DRIVER_H_

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "absl/base/call_once.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/calling_thread.h"
#include "driver/code/host_symbols.h"
#include "driver/code/libraries.h"
#include "driver/code/modules.h"
#include "driver/context.h"
#include "driver/graph/graph_table.h"
#include "driver/graph/user_objects.h"
#include "driver/handle_table.h"
#include "driver/memory/address_space.h"
#include "driver/memory/interprocess_memory.h"
#include "driver/memory/memory_pools.h"
#include "driver/memory/textures.h"
#include "driver/memory/virtual_memory.h"
#include "driver/stream.h"
#include "mappings/device_profile.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Two drivers share nothing, as two vendors' drivers would not. A driver is
// never destroyed, so that work may still be running when the process exits.
// Thread-safe.
class Driver {
 public:
  // The driver of an API such as "cuda", which is created on first use.
  static Driver& ForApi(const std::string& api);

  explicit Driver(std::string api);
  ~Driver() = delete;

  // Whether CUDA_LAUNCH_BLOCKING=1, or this API's twin of it, was set at the
  // first launch.
  bool LaunchesBlock();

  // Returns the ordinal of the profile's device, opening it the first time.
  absl::StatusOr<int> Open(const DeviceProfile& profile);

  // Fails until a device is open, and for ever in a child that was forked after
  // that: the device's threads are not there. Call nothing else unless it is
  // OK.
  absl::Status CheckInitialized() const;
  bool initialized() const { return device_count_ > 0; }
  int device_count() const { return device_count_; }

  // Each device has one primary context, which is active while it is retained.
  absl::StatusOr<std::shared_ptr<Context>> Primary(int ordinal);
  absl::StatusOr<std::shared_ptr<Context>> RetainPrimary(int ordinal);
  absl::Status ReleasePrimary(int ordinal);
  // Retains it on behalf of an API whose contexts are implicit, at most once.
  absl::StatusOr<std::shared_ptr<Context>> ActivatePrimary(int ordinal);
  absl::Status ResetPrimary(int ordinal);
  // Resets the primary context on the same device. Unless `keeps_fault`, it
  // also clears the device's fault.
  absl::Status ResetDevice(const Context& context, bool keeps_fault);
  bool IsPrimary(const Context& context);

  // Pushes the new context on this thread's stack.
  absl::StatusOr<Handle> CreateContext(int ordinal, uint32_t flags);
  // Pops the context too, if it is this thread's current one.
  absl::Status DestroyContext(Handle context);
  // Drops a reference to the current context, and destroys it with the last
  // one.
  absl::Status DetachContext(Handle context);

  // Call this before allocating, freeing or waiting. If a capture in progress
  // forbids that to this thread, it invalidates the capture and fails.
  absl::Status ForbidCapture(Context& context);

  // These wait or poll on the program's behalf, which a capture may forbid.
  // Query fails with kNotReady while work is pending.
  absl::Status Synchronize(const Stream& stream);
  absl::Status Synchronize(const Event& event);
  absl::Status Query(const Stream& stream);
  absl::Status Query(const Event& event);

  // Waits for every context's work, after which memory may be freed.
  void Drain();
  // Waits for that too, and calls `action` while no kernel, copy or fill runs.
  // Other threads that submit one wait meanwhile.
  void WhileIdle(absl::FunctionRef<void()> action);

  CallingThread& thread();
  AddressSpace& memory() { return memory_; }
  VirtualMemory& virtual_memory() { return virtual_memory_; }
  InterprocessMemory& interprocess_memory() { return interprocess_memory_; }
  absl::StatusOr<GraphFootprint*> Footprint(int ordinal);
  Modules& modules() { return modules_; }
  Libraries& libraries() { return libraries_; }
  HostSymbols& host_symbols() { return host_symbols_; }
  Textures& textures() { return textures_; }
  const HandleTable<Context>& contexts() const { return contexts_; }
  HandleTable<Stream>& streams() { return streams_; }
  HandleTable<Event>& events() { return events_; }
  MemoryPools& pools() { return pools_; }
  GraphTable& graphs() { return graphs_; }
  UserObjects& user_objects() { return user_objects_; }

 private:
  struct OpenedDevice {
    const DeviceProfile* profile = nullptr;
    std::unique_ptr<Device> device = nullptr;
    std::shared_ptr<Context> primary = nullptr;
    GraphFootprint footprint;
    Mutex mutex;  // Also held while the primary context starts or ends.
    int retains ABSL_GUARDED_BY(mutex) = 0;
    bool retained_implicitly ABSL_GUARDED_BY(mutex) = false;
  };

  absl::StatusOr<OpenedDevice*> Find(int ordinal);
  // Finishes the context's work and destroys all that it owns.
  void Close(Context& context);
  absl::Status CheckMayWait(const Stream& stream);
  absl::Status CheckMayWait(const Event& event);

  const std::string api_;
  absl::once_flag launches_block_once_;
  bool launches_block_ = false;

  Mutex devices_mutex_;
  std::deque<OpenedDevice> devices_ ABSL_GUARDED_BY(devices_mutex_);
  std::atomic<int> device_count_ = 0;
  // Unlike a thread_local, this outlives main(), for programs that release
  // their resources from static destructors.
  pthread_key_t thread_key_{};
  SubmissionGate gate_;
  Mutex gate_mutex_;  // Lets one thread at a time close the gate.

  AddressSpace memory_;
  VirtualMemory virtual_memory_{memory_};
  InterprocessMemory interprocess_memory_{memory_};
  Modules modules_{memory_};
  Libraries libraries_{modules_};
  HostSymbols host_symbols_{libraries_, modules_};
  Textures textures_{memory_};
  HandleTable<Context> contexts_{"context", ErrorKind::kInvalidContext};
  HandleTable<Stream> streams_{"stream"};
  HandleTable<Event> events_{"event"};
  MemoryPools pools_;
  GraphTable graphs_;
  UserObjects user_objects_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_DRIVER_H_
