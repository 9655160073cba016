// Addresses and memory that a program gets separately, and maps itself.
#ifndef GPURTC_DRIVER_MEMORY_VIRTUAL_MEMORY_H_
#define GPURTC_DRIVER_MEMORY_VIRTUAL_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "driver/memory/address_space.h"
#include "driver/memory/location.h"
#include "driver/memory/memory_file.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Memory with no address. It lasts while it has a handle or is mapped.
struct PhysicalMemory {
  std::shared_ptr<Context> primary;  // Names its device. No context owns it.
  size_t size = 0;
  bool is_exportable = false;  // It then has a file to itself.
  std::shared_ptr<MemoryFile> file = nullptr;
  uint64_t offset = 0;
  std::shared_ptr<void> charge = nullptr;  // Against the device's capacity.
  Handle handle = NewHandle();
};

// The memory is the host's, which kernels reach as they do registered memory.
// Thread-safe.
class VirtualMemory {
 public:
  // Every size and address is a multiple of this.
  static constexpr size_t kGranularity = size_t{2} << 20;

  explicit VirtualMemory(AddressSpace& memory) : memory_(memory) {}

  // `hint` is an address to take if it is free, or 0.
  absl::StatusOr<uintptr_t> Reserve(size_t size, size_t alignment,
                                    uintptr_t hint);
  absl::Status Unreserve(uintptr_t address, size_t size);

  absl::StatusOr<Handle> Create(std::shared_ptr<Context> primary, size_t size,
                                bool is_exportable);
  // From a descriptor of an exportable one's file, which stays the caller's.
  absl::StatusOr<Handle> Import(std::shared_ptr<Context> primary,
                                int descriptor);
  absl::StatusOr<std::shared_ptr<const PhysicalMemory>> Find(
      Handle handle) const;
  // A new descriptor of an exportable one's file, which the caller closes.
  absl::StatusOr<int> Export(Handle handle) const;
  // Another reference to what is mapped at `address`.
  absl::StatusOr<Handle> Retain(uintptr_t address);
  absl::Status Release(Handle handle);

  // A new mapping has no access.
  absl::Status Map(uintptr_t address, size_t size, size_t offset,
                   Handle handle);
  // These two take whole mappings. No queued work may lose its access.
  absl::Status Unmap(uintptr_t address, size_t size);
  absl::Status SetAccess(uintptr_t address, size_t size, Access access);
  absl::StatusOr<Access> AccessAt(uintptr_t address) const;

 private:
  struct Reference {
    std::shared_ptr<const PhysicalMemory> memory;
    int count = 0;
  };
  struct Mapping {
    std::shared_ptr<const PhysicalMemory> memory;
    std::shared_ptr<void> registration;
    Access access = Access::kNone;
  };
  using Mappings = std::map<uintptr_t, Mapping>;

  Handle AddReference(std::shared_ptr<const PhysicalMemory> memory)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // The first mapping that ends after `address`.
  Mappings::const_iterator MappingFrom(uintptr_t address) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool AnyMapped(uintptr_t address, size_t size) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::StatusOr<const Mapping*> MappingAt(uintptr_t address) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // The start of each mapping in the range. Fails if one lies partly outside
  // it.
  absl::StatusOr<std::vector<uintptr_t>> WholeMappings(uintptr_t address,
                                                       size_t size) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Protect(uintptr_t address, Access access)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  AddressSpace& memory_;
  mutable Mutex mutex_;
  std::map<uintptr_t, size_t> reservations_ ABSL_GUARDED_BY(mutex_);
  std::map<Handle, Reference> references_ ABSL_GUARDED_BY(mutex_);
  Mappings mappings_ ABSL_GUARDED_BY(mutex_);
  // One file backs all memory that is not exportable, to save descriptors.
  std::shared_ptr<MemoryFile> common_file_ ABSL_GUARDED_BY(mutex_);
  uint64_t common_end_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_VIRTUAL_MEMORY_H_
