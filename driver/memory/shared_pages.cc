#include "driver/memory/shared_pages.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <map>
#include <system_error>
#include <thread>

#include "absl/strings/str_format.h"
#include "driver/memory/memory_file.h"
#include "support/device_access.h"
#include "support/error.h"
#include "support/mutex.h"
#include "support/refusal.h"

namespace gpurtc::driver {
namespace {

size_t PageSize() { return sysconf(_SC_PAGESIZE); }
uintptr_t PageBelow(uintptr_t address) { return address & -PageSize(); }
uintptr_t PageAbove(uintptr_t address) {
  return PageBelow(address + PageSize() - 1);
}
void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

// One sparse file holds each shared page at the offset that is its address, so
// that small allocations which have a page in common can each be shared.
struct SharedPageFile {
  static constexpr uint64_t kSize = uint64_t{1} << 48;

  static SharedPageFile& Get() {
    static auto* const shared_file = new SharedPageFile;
    return *shared_file;
  }

  Mutex mutex;
  std::shared_ptr<MemoryFile> file ABSL_GUARDED_BY(mutex);
  std::map<uintptr_t, int> edge_users ABSL_GUARDED_BY(
      mutex);  // How many shared ranges start or end in each page.
  uint64_t serial ABSL_GUARDED_BY(mutex) = 0;
};

std::array<uintptr_t, 2> EdgesOf(const IpcHandle& ipc_handle) {
  return {PageBelow(ipc_handle.address),
          PageBelow(ipc_handle.address + ipc_handle.size - 1)};
}

absl::Status MoveInto(const MemoryFile& file, uintptr_t start, uintptr_t end) {
  const DeviceAccess as_device;
  for (uintptr_t next = start; next < end;) {
    const ssize_t written =
        pwrite(file.descriptor(), Pointer(next), end - next, next);
    if (written < 0 && errno == EFAULT) {
      return MakeRefusal(ErrorKind::kNotSupported,
                         "Only a simulated device's memory can be shared.");
    }
    if (written <= 0)
      return MakeError(ErrorKind::kOutOfMemory, "The host is out of memory.");
    next += written;
  }
  return start < end ? file.Map(Pointer(start), start, end - start).status()
                     : absl::OkStatus();
}

// All zeros once the event has been destroyed.
struct Progress {
  std::atomic<uint64_t> recorded;
  std::atomic<uint64_t> reached;
  std::atomic<int32_t> recorder;
};

Progress& ProgressIn(const std::shared_ptr<void>& memory) {
  return *static_cast<Progress*>(memory.get());
}

// Unlike kill(process, 0), this also counts a zombie as ended.
bool HasEnded(pid_t process) {
  return access(absl::StrFormat("/proc/%d/exe", process).c_str(), F_OK) != 0 &&
         errno == ENOENT;
}

class SharedMarker final : public Marker {
 public:
  explicit SharedMarker(std::shared_ptr<void> memory)
      : memory_(std::move(memory)),
        count_(ProgressIn(memory_).recorded),
        recorder_(ProgressIn(memory_).recorder) {}

  bool Reached() const override {
    const Progress& progress = ProgressIn(memory_);
    return progress.reached >= count_ || progress.recorded < count_ ||
           HasEnded(recorder_);
  }
  void Wait() override {
    while (!Reached())
      std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  // Such an event is never timed.
  double MillisecondsSince(const Marker& /*start*/) const override { return 0; }

 private:
  const std::shared_ptr<void> memory_;
  const uint64_t count_;
  const pid_t recorder_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<SharedPages>> SharedPages::Create(
    IpcHandle::Kind kind, void* address, size_t size) {
  SharedPageFile& shared_file = SharedPageFile::Get();
  const MutexLock lock(shared_file.mutex);
  if (shared_file.file == nullptr) {
    ASSIGN_OR_RETURN(shared_file.file,
                     MemoryFile::Create(SharedPageFile::kSize));
  }
  const IpcHandle ipc_handle = {kind,
                                getpid(),
                                shared_file.file->descriptor(),
                                shared_file.file->identity(),
                                reinterpret_cast<uintptr_t>(address),
                                size,
                                ++shared_file.serial};
  // Another process may be writing to a page that is shared already.
  const auto [first, last] = EdgesOf(ipc_handle);
  RETURN_IF_ERROR(MoveInto(
      *shared_file.file,
      shared_file.edge_users.contains(first) ? first + PageSize() : first,
      shared_file.edge_users.contains(last) ? last : last + PageSize()));
  for (const uintptr_t page : {first, last}) ++shared_file.edge_users[page];
  return std::make_unique<SharedPages>(ipc_handle);
}

// A page that holds other memory too stays in the file, which does no harm.
SharedPages::~SharedPages() {
  SharedPageFile& shared_file = SharedPageFile::Get();
  const MutexLock lock(shared_file.mutex);
  for (const uintptr_t page : EdgesOf(ipc_handle_)) {
    if (--shared_file.edge_users[page] == 0) shared_file.edge_users.erase(page);
  }
  const uintptr_t start = PageAbove(ipc_handle_.address);
  const uintptr_t end = PageBelow(ipc_handle_.address + ipc_handle_.size);
  if (start >= end) return;
  ReplaceWithAnonymousPages(Pointer(start), end - start,
                            PROT_READ | PROT_WRITE);
  shared_file.file->Clear(start, end - start);
}

absl::StatusOr<std::shared_ptr<void>> OpenIpcHandle(const IpcHandle& ipc_handle,
                                                    IpcHandle::Kind kind) {
  if (ipc_handle.kind != kind || ipc_handle.size == 0 ||
      ipc_handle.size > SharedPageFile::kSize ||
      ipc_handle.address > SharedPageFile::kSize - ipc_handle.size) {
    return MakeError(
        ErrorKind::kNotFound,
        "gpurtc did not make the handle, or not for this purpose.");
  }
  if (ipc_handle.process == getpid()) {
    return MakeError(ErrorKind::kInvalidContext,
                     "A process cannot open a handle of its own.");
  }
  const std::string path = absl::StrFormat("/proc/%d/fd/%d", ipc_handle.process,
                                           ipc_handle.descriptor);
  const int descriptor =
      open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
  const std::string why = descriptor < 0
                              ? std::generic_category().message(errno)
                              : "It is another file";
  const auto file = MemoryFile::Adopt(descriptor);
  if (!file.ok() || (*file)->identity() != ipc_handle.file) {
    return MakeError(ErrorKind::kNotFound,
                     "Cannot open %s, the memory of the process that made the "
                     "handle: %s.",
                     path, why);
  }
  const uintptr_t start = PageBelow(ipc_handle.address);
  const size_t length = PageAbove(ipc_handle.address + ipc_handle.size) - start;
  ASSIGN_OR_RETURN(void* const pages, (*file)->Map(nullptr, start, length));
  return std::shared_ptr<void>(
      static_cast<std::byte*>(pages) + (ipc_handle.address - start),
      [pages, length](void* /*memory*/) { munmap(pages, length); });
}

absl::StatusOr<std::shared_ptr<SharedEvent>> SharedEvent::Create() {
  void* const page = mmap(nullptr, PageSize(), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED)
    return MakeError(ErrorKind::kOutOfMemory, "The host is out of memory.");
  std::shared_ptr<void> memory(page,
                               [](void* own) { munmap(own, PageSize()); });
  ASSIGN_OR_RETURN(
      std::shared_ptr<SharedPages> shared,
      SharedPages::Create(IpcHandle::Kind::kEvent, page, PageSize()));
  const IpcHandle ipc_handle = shared->ipc_handle();
  return std::make_shared<SharedEvent>(
      std::shared_ptr<void>(
          page, [memory, shared](void* /*page*/) mutable { shared.reset(); }),
      ipc_handle);
}

absl::StatusOr<std::shared_ptr<SharedEvent>> SharedEvent::Open(
    const IpcHandle& ipc_handle) {
  ASSIGN_OR_RETURN(std::shared_ptr<void> memory,
                   OpenIpcHandle(ipc_handle, IpcHandle::Kind::kEvent));
  return std::make_shared<SharedEvent>(std::move(memory), ipc_handle);
}

absl::Status SharedEvent::Record(Queue& queue) const {
  Progress& progress = ProgressIn(memory_);
  progress.recorder = getpid();
  // After a fault the function is dropped, and the event is still reached.
  std::shared_ptr<void> arrival(
      &progress,
      [memory = memory_, count = ++progress.recorded](Progress* own) {
        uint64_t reached = own->reached;
        while (reached < count &&
               !own->reached.compare_exchange_weak(reached, count)) {
        }
      });
  return queue.CallHost(
      [arrival = std::move(arrival)]() mutable { arrival.reset(); });
}

std::shared_ptr<Marker> SharedEvent::Latest() const {
  if (ProgressIn(memory_).recorded == 0) return nullptr;
  return std::make_shared<SharedMarker>(memory_);
}

}  // namespace gpurtc::driver
