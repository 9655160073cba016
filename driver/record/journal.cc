#include "driver/record/journal.h"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <thread>
#include <utility>

#include "driver/record/print_capture.h"
#include "driver/record/recorder.h"
#include "driver/record/routine_recorder.h"
#include "support/mutex.h"

namespace gpurtc::journal {
namespace {

struct SharedRecorder {
  Mutex mutex;
  Recorder recorder ABSL_GUARDED_BY(mutex){std::getenv(kFolderVariable)};
};

std::atomic<SharedRecorder*> process_recorder = nullptr;

// Another thread may be in a launch that never ends.
void RecordExit() {
  SharedRecorder* const shared = process_recorder;
  if (shared == nullptr) return;
  if (!shared->mutex.try_lock()) return;
  const MutexLock lock(shared->mutex, std::adopt_lock);
  shared->recorder.RecordExit();
}

// The child of a fork starts a journal of its own.
SharedRecorder& ProcessRecorder() {
  [[maybe_unused]] static const int registered = [] {
    // The library drops what is registered with atexit.
    on_exit([](int, void*) { RecordExit(); }, nullptr);
    return pthread_atfork(nullptr, nullptr, [] { process_recorder = nullptr; });
  }();
  SharedRecorder* shared = process_recorder;
  if (shared != nullptr) return *shared;
  auto* const fresh = new SharedRecorder;
  return process_recorder.compare_exchange_strong(shared, fresh) ? *fresh
                                                                 : *shared;
}

template <typename Function>
void WithRecorder(Function use) {
  if (!IsKept()) return;
  SharedRecorder& shared = ProcessRecorder();
  const MutexLock lock(shared.mutex);
  use(shared.recorder);
}

// What is known of the failure that this thread's call may end in. The call's
// end frees it, and not the thread's, since static destructors may make calls.
thread_local Failure* next_failure = nullptr;

Failure& NextFailure() {
  if (next_failure == nullptr) next_failure = new Failure;
  return *next_failure;
}

void ForgetNextFailure() { delete std::exchange(next_failure, nullptr); }

std::atomic<uint64_t> faulted_kernel = 0;

class ObservedQueue final : public Queue {
 public:
  ObservedQueue(Device& device, std::shared_ptr<Queue> queue)
      : device_(device), queue_(std::move(queue)) {}

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override {
    const bool is_ready = WaitUntilIdle();
    SharedRecorder& shared = ProcessRecorder();
    const MutexLock lock(shared.mutex);
    Recorder& recorder = shared.recorder;
    Status& status = recorder.files().status();
    const KernelFacts& facts =
        recorder.Begin(device_, module, kernel, shape, arguments, is_ready);
    journal::Launch& launch = recorder.launch();
    std::optional<PrintCapture> capture;
    if (!facts.kernel.prints.empty()) {
      capture.emplace(recorder.files().folder());
    }
    RETURN_IF_ERROR(queue_->Launch(module, kernel, shape, arguments));
    ++status.launches;
    status.running_kernel = launch.kernel;
    if (is_ready && !facts.polls) queue_->Synchronize();
    const bool is_done = WaitUntilIdle();
    if (is_done) status.running_kernel = 0;
    if (capture.has_value()) {
      // A real card prints only when it is waited for.
      if (is_done) queue_->Synchronize();
      const std::optional<std::string> printed = capture->Finish();
      launch.is_print_lost = !is_ready || !is_done || !printed.has_value();
      launch.printed = printed.value_or("");
    }
    launch.faulted = !device_.Fault().ok();
    if (launch.faulted) faulted_kernel = launch.kernel;
    recorder.End(is_done);
    return absl::OkStatus();
  }

  absl::Status Copy(void* to, const void* from, size_t size) override {
    return Write(
        to, from, [&] { return queue_->Copy(to, from, size); },
        [&](Recorder& recorder) {
          recorder.RecordCopy(device_, to, from, size);
        });
  }

  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override {
    return Write(
        to, nullptr,
        [&] { return queue_->Fill(to, value, element_size, count); },
        [&](Recorder& recorder) {
          recorder.NoteFill(to, value, element_size * count);
        });
  }

  absl::Status Compute(std::shared_ptr<const Routine> routine) override {
    const bool is_ready = WaitUntilIdle();
    SharedRecorder& shared = ProcessRecorder();
    const MutexLock lock(shared.mutex);
    Status& status = shared.recorder.files().status();
    journal::Launch& launch = shared.recorder.launch();
    RoutineRecorder recorder(shared.recorder, device_, std::move(routine));
    RETURN_IF_ERROR(queue_->Compute(is_ready ? recorder.Observed()
                                             : recorder.Unobserved()));
    ++status.launches;
    if (is_ready) {
      const uint64_t other =
          std::exchange(status.running_kernel, launch.kernel);
      queue_->Synchronize();
      status.running_kernel = other;
    }
    launch.faulted = !device_.Fault().ok();
    recorder.End();
    if (launch.faulted) faulted_kernel = launch.kernel;
    return absl::OkStatus();
  }

  absl::Status CallHost(std::function<void()> function) override {
    return queue_->CallHost(std::move(function));
  }
  absl::Status Steer(
      const std::function<absl::Status(Queue&)>& steer) override {
    absl::Status status =
        queue_->Steer([steer, &device = device_](Queue& steered) {
          ObservedQueue observed(device, {std::shared_ptr<void>(), &steered});
          return steer(observed);
        });
    WaitUntilIdle();
    return status;
  }
  std::shared_ptr<Marker> Mark() override { return queue_->Mark(); }
  absl::Status WaitFor(std::shared_ptr<Marker> marker) override {
    return queue_->WaitFor(std::move(marker));
  }
  bool Idle() const override { return queue_->Idle(); }
  void Synchronize() override {
    queue_->Synchronize();
    is_stalled_ = false;
  }

 private:
  // Waits for the queue to empty, but not for ever: a host function or a kernel
  // in it may be waiting for something that the program has yet to do.
  bool WaitUntilIdle() {
    using namespace std::chrono_literals;
    if (queue_->Idle()) {
      is_stalled_ = false;
      return true;
    }
    const auto start = std::chrono::steady_clock::now();
    while (!queue_->Idle()) {
      const auto waited = std::chrono::steady_clock::now() - start;
      if (is_stalled_ || waited > 4s) {
        is_stalled_ = true;
        return false;
      }
      std::this_thread::sleep_for(waited / 8);
    }
    is_stalled_ = false;
    return true;
  }

  absl::Status Write(void* to, const void* from,
                     absl::FunctionRef<absl::Status()> submit,
                     absl::FunctionRef<void(Recorder&)> record) {
    const bool is_ready = WaitUntilIdle();
    absl::Status submitted;
    WithRecorder([&](Recorder& recorder) {
      submitted = submit();
      if (!submitted.ok()) return;
      if (!is_ready) {
        recorder.NoteUnobservedCopy(to, from);
        return;
      }
      queue_->Synchronize();
      record(recorder);
    });
    return submitted;
  }

  Device& device_;
  const std::shared_ptr<Queue> queue_;
  std::atomic<bool> is_stalled_ = false;
};

}  // namespace

bool IsKept() {
  static const bool is_kept = [] {
    const char* const folder = std::getenv(kFolderVariable);
    return folder != nullptr && *folder != '\0';
  }();
  return is_kept;
}

std::shared_ptr<Queue> Observe(Device& device, std::shared_ptr<Queue> queue) {
  if (!IsKept()) return queue;
  WithRecorder([&](Recorder& recorder) {
    auto& name = recorder.files().status().device_name;
    device.profile().device_name.copy(name.data(), name.size() - 1);
  });
  return std::make_shared<ObservedQueue>(device, std::move(queue));
}

void NoteAllocation(const void* base, size_t size, bool host_visible) {
  WithRecorder(
      [&](Recorder& recorder) { recorder.Add(base, size, host_visible); });
}

void NoteRelease(const void* base) {
  WithRecorder([&](Recorder& recorder) { recorder.Remove(base); });
}

void Clear(Device& device, void* base, size_t size) {
  // A larger allocation is made of fresh pages, which cost nothing until used.
  constexpr size_t kMaxReusedSize = size_t{64} << 20;
  WithRecorder([&](Recorder& recorder) {
    if (size <= kMaxReusedSize) recorder.memory().Clear(device, base, size);
  });
}

void NoteWarpSizeQuery() {
  WithRecorder(
      [](Recorder& recorder) { ++recorder.files().status().asked_warp_size; });
}

void BlameKernel(const std::shared_ptr<Module>& module, size_t kernel,
                 const LaunchShape* shape) {
  WithRecorder([&](Recorder& recorder) {
    NextFailure().kernel = recorder.FactsOf(module, kernel).kernel.id;
    NextFailure().is_launch = shape != nullptr;
    if (shape != nullptr) NextFailure().block = shape->block;
  });
}

void BlameImage(const Image& image) {
  if (IsKept()) NextFailure().sources = SourcesOf(image);
}

void BlameSources(std::map<std::string, std::string> sources,
                  const std::string& log) {
  if (!IsKept()) return;
  NextFailure().sources = std::move(sources);
  NextFailure().log = log;
}

void NoteFailure(const char* function, const char* code,
                 const absl::Status& status) {
  WithRecorder([&](Recorder& recorder) {
    Failure failure = std::move(NextFailure());
    ForgetNextFailure();
    failure.function = function;
    failure.code = code;
    failure.kind = KindOf(status);
    failure.message = std::string(status.message());
    if (IsFault(failure.kind)) {
      // A kernel that outlasted WaitUntilIdle has faulted since.
      const uint64_t running = recorder.files().status().running_kernel;
      failure.kernel = running != 0 ? running : faulted_kernel.load();
    }
    recorder.files().Write(Event(std::move(failure)));
  });
}

void NoteSuccess() {
  if (!IsKept()) return;
  ProcessRecorder();  // Its folder shows that the program reached us.
  ForgetNextFailure();
}

}  // namespace gpurtc::journal
