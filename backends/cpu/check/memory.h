// All that kernels may reach beyond their own block, in the whole process.
#ifndef GPURTC_BACKENDS_CPU_CHECK_MEMORY_H_
#define GPURTC_BACKENDS_CPU_CHECK_MEMORY_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/arena.h"
#include "backends/cpu/check/host_pages.h"
#include "backends/cpu/check/written_bytes.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

enum class Space : uint8_t {
  kDevice,
  kManaged,
  kHeap,  // From a kernel's malloc.
  kVariable,
  kPinned,
  kRegistered,
  kMapped,  // By virtual memory management, or from another process.
  // The rest have no global races.
  kShared,
  kConstant,
  kArguments,
  kLocal,
};

// Memory that the checker did not allocate. It may be write-protected, and may
// form one array with its neighbours.
constexpr bool IsExternal(Space space) {
  return space == Space::kRegistered || space == Space::kMapped;
}

struct Allocation {
  bool IsHostVisible() const {
    return space == Space::kManaged || space == Space::kPinned ||
           IsExternal(space);
  }
  bool IsWritten(uint64_t offset, uint64_t count) const;
  // Another process writes unseen, so all that it can reach counts as written.
  // Returns whether that applies. It asks the system.
  bool TrustIfExported();

  uintptr_t begin = 0;
  uint64_t size = 0;
  Space space = Space::kDevice;
  std::string name{};    // If it is a variable.
  std::string kernel{};  // That allocated it, if leaks are looked for.
  // None if all of it counts as written.
  std::optional<WrittenBytes> written{};
  std::atomic<bool> freed = false;
  void* placeholder = nullptr;
};

// "the 128-byte shared variable 'tile'"
std::string Describe(const Allocation& allocation);

// Thread-safe.
class Memory {
 public:
  static Memory& Get();

  // Allocates checked memory, with a gap after it. `placeholder` is the
  // caller's own allocation of that size. It is never touched, and only keeps
  // the caller's count of used memory right.
  absl::StatusOr<void*> Allocate(Space space, size_t size, void* placeholder,
                                 HostAccess host_access = HostAccess::kAllowed);
  // Quarantines the address, so that it is not reused soon. Returns the
  // placeholder, or null if no live allocation of `space` starts there.
  void* Free(Space space, const void* address);

  // Makes memory that another owns reachable, while the result is kept.
  std::shared_ptr<void> Add(Space space, const void* address, size_t size,
                            std::string name = "");

  // The last allocation that starts at or before `address`, and the next.
  std::pair<std::shared_ptr<Allocation>, std::shared_ptr<Allocation>> Around(
      uintptr_t address) const;
  // The mapping that was at `address`, if nothing has taken its place.
  std::shared_ptr<Allocation> Unmapped(uintptr_t address) const;
  bool IsHostMemory(uintptr_t address) const;
  std::vector<std::shared_ptr<Allocation>> Live() const;

  // What a queue does. Null is for a fill.
  void NoteWrite(const void* to, const void* from, size_t size);

 private:
  Allocation* Holder(const void* address, size_t size) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void ForgetOldest() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Remove(uintptr_t begin);

  Arena arena_{UINT64_MAX};
  Arena device_only_arena_{UINT64_MAX, HostAccess::kRefused};
  mutable Mutex mutex_;
  std::map<uintptr_t, std::shared_ptr<Allocation>> allocations_
      ABSL_GUARDED_BY(mutex_);
  std::deque<uintptr_t> held_back_ ABSL_GUARDED_BY(mutex_);
  uint64_t held_back_size_ ABSL_GUARDED_BY(mutex_) = 0;
  std::deque<std::shared_ptr<Allocation>> unmapped_
      ABSL_GUARDED_BY(mutex_);  // The latest first.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_MEMORY_H_
