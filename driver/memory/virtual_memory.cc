#include "driver/memory/virtual_memory.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

constexpr uint64_t kCommonFileSize = uint64_t{1} << 62;

void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

absl::Status CheckRange(uintptr_t address, size_t size) {
  if (size > 0 && size <= ~address &&
      (address | size) % VirtualMemory::kGranularity == 0)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "The size %d is 0, or it or the address %#x is not a "
                   "multiple of %d.",
                   size, address, VirtualMemory::kGranularity);
}

// 0 if the system refuses.
uintptr_t TakeAddresses(uintptr_t hint, size_t size) {
  void* const start = mmap(Pointer(hint), size, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? 0 : reinterpret_cast<uintptr_t>(start);
}

uintptr_t TakeAligned(uintptr_t hint, size_t size, size_t alignment) {
  uintptr_t start = TakeAddresses(hint, size);
  if (start % alignment == 0) return start;
  munmap(Pointer(start), size);
  start = size > ~alignment ? 0 : TakeAddresses(0, size + alignment);
  if (start == 0) return 0;
  const size_t padding = -start % alignment;
  if (padding > 0) munmap(Pointer(start), padding);
  munmap(Pointer(start + padding + size), alignment - padding);
  return start + padding;
}

absl::Status NoSuchHandle(Handle handle) {
  return MakeError(ErrorKind::kInvalidValue,
                   "There is no memory %#x; was it released?", handle);
}

}  // namespace

absl::StatusOr<uintptr_t> VirtualMemory::Reserve(size_t size, size_t alignment,
                                                 uintptr_t hint) {
  RETURN_IF_ERROR(CheckRange(hint, size));
  if (std::popcount(alignment) > 1) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The alignment %d is not a power of two.", alignment);
  }
  const uintptr_t address =
      TakeAligned(hint, size, std::max(alignment, kGranularity));
  if (address == 0) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "The process has no %d free addresses.", size);
  }
  const MutexLock lock(mutex_);
  reservations_[address] = size;
  return address;
}

absl::Status VirtualMemory::Unreserve(uintptr_t address, size_t size) {
  const MutexLock lock(mutex_);
  const auto found = reservations_.find(address);
  if (found == reservations_.end() || found->second != size ||
      AnyMapped(address, size)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The %d bytes at %#x are not one whole reservation, or "
                     "some are still mapped.",
                     size, address);
  }
  reservations_.erase(found);
  munmap(Pointer(address), size);
  return absl::OkStatus();
}

absl::StatusOr<Handle> VirtualMemory::Create(std::shared_ptr<Context> primary,
                                             size_t size, bool is_exportable) {
  RETURN_IF_ERROR(CheckRange(0, size));
  Device& device = primary->device();
  // This allocation only counts against the device's capacity. Its pages are
  // never touched.
  ASSIGN_OR_RETURN(
      void* const stand_in,
      memory_.pending_frees().Allocate(device, MemoryKind::kDevice, size));
  PhysicalMemory memory = {std::move(primary), size, is_exportable};
  memory.charge = std::shared_ptr<void>(stand_in, [&device](void* address) {
    device.Free(MemoryKind::kDevice, address);
  });
  const MutexLock lock(mutex_);
  if (is_exportable) {
    ASSIGN_OR_RETURN(memory.file, MemoryFile::Create(size));
    return AddReference(std::make_shared<PhysicalMemory>(std::move(memory)));
  }
  if (common_file_ == nullptr) {
    ASSIGN_OR_RETURN(common_file_, MemoryFile::Create(kCommonFileSize));
  }
  memory.file = common_file_;
  memory.offset = std::exchange(common_end_, common_end_ + size);
  return AddReference(
      {new PhysicalMemory(std::move(memory)), [](const PhysicalMemory* ended) {
         ended->file->Clear(ended->offset, ended->size);
         delete ended;
       }});
}

absl::StatusOr<Handle> VirtualMemory::Import(std::shared_ptr<Context> primary,
                                             int descriptor) {
  ASSIGN_OR_RETURN(std::shared_ptr<MemoryFile> file,
                   MemoryFile::Adopt(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)));
  const MutexLock lock(mutex_);
  return AddReference(std::make_shared<PhysicalMemory>(
      PhysicalMemory{std::move(primary), file->size(), true, file}));
}

absl::StatusOr<std::shared_ptr<const PhysicalMemory>> VirtualMemory::Find(
    Handle handle) const {
  const MutexLock lock(mutex_);
  const auto found = references_.find(handle);
  if (found == references_.end()) return NoSuchHandle(handle);
  return found->second.memory;
}

absl::StatusOr<int> VirtualMemory::Export(Handle handle) const {
  ASSIGN_OR_RETURN(const auto memory, Find(handle));
  if (!memory->is_exportable) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The memory was created with no handle type.");
  }
  const int descriptor = fcntl(memory->file->descriptor(), F_DUPFD_CLOEXEC, 0);
  if (descriptor >= 0) return descriptor;
  return MakeError(ErrorKind::kOutOfMemory,
                   "The process has no free descriptor.");
}

absl::StatusOr<Handle> VirtualMemory::Retain(uintptr_t address) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const Mapping* mapping, MappingAt(address));
  return AddReference(mapping->memory);
}

absl::Status VirtualMemory::Release(Handle handle) {
  const MutexLock lock(mutex_);
  const auto found = references_.find(handle);
  if (found == references_.end()) return NoSuchHandle(handle);
  if (--found->second.count == 0) references_.erase(found);
  return absl::OkStatus();
}

absl::Status VirtualMemory::Map(uintptr_t address, size_t size, size_t offset,
                                Handle handle) {
  RETURN_IF_ERROR(CheckRange(address, size));
  ASSIGN_OR_RETURN(std::shared_ptr<const PhysicalMemory> memory, Find(handle));
  if (offset != 0 || size != memory->size) {
    return MakeError(ErrorKind::kNotSupported,
                     "The memory's %d bytes can only be mapped whole.",
                     memory->size);
  }
  const MutexLock lock(mutex_);
  const auto next = reservations_.upper_bound(address);
  if (next == reservations_.begin() ||
      address + size > std::prev(next)->first + std::prev(next)->second ||
      AnyMapped(address, size)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The %d bytes at %#x are not in one reservation, or some "
                     "are mapped already.",
                     size, address);
  }
  RETURN_IF_ERROR(
      memory->file->Map(Pointer(address), memory->offset, size).status());
  auto registration =
      memory->primary->device().Register(Pointer(address), size);
  if (!registration.ok()) {
    ReplaceWithAnonymousPages(Pointer(address), size, PROT_NONE);
    return registration.status();
  }
  mappings_[address] = {std::move(memory), *std::move(registration)};
  Protect(address, Access::kNone);
  return absl::OkStatus();
}

absl::Status VirtualMemory::Unmap(uintptr_t address, size_t size) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const auto starts, WholeMappings(address, size));
  for (const uintptr_t start : starts) {
    const size_t length = mappings_.at(start).memory->size;
    memory_.Remove(Pointer(start), {AllocationKind::kMapped});
    mappings_.erase(start);
    ReplaceWithAnonymousPages(Pointer(start), length, PROT_NONE);
  }
  return absl::OkStatus();
}

absl::Status VirtualMemory::SetAccess(uintptr_t address, size_t size,
                                      Access access) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const auto starts, WholeMappings(address, size));
  size_t mapped = 0;
  for (const uintptr_t start : starts)
    mapped += mappings_.at(start).memory->size;
  if (mapped != size) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only %d of the %d bytes at %#x are mapped.", mapped, size,
                     address);
  }
  for (const uintptr_t start : starts) Protect(start, access);
  return absl::OkStatus();
}

absl::StatusOr<Access> VirtualMemory::AccessAt(uintptr_t address) const {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const Mapping* mapping, MappingAt(address));
  return mapping->access;
}

Handle VirtualMemory::AddReference(
    std::shared_ptr<const PhysicalMemory> memory) {
  Reference& reference = references_[memory->handle];
  reference = {std::move(memory), reference.count + 1};
  return reference.memory->handle;
}

VirtualMemory::Mappings::const_iterator VirtualMemory::MappingFrom(
    uintptr_t address) const {
  const auto next = mappings_.upper_bound(address);
  if (next == mappings_.begin()) return next;
  const auto& [start, mapping] = *std::prev(next);
  return address - start < mapping.memory->size ? std::prev(next) : next;
}

bool VirtualMemory::AnyMapped(uintptr_t address, size_t size) const {
  const auto first = MappingFrom(address);
  return first != mappings_.end() && first->first < address + size;
}

absl::StatusOr<const VirtualMemory::Mapping*> VirtualMemory::MappingAt(
    uintptr_t address) const {
  if (AnyMapped(address, 1)) return &MappingFrom(address)->second;
  return MakeError(ErrorKind::kInvalidValue, "Nothing is mapped at %#x.",
                   address);
}

absl::StatusOr<std::vector<uintptr_t>> VirtualMemory::WholeMappings(
    uintptr_t address, size_t size) const {
  RETURN_IF_ERROR(CheckRange(address, size));
  std::vector<uintptr_t> starts;
  for (auto each = MappingFrom(address);
       each != mappings_.end() && each->first < address + size; ++each) {
    const auto& [start, mapping] = *each;
    if (start < address || start + mapping.memory->size > address + size) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The range holds only a part of the mapping at %#x.",
                       start);
    }
    starts.push_back(start);
  }
  return starts;
}

// The address space lists a mapping only while it is accessible, so copies
// refuse it otherwise.
void VirtualMemory::Protect(uintptr_t address, Access access) {
  Mapping& mapping = mappings_.at(address);
  mapping.access = access;
  mprotect(Pointer(address), mapping.memory->size,
           access == Access::kNone   ? PROT_NONE
           : access == Access::kRead ? PROT_READ
                                     : PROT_READ | PROT_WRITE);
  memory_.Remove(Pointer(address), {AllocationKind::kMapped});
  if (access == Access::kNone) return;
  memory_.Add({.base = static_cast<std::byte*>(Pointer(address)),
               .size = mapping.memory->size,
               .kind = AllocationKind::kMapped,
               .context = mapping.memory->primary,
               .is_read_only = access == Access::kRead});
}

}  // namespace gpurtc::driver
