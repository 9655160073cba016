// Shares memory that is already allocated with another process.
#ifndef GPURTC_DRIVER_MEMORY_SHARED_PAGES_H_
#define GPURTC_DRIVER_MEMORY_SHARED_PAGES_H_

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "backends/backend.h"

namespace gpurtc::driver {

// What a vendor's interprocess handle holds.
struct IpcHandle {
  // The last byte of each is the version of this layout.
  enum class Kind : uint64_t {
    kMemory = 0x6770'7274'636d'6d01,
    kEvent = 0x6770'7274'6365'7601,
  };

  auto operator<=>(const IpcHandle&) const = default;

  Kind kind = Kind::kMemory;
  int32_t process = 0;
  int32_t descriptor = 0;
  uint64_t file = 0;  // A MemoryFile's identity.
  uint64_t address = 0;
  uint64_t size = 0;
  uint64_t serial =
      0;  // Distinguishes it from earlier memory at the same address.
  std::array<uint64_t, 2> unused = {};
};

// Moves the pages under some memory into a file, at the same addresses, until
// it is destroyed, which discards their contents. Nothing may write to the
// pages while it is being created.
class SharedPages {
 public:
  static absl::StatusOr<std::unique_ptr<SharedPages>> Create(
      IpcHandle::Kind kind, void* address, size_t size);
  explicit SharedPages(const IpcHandle& ipc_handle) : ipc_handle_(ipc_handle) {}
  SharedPages(const SharedPages&) = delete;
  SharedPages& operator=(const SharedPages&) = delete;
  ~SharedPages();

  const IpcHandle& ipc_handle() const { return ipc_handle_; }

 private:
  const IpcHandle ipc_handle_;
};

// Another process's memory, which is mapped while the result is kept. A handle
// that is not of `kind`, or whose process is gone, is kNotFound.
absl::StatusOr<std::shared_ptr<void>> OpenIpcHandle(const IpcHandle& ipc_handle,
                                                    IpcHandle::Kind kind);

// The progress of an event that several processes record and wait for.
// Thread-safe.
class SharedEvent {
 public:
  static absl::StatusOr<std::shared_ptr<SharedEvent>> Create();
  static absl::StatusOr<std::shared_ptr<SharedEvent>> Open(
      const IpcHandle& ipc_handle);
  SharedEvent(std::shared_ptr<void> memory, const IpcHandle& ipc_handle)
      : memory_(std::move(memory)), ipc_handle_(ipc_handle) {}

  const IpcHandle& ipc_handle() const { return ipc_handle_; }

  absl::Status Record(Queue& queue) const;
  // Null if it was never recorded. Also reached if its recorder's process ends.
  std::shared_ptr<Marker> Latest() const;

 private:
  const std::shared_ptr<void> memory_;
  const IpcHandle ipc_handle_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_SHARED_PAGES_H_
