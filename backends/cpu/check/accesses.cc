#include "backends/cpu/check/accesses.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <vector>

#include "backends/cpu/engine/device_heap.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

// Beyond this, a thread is taken to be looping on the zeros that it is given.
constexpr uint32_t kMostBadAccesses = 1 << 20;
// Padding is shorter than this, unless the type is aligned to more.
constexpr uint64_t kLongestPadding = 16;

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

bool FollowsPadding(const Access& access) {
  return (access.how.flags & How::kIsFollowedWhole) != 0 &&
         access.object.space == Space::kShared;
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

// A fault abandons the block wherever it is.
Accesses::~Accesses() {
  if (probed_) reports_.Forbidden(*probed_);
  if (launch_.needs_footprint()) launch_.AddToFootprint(std::move(footprint_));
}

[[gnu::always_inline]] inline Object* Accesses::Validate(
    Thread& thread, Object* object, uintptr_t address, uint64_t size, How how) {
  if (object == nullptr || !object->Holds(address, size) ||
      (address & how.alignment_mask) != 0 || object->IsFreed()) [[unlikely]] {
    object = ValidateSlowly(thread, object, address, size, how);
    if (object == nullptr) return nullptr;
  }
  if (IsExternal(object->space)) [[unlikely]]
    Probe({thread, *object, address, size, how});
  if (object->has_footprint) NoteFootprint(how, address, size);
  return object;
}

Object* Accesses::ValidateSlowly(Thread& thread, Object* origin,
                                 uintptr_t address, uint64_t size, How how) {
  const bool binds =
      origin != nullptr && !origin->IsFreed() && !IsExternal(origin->space);
  Object* object = binds ? origin : objects_.Find(thread, address);
  if (object == nullptr) object = origin;
  if (object == nullptr) {
    reports_.Wild(thread, address, size, how);
    CountBadAccess(thread);
    return nullptr;
  }
  if (IsExternal(object->space) && !object->Holds(address, size)) {
    if (Object* const spanning = objects_.Across(address, size))
      object = spanning;
  }
  const bool is_inside = object->Holds(address, size) && !object->IsFreed();
  if (is_inside && (address & how.alignment_mask) == 0) return object;
  reports_.InvalidAddress({thread, *object, address, size, how});
  // The CPU can make a misaligned access, unless it is atomic.
  if (is_inside && (how.use == Use::kRead || how.use == Use::kWrite))
    return object;
  CountBadAccess(thread);
  return nullptr;
}

// If the pages refuse the access, it faults here, before any lock is taken.
void Accesses::Probe(Access access) {
  probed_.emplace(access);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  for (uintptr_t at = access.address; at - access.address < access.size;
       at = (at | (HostPageSize() - 1)) + 1) {
    auto* const byte = static_cast<volatile char*>(Pointer(at));
    char value = __atomic_load_n(byte, __ATOMIC_RELAXED);
    // Adding 0 would be compiled as a load.
    if (access.how.Writes())
      __atomic_compare_exchange_n(byte, &value, value, /*weak=*/false,
                                  __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
  probed_.reset();
}

void Accesses::CheckWritten(Access access) {
  Allocation& allocation = *access.object.allocation;
  const uint64_t offset = access.address - allocation.begin;
  const uint16_t flags = access.how.flags;
  if ((flags & How::kMayBeUnwritten) != 0 ||
      allocation.IsWritten(offset, access.size))
    return;
  if ((flags & (How::kWordOfCopy | How::kPieceOfCopy)) != 0 &&
      !FollowsPadding(access)) {
    const uint64_t span =
        (flags & How::kPieceOfCopy) != 0 ? kLongestPadding : sizeof(uint64_t);
    const uint64_t first = offset & -span;
    if (!CopiesUnwritten(allocation, first,
                         std::min(span, allocation.size - first), {}, 0))
      return;
  }
  if ((flags & How::kIsFollowed) != 0 && allocation.space == Space::kShared &&
      unwritten_.Follow(access))
    return;
  if (!asked_if_exported_.insert(&access.object).second ||
      !allocation.TrustIfExported())
    reports_.Unwritten(access);
}

void Accesses::CountBadAccess(Thread& thread) {
  if (++thread.bad_accesses == kMostBadAccesses)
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
  if (access.object.shared != nullptr) {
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
    Commit(object, part.address, part.value, part.size);
  };
  if (object.pages == nullptr) {
    if (object.shared != nullptr) races_.RecordShared(access);
    return store(access);
  }
  ForEachPage(access, [&](Page& page, const Access& part) {
    const std::scoped_lock lock(page);
    races_.RecordGlobal(page, part);
    [[clang::always_inline]] store(part);
  });
}

[[gnu::always_inline]] inline void* Accesses::CheckRead(
    Thread& thread, Object* object, uintptr_t address, uint64_t size, How how) {
  object = Validate(thread, object, address, size, how);
  if (object == nullptr) return Scratch(size);
  const Access access = {thread, *object, address, size, how};
  if (object->written != nullptr &&
      !object->written->All(Races::OffsetOf(*object, address), size))
      [[unlikely]]
    CheckWritten(access);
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
  object = Validate(thread, object, address, size, how);
  if (object == nullptr) return Scratch(size);
  const Access access = {thread, *object, address, size, how};
  const uint64_t offset = address - object->begin;
  if (object->written != nullptr &&
      !object->allocation->IsWritten(offset, size) &&
      (FollowsPadding(access) ||
       CopiesUnwritten(*object->allocation, offset, size, how, needed)))
    CheckWritten(access);
  RecordRead(access);
  return Pointer(address);
}

void Accesses::Store(Thread& thread, Object* object, uintptr_t address,
                     uint64_t size, How how, uint64_t bits) {
  if (size != kWordSize || address % kWordSize != 0)
    return Write(thread, object, address, size, how, &bits);
  object = Validate(thread, object, address, kWordSize, how);
  if (object != nullptr)
    RecordWrite({thread, *object, address & -kWordSize, kWordSize, how, &bits});
}

void Accesses::Write(Thread& thread, Object* object, uintptr_t address,
                     uint64_t size, How how, const void* source) {
  if (size == 0) return;
  if (source == nullptr) return Fill(thread, object, address, size, how, 0);
  object = Validate(thread, object, address, size, how);
  if (object == nullptr) return;
  // Page by page, a move upwards would overwrite its own source.
  std::vector<std::byte> copy;
  if (address - AddressOf(source) < size) {
    const auto* const bytes = static_cast<const std::byte*>(source);
    copy.assign(bytes, bytes + size);
    source = copy.data();
  }
  RecordWrite({thread, *object, address, size, how, source});
}

void Accesses::Fill(Thread& thread, Object* object, uintptr_t address,
                    uint64_t size, How how, uint64_t byte) {
  object = size == 0 ? nullptr : Validate(thread, object, address, size, how);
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
  atomic_.object = object = Validate(thread, object, address, size, how);
  if (object == nullptr) return Scratch(size);
  // The operation and its record must come in the same order on each thread.
  if (object->pages != nullptr) Races::PageOf(*object, address).lock();
  if (object->written != nullptr &&
      !object->written->All(address - object->begin, size)) {
    if ((how.flags & How::kReads) != 0)
      CheckWritten({thread, *object, address, size, how});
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
  decltype(atomic_.old) value = {};
  if (wrote) std::memcpy(value.data(), Pointer(access.address), access.size);
  const bool has_changed = wrote && value != atomic_.old;
  changed_ |= has_changed;
  const bool is_shared = object.shared != nullptr;
  if (!is_shared && object.pages == nullptr) return;

  if ((access.how.flags & How::kObserves) != 0)
    ordering_.Acquire(thread.index, access.address, is_shared);
  if (wrote) ordering_.Release(thread.index, access.address, is_shared);
  if (is_shared) {
    races_.RecordShared(access);
  } else {
    if ((access.how.flags & How::kBlockScoped) != 0)
      access.how.use = wrote ? Use::kBlockAtomicWrite : Use::kBlockAtomicRead;
    races_.RecordGlobal(Races::PageOf(object, access.address), access);
  }
  if (has_changed)
    races_.locks().NoteChange(thread.index, access.address, atomic_.old[0],
                              value[0], access.how);
  if (!is_shared) Races::PageOf(object, access.address).unlock();
}

void* Accesses::BadAccess(Thread& thread, uintptr_t constant,
                          uint64_t object_size, uint64_t offset, uint64_t size,
                          How how) {
  const Object local = {{.size = object_size}};
  const Object* found =
      constant != 0 ? objects_.Find(thread, constant) : nullptr;
  const Object& object = found != nullptr ? *found : local;
  reports_.InvalidAddress({thread, object, object.begin + offset, size, how});
  CountBadAccess(thread);
  return Scratch(size);
}

void* Accesses::Malloc(uint64_t size) {
  DeviceHeap* const heap = launch_.launch().heap;
  void* const placeholder = heap != nullptr ? heap->Allocate(size) : nullptr;
  if (placeholder == nullptr) return nullptr;
  const absl::StatusOr<void*> address =
      Memory::Get().Allocate(Space::kHeap, size, placeholder);
  if (!address.ok()) {
    heap->Free(placeholder);
  } else if (launch_.kernel().kinds.Has(Kind::kLeak)) {
    Memory::Get().Around(AddressOf(*address)).first->kernel =
        launch_.kernel().name;
  }
  return address.value_or(nullptr);
}

void Accesses::Free(Thread& thread, uintptr_t address, uint32_t site) {
  if (address == 0) return;
  if (void* const placeholder =
          Memory::Get().Free(Space::kHeap, Pointer(address))) {
    launch_.launch().heap->Free(placeholder);
  } else {
    reports_.BadFree(thread, address, site);
  }
}

}  // namespace gpurtc::cpu::check
