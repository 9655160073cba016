#include "backends/cpu/check/accesses.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "backends/cpu/engine/device_heap.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

// Beyond this, a thread is taken to be looping on the zeros that it is given.
constexpr uint32_t kMostStrays = 1 << 20;
// No padding is this long, unless the type is aligned to more.
constexpr uint64_t kLongestPadding = 16;

void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

// Calls `visit` with each page of global memory and its part of the access.
template <typename Visit>
[[gnu::always_inline]] void ForEachPage(Access access, Visit visit) {
  for (uint64_t left = access.size;;) {
    const uint64_t room =
        kPageSize - Races::OffsetOf(access.object, access.address) % kPageSize;
    if (left <= room) {
      access.size = left;
      [[clang::always_inline]] return visit(
          Races::PageOf(access.object, access.address), access);
    }
    access.size = room;
    [[clang::noinline]] visit(Races::PageOf(access.object, access.address),
                              access);
    left -= room;
    access.address += room;
    if (access.value != nullptr)
      access.value = static_cast<const std::byte*>(access.value) + room;
  }
}

// The program's own pages may be read-only or gone. Fault before taking a lock.
void ProbeForWriting(const Object& object, uintptr_t address, uint64_t size) {
  if (object.space != Space::kRegistered) return;
  for (const uintptr_t byte : {address, address + size - 1})
    __atomic_fetch_add(static_cast<volatile char*>(Pointer(byte)), 0,
                       __ATOMIC_RELAXED);
}

// Whether a copy takes more than padding from what was never written.
bool CopiesUnwritten(const Allocation& from, uint64_t offset, uint64_t size,
                     How how, uint64_t needed) {
  const uint64_t longest = std::min(
      size, needed != 0
                ? size
                : std::max<uint64_t>(kLongestPadding, how.alignment_mask + 1));
  uint64_t run = 0;
  for (uint64_t i = 0; i < size; ++i) {
    run = from.IsWritten(offset + i, 1) ? 0 : run + 1;
    if (run == longest || (run != 0 && i < 64 && (needed >> i & 1) != 0))
      return true;
  }
  return false;
}

}  // namespace

[[gnu::always_inline]] inline Object* Accesses::Admit(Thread& thread,
                                                      Object* object,
                                                      uintptr_t address,
                                                      uint64_t size, How how) {
  if (object != nullptr && object->Holds(address, size) &&
      (address & how.alignment_mask) == 0 && !object->IsFreed()) [[likely]]
    return object;
  return Examine(thread, object, address, size, how);
}

Object* Accesses::Examine(Thread& thread, Object* origin, uintptr_t address,
                          uint64_t size, How how) {
  // Neighbouring registrations may well be parts of one host array.
  const bool binds = origin != nullptr && !origin->IsFreed() &&
                     origin->space != Space::kRegistered;
  Object* object = binds ? origin : objects_.Find(thread, address);
  if (object == nullptr) object = origin;
  if (object != nullptr && object->Holds(address, size)) {
    const Access access = {thread, *object, address, size, how};
    if (object->IsFreed()) {
      Report(Kind::kUseAfterFree, access, "which has been freed");
    } else if ((address & how.alignment_mask) == 0) {
      return object;
    } else {
      Report(Kind::kMisaligned, access, nullptr);
      if (how.use == Use::kRead || how.use == Use::kWrite) return object;
    }
  } else if (object != nullptr) {
    Report(object->IsFreed() ? Kind::kUseAfterFree : Kind::kOutOfBounds,
           {thread, *object, address, size, how},
           address < object->begin ? "before its start" : "past its end");
  } else {
    ReportWild(thread, address, size, how);
  }
  CountStray(thread);
  return nullptr;
}

void Accesses::Report(Kind kind, Access access, const char* problem) {
  reporter_.Report(
      kind, access.thread.index, access.how.site, 0, [&](Finding& finding) {
        const std::string object = access.object.Describe();
        finding.message = absl::StrFormat(
            "%s %s %d byte%s at offset %d of %s, %s.",
            reporter_.Subject(access.thread.index), VerbFor(access.how.use),
            access.size, access.size == 1 ? "" : "s",
            static_cast<int64_t>(access.address - access.object.begin), object,
            problem != nullptr
                ? problem
                : absl::StrFormat("which is not aligned to %d",
                                  access.how.alignment_mask + 1));
        finding.details.emplace_back("allocation", object);
      });
}

void Accesses::ReportWild(const Thread& thread, uintptr_t address,
                          uint64_t size, How how) {
  // Asking the system about each address would be slow.
  const auto [known, is_new] = wild_.try_emplace(how.site);
  if (is_new)
    known->second =
        !objects_.IsInBlock(address) && Memory::Get().IsHostMemory(address);
  const bool is_host = known->second;
  if (const Object* near =
          is_host || !is_new ? nullptr : objects_.Near(address)) {
    return Report(Kind::kOutOfBounds, {thread, *near, address, size, how},
                  address < near->begin ? "before its start" : "past its end");
  }
  reporter_.Report(
      is_host ? Kind::kHostPointer : Kind::kOutOfBounds, thread.index, how.site,
      0, [&](Finding& finding) {
        constexpr uintptr_t kNullReach = uintptr_t{1} << 20;
        const char* const where =
            is_host ? "in ordinary host memory, out of a device's reach"
            : objects_.IsInBlock(address)
                ? "local memory, but in no live variable of this thread"
            : address < kNullReach ? "reached through a null pointer"
                                   : "in no allocation";
        finding.message =
            absl::StrFormat("%s %s %d byte%s at %#x, which is %s.",
                            reporter_.Subject(thread.index), VerbFor(how.use),
                            size, size == 1 ? "" : "s", address, where);
        finding.details.emplace_back("allocation",
                                     is_host ? "host memory" : "");
      });
}

void Accesses::ReportUnwritten(Access access) {
  const Allocation& allocation = *access.object.allocation;
  const uint64_t offset = access.address - allocation.begin;
  const uint8_t flags = access.how.flags;
  if ((flags & How::kMayBeUnwritten) != 0 ||
      allocation.IsWritten(offset, access.size))
    return;
  if ((flags & (How::kWordOfCopy | How::kPieceOfCopy)) != 0) {
    const uint64_t span =
        (flags & How::kPieceOfCopy) != 0 ? kLongestPadding : sizeof(uint64_t);
    const uint64_t first = offset & -span;
    if (!CopiesUnwritten(allocation, first,
                         std::min(span, allocation.size - first), {}, 0))
      return;
  }
  Report(Kind::kUninitialized, access, "which nothing has written");
}

void Accesses::CountStray(Thread& thread) {
  if (++thread.strays == kMostStrays)
    RaiseFault(ErrorKind::kIllegalAddress,
               "made a million bad accesses in one thread");
}

void* Accesses::Scratch(uint64_t size) {
  if (size > kScratchSize) return nullptr;
  if (scratch_ == nullptr)
    scratch_ = MakeLazyArray<std::max_align_t>(kScratchSize /
                                               sizeof(std::max_align_t));
  return std::memset(scratch_.get(), 0, size);
}

[[gnu::always_inline]] inline void Accesses::RecordRead(const Access& access) {
  if (access.object.slots != nullptr) {
    races_.RecordShared(access);
  } else if (access.object.pages != nullptr) {
    ForEachPage(access, [&](Page& page, const Access& part) {
      if (races_.IsWidelyRead(page, part)) return;
      const std::scoped_lock lock(page);
      races_.RecordGlobal(page, part);
    });
  }
}

// It stores the value too, so that the next writer compares with the right one.
[[gnu::always_inline]] inline void Accesses::RecordWrite(const Access& access) {
  const Object& object = access.object;
  const auto store = [&](const Access& part) {
    changed_ |= std::memcmp(Pointer(part.address), part.value, part.size) != 0;
    std::memmove(Pointer(part.address), part.value, part.size);
  };
  if (object.space == Space::kShared) {
    object.written->SetUnshared(Races::OffsetOf(object, access.address),
                                access.size);
  } else if (object.written != nullptr) {
    object.written->Set(Races::OffsetOf(object, access.address), access.size);
  }
  if (object.pages == nullptr) {
    if (object.slots != nullptr) races_.RecordShared(access);
    return store(access);
  }
  ForEachPage(access, [&](Page& page, const Access& part) {
    ProbeForWriting(object, part.address, part.size);
    const std::scoped_lock lock(page);
    races_.RecordGlobal(page, part);
    [[clang::always_inline]] store(part);
  });
}

[[gnu::always_inline]] inline void* Accesses::CheckRead(
    Thread& thread, Object* object, uintptr_t address, uint64_t size, How how) {
  object = Admit(thread, object, address, size, how);
  if (object == nullptr) return Scratch(size);
  const Access access = {thread, *object, address, size, how};
  if (object->written != nullptr &&
      !object->written->All(Races::OffsetOf(*object, address), size))
      [[unlikely]]
    ReportUnwritten(access);
  RecordRead(access);
  return Pointer(address);
}

void* Accesses::ReadInFull(Thread& thread, Object* object, uintptr_t address,
                           uint64_t size, How how) {
  // Most accesses are of one word, for which every loop folds away.
  if (size == kWordSize && address % kWordSize == 0)
    return CheckRead(thread, object, address & -kWordSize, kWordSize, how);
  return CheckRead(thread, object, address, size, how);
}

void* Accesses::ReadCopyInFull(Thread& thread, Object* object,
                               uintptr_t address, uint64_t size, How how,
                               uint64_t needed) {
  if (size == 0) return Pointer(address);
  object = Admit(thread, object, address, size, how);
  if (object == nullptr) return Scratch(size);
  const Access access = {thread, *object, address, size, how};
  const uint64_t offset = address - object->begin;
  if (object->written != nullptr &&
      !object->allocation->IsWritten(offset, size) &&
      CopiesUnwritten(*object->allocation, offset, size, how, needed))
    ReportUnwritten(access);
  RecordRead(access);
  return Pointer(address);
}

void Accesses::Store(Thread& thread, Object* object, uintptr_t address,
                     uint64_t size, How how, uint64_t bits) {
  if (size != kWordSize || address % kWordSize != 0)
    return Write(thread, object, address, size, how, &bits);
  object = Admit(thread, object, address, kWordSize, how);
  if (object != nullptr)
    RecordWrite({thread, *object, address & -kWordSize, kWordSize, how, &bits});
}

void Accesses::Write(Thread& thread, Object* object, uintptr_t address,
                     uint64_t size, How how, const void* source) {
  if (size == 0) return;
  if (source == nullptr) return Fill(thread, object, address, size, how, 0);
  object = Admit(thread, object, address, size, how);
  if (object == nullptr) return;
  // Page by page, a move upwards would overwrite its own source.
  std::vector<std::byte> copy;
  if (address - reinterpret_cast<uintptr_t>(source) < size) {
    const auto* const bytes = static_cast<const std::byte*>(source);
    copy.assign(bytes, bytes + size);
    source = copy.data();
  }
  RecordWrite({thread, *object, address, size, how, source});
}

void Accesses::Fill(Thread& thread, Object* object, uintptr_t address,
                    uint64_t size, How how, uint64_t byte) {
  object = size == 0 ? nullptr : Admit(thread, object, address, size, how);
  if (object == nullptr) return;
  std::array<char, 256> bytes;
  bytes.fill(static_cast<char>(byte));
  how.alignment_mask = 0;
  for (uint64_t done = 0; done < size; done += bytes.size())
    Write(thread, object, address + done, std::min(bytes.size(), size - done),
          how, bytes.data());
}

void* Accesses::BeforeAtomic(Thread& thread, Object* object, uintptr_t address,
                             uint64_t size, How how) {
  if ((how.flags & How::kReleases) != 0)
    ordering_.Fence(thread.index, kDeviceScope);
  atomic_.object = object = Admit(thread, object, address, size, how);
  if (object == nullptr) return Scratch(size);
  if (how.use == Use::kAtomicWrite) ProbeForWriting(*object, address, size);
  // The operation and its record must come in the same order on each thread.
  if (object->pages != nullptr) Races::PageOf(*object, address).lock();
  if (object->written != nullptr &&
      !object->written->All(address - object->begin, size)) {
    if ((how.flags & How::kReads) != 0)
      ReportUnwritten({thread, *object, address, size, how});
    if (how.use == Use::kAtomicWrite)
      object->written->Set(address - object->begin, size);
  }
  atomic_ = {object, address, size, how, {}};
  std::memcpy(atomic_.old.data(), Pointer(address), size);
  return Pointer(address);
}

void Accesses::AfterAtomic(Thread& thread, bool wrote) {
  if (atomic_.object == nullptr) return;
  const Object& object = *atomic_.object;
  Access access = {thread, object, atomic_.address, atomic_.size, atomic_.how};
  if (!wrote) access.how.use = Use::kAtomicRead;
  changed_ = changed_ ||
             (wrote && std::memcmp(atomic_.old.data(), Pointer(access.address),
                                   access.size) != 0);
  const bool is_shared = object.slots != nullptr;
  if (!is_shared && object.pages == nullptr) return;

  if ((access.how.flags & How::kObserves) != 0)
    ordering_.Acquire(thread.index, access.address, is_shared);
  if (wrote) ordering_.Release(thread.index, access.address, is_shared);
  if (is_shared) return races_.RecordShared(access);
  Page& page = Races::PageOf(object, access.address);
  races_.RecordGlobal(page, access);
  page.unlock();
}

void* Accesses::Stray(Thread& thread, uintptr_t constant, uint64_t object_size,
                      uint64_t offset, uint64_t size, How how) {
  const Object local = {.size = object_size};
  const Object* found =
      constant != 0 ? objects_.Find(thread, constant) : nullptr;
  const Object& object = found != nullptr ? *found : local;
  const Access access = {thread, object, object.begin + offset, size, how};
  if (object.Holds(access.address, size)) {
    Report(Kind::kMisaligned, access, nullptr);
  } else {
    Report(
        Kind::kOutOfBounds, access,
        static_cast<int64_t>(offset) < 0 ? "before its start" : "past its end");
  }
  CountStray(thread);
  return Scratch(size);
}

void Accesses::ReportSubscript(Thread& thread, int64_t index, uint64_t length,
                               uint32_t site) {
  reporter_.Report(
      Kind::kOutOfBounds, thread.index, site, 0, [&](Finding& finding) {
        const std::string array =
            absl::StrFormat("a member array of %d elements", length);
        finding.message =
            absl::StrFormat("%s uses the index %d in %s.",
                            reporter_.Subject(thread.index), index, array);
        finding.details.emplace_back("allocation", array);
      });
}

void* Accesses::Malloc(uint64_t size) {
  DeviceHeap* const heap = launch_.launch().heap;
  void* const stand_in = heap != nullptr ? heap->Allocate(size) : nullptr;
  if (stand_in == nullptr) return nullptr;
  const absl::StatusOr<void*> address =
      Memory::Get().Allocate(Space::kHeap, size, stand_in);
  if (!address.ok()) heap->Free(stand_in);
  return address.value_or(nullptr);
}

void Accesses::Free(Thread& thread, uintptr_t address, uint32_t site) {
  if (address == 0) return;
  if (void* const stand_in =
          Memory::Get().Free(Space::kHeap, Pointer(address))) {
    launch_.launch().heap->Free(stand_in);
    return;
  }
  const Object* const object = objects_.Find(thread, address);
  const bool is_second = object != nullptr && object->IsFreed();
  reporter_.Report(
      is_second ? Kind::kUseAfterFree : Kind::kOutOfBounds, thread.index, site,
      0, [&](Finding& finding) {
        finding.message =
            reporter_.Subject(thread.index) +
            (is_second ? " frees " + object->Describe() + " a second time."
                       : absl::StrFormat(
                             " frees %#x, which no kernel's malloc returned.",
                             address));
        finding.details.emplace_back(
            "allocation", object != nullptr ? object->Describe() : "");
      });
}

}  // namespace gpurtc::cpu::check
