#include "backends/cpu/check/packet_accesses.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

namespace gpurtc::cpu::check {
namespace {

Object* ObjectOf(void* objects, PacketForm form, int lane) {
  return (form.flags & PacketForm::kListsObjects) != 0
             ? static_cast<Object**>(objects)[lane]
             : static_cast<Object*>(objects);
}

// The object of all the lanes, if it is one that needs no more than bounds,
// written bytes and a record.
[[gnu::always_inline]] inline Object* OrdinaryObject(void* objects,
                                                     uint64_t lanes,
                                                     PacketForm form) {
  Object* const object = ObjectOf(objects, form, std::countr_zero(lanes));
  bool is_common = true;
  if ((form.flags & PacketForm::kListsObjects) != 0) {
    ForEachLane(lanes, [&](int lane) {
      is_common &= static_cast<Object**>(objects)[lane] == object;
    });
  }
  return is_common && object != nullptr && !object->IsFreed() &&
                 !IsExternal(object->space)
             ? object
             : nullptr;
}

// Just past the last byte that the runs touch, as an offset in the object. None
// if some lane is misaligned or out of bounds.
[[gnu::always_inline]] inline std::optional<uint64_t> EndOf(
    std::span<const Run> runs, uint64_t size, const Object& object, How how) {
  uint64_t last_start = 0;
  uint64_t end = 0;
  uintptr_t bits = 0;
  for (const Run& run : runs) {
    const uint64_t offset = run.address - object.begin;
    last_start = std::max(last_start, offset);
    end = std::max(end, offset + run.lanes * size);
    bits |= run.address | (run.lanes > 1 ? size : 0);
  }
  if (std::max(last_start, end) > object.size ||
      (bits & how.alignment_mask) != 0)
    return std::nullopt;
  return end;
}

// Keeps a page locked from one lane to the next.
class PageLock {
 public:
  ~PageLock() { Release(); }

  Page& Hold(Page& page) {
    if (&page == held_) return page;
    Release();
    page.lock();
    return *(held_ = &page);
  }
  void Release() {
    if (held_ != nullptr) std::exchange(held_, nullptr)->unlock();
  }

 private:
  Page* held_ = nullptr;
};

// Calls `visit` with the parts of the runs that each lie in one page, if the
// object has pages, and `straddle` with each lane whose own bytes lie in two.
template <typename Visit, typename Straddle>
[[gnu::always_inline]] void ForEachPart(std::span<const Run> runs,
                                        uint64_t size, const Object& object,
                                        Visit visit, Straddle straddle) {
  for (Run run : runs) {
    while (run.lanes != 0) {
      const uint64_t room =
          object.pages == nullptr
              ? UINT64_MAX
              : kPageSize - Races::OffsetOf(object, run.address) % kPageSize;
      uint32_t lanes = 1;
      if (size > room) [[unlikely]] {
        straddle(run.first_lane, run.address);
      } else if (run.lanes == 1) {
        // Every loop folds away in this copy.
        [[clang::always_inline]] visit(Run{run.first_lane, 1, run.address});
      } else {
        lanes = run.lanes * size <= room ? run.lanes : room / size;
        [[clang::always_inline]] visit(Run{run.first_lane, lanes, run.address});
      }
      run = {run.first_lane + lanes, run.lanes - lanes,
             run.address + lanes * size};
    }
  }
}

// Lets the commonest sizes be constants. 0 stands for any other.
template <typename Visit>
[[gnu::always_inline]] void WithSize(uint64_t size, Visit visit) {
  if (size == 4) return visit.template operator()<4>();
  if (size == 8) return visit.template operator()<8>();
  if (size == 16) return visit.template operator()<16>();
  visit.template operator()<0>();
}

}  // namespace

void PacketAccesses::NoteFootprint(const Bulk& access) {
  for (const Run& run : access.runs)
    accesses_.NoteFootprint(access.how, run.address, run.lanes * access.size);
}

template <uint64_t kSize>
void PacketAccesses::RecordReads(const Bulk& read) {
  const uint64_t size = kSize != 0 ? kSize : read.size;
  Object& object = read.object;
  PageLock lock;
  const auto record = [&](const Run& run) {
    const auto access = [&](uint32_t i) -> Access {
      return {read.threads[run.first_lane + i], object, run.address + i * size,
              size, read.how};
    };
    if (object.pages == nullptr) {
      if (races_.RecordSharedRun(access(0), run.lanes)) return;
      for (uint32_t i = 0; i < run.lanes; ++i) races_.RecordShared(access(i));
      return;
    }
    Page& page = Races::PageOf(object, run.address);
    if (!races_.NeedsEachLane(page) &&
        races_.RecordGlobalRun(lock.Hold(page), access(0), run.lanes))
      return;
    for (uint32_t i = 0; i < run.lanes; ++i) {
      if (!races_.IsWidelyRead(page, access(i)))
        races_.RecordGlobal(lock.Hold(page), access(i));
    }
  };
  ForEachPart(
      read.runs, size, object, record, [&](uint32_t lane, uintptr_t address) {
        lock.Release();
        accesses_.Read(read.threads[lane], &object, address, size, read.how);
      });
}

// Returns false, having recorded nothing, if some lane may have a finding other
// than a race.
[[gnu::always_inline]] inline bool PacketAccesses::ReadInBulk(
    const Bulk& read, bool is_race_free) {
  Object& object = read.object;
  const std::optional<uint64_t> end =
      EndOf(read.runs, read.size, object, read.how);
  if (!end) return false;
  // A copy in flight outlasts the interval in which it was made.
  is_race_free =
      is_race_free && object.space == Space::kShared && !copies_.any();
  if (WrittenBytes* const written = object.written) {
    const uint64_t prefix = written->Prefix(object.size);
    if (*end > prefix && !std::ranges::all_of(read.runs, [&](const Run& run) {
          return written->All(run.address - object.begin,
                              run.lanes * read.size);
        }))
      return false;
  }
  if (object.has_footprint) NoteFootprint(read);
  if (!is_race_free && (object.pages != nullptr || object.shared != nullptr))
    WithSize(read.size, [&]<uint64_t kSize> { RecordReads<kSize>(read); });
  return true;
}

bool PacketAccesses::Read(Thread* threads, uint64_t lanes, void* objects,
                          uintptr_t base, const void* array, PacketForm form,
                          How how, uint64_t needed, std::byte* copies) {
  LaneAddresses addresses(lanes, base, array, form);
  // A write then races with one of these two lanes if it does with any.
  const bool needs_only_ends =
      addresses.IsUniform() && copies == nullptr &&
      (form.flags & PacketForm::kOrdersWholeWarps) != 0;
  const std::span<const Run> runs = addresses.Runs(
      needs_only_ends ? (lanes & -lanes) | std::bit_floor(lanes) : lanes);
  Object* const object = OrdinaryObject(objects, lanes, form);
  if (object != nullptr &&
      ReadInBulk({threads, *object, runs, form.size, how},
                 (form.flags & PacketForm::kIsRaceFree) != 0)) {
    if (copies == nullptr) return true;
    WithSize(form.size, [&]<uint64_t kSize> {
      const uint64_t size = kSize != 0 ? kSize : form.size;
      for (const Run& run : runs) {
        std::byte* const to = copies + run.first_lane * size;
        // A constant size avoids the call.
        run.lanes == 1
            ? std::memcpy(to, Pointer(run.address), size)
            : std::memcpy(to, Pointer(run.address), run.lanes * size);
      }
    });
    return true;
  }

  reading_lanes_ = lanes;
  ForEachLane(lanes, [&](int lane) {
    Object* const own = ObjectOf(objects, form, lane);
    const uintptr_t address = addresses.Of(lane);
    sources_[lane] = static_cast<const std::byte*>(
        (form.flags & PacketForm::kIsCopy) != 0
            ? accesses_.ReadCopy(threads[lane], own, address, form.size, how,
                                 needed)
            : accesses_.Read(threads[lane], own, address, form.size, how));
    if (copies != nullptr)
      std::memcpy(copies + lane * form.size, sources_[lane], form.size);
  });
  return false;
}

const void* PacketAccesses::Load(uint64_t offset, uint64_t size) {
  auto* const values = reinterpret_cast<std::byte*>(values_.data());
  ForEachLane(reading_lanes_, [&](int lane) {
    std::memcpy(values + lane * size, sources_[lane] + offset, size);
  });
  return values;
}

template <uint64_t kSize>
void PacketAccesses::WriteInBulk(const Bulk& write, const std::byte* source,
                                 int64_t source_stride) {
  const uint64_t size = kSize != 0 ? kSize : write.size;
  Object& object = write.object;
  PageLock lock;
  const auto write_lane = [&](uint32_t lane, uintptr_t address) {
    lock.Release();
    accesses_.Write(write.threads[lane], &object, address, size, write.how,
                    source + lane * source_stride);
  };
  const auto write_run = [&](const Run& run) {
    const std::byte* const from = source + run.first_lane * source_stride;
    const Access first = {write.threads[run.first_lane], object, run.address,
                          size, write.how};
    const bool is_recorded =
        object.pages != nullptr
            ? races_.RecordGlobalRun(
                  lock.Hold(Races::PageOf(object, run.address)), first,
                  run.lanes)
            : object.shared == nullptr ||
                  races_.RecordSharedRun(first, run.lanes);
    if (is_recorded && (run.lanes == 1 || std::cmp_equal(source_stride, size)))
      return accesses_.Commit(object, run.address, from, run.lanes * size);
    for (uint32_t i = 0; i < run.lanes; ++i) {
      const uintptr_t address = run.address + i * size;
      is_recorded
          ? accesses_.Commit(object, address, from + i * source_stride, size)
          : write_lane(run.first_lane + i, address);
    }
  };
  if (object.has_footprint) NoteFootprint(write);
  ForEachPart(write.runs, size, object, write_run, write_lane);
}

void PacketAccesses::Write(Thread* threads, uint64_t lanes, void* objects,
                           uintptr_t base, const void* array, PacketForm form,
                           How how, const std::byte* source,
                           int64_t source_stride) {
  LaneAddresses addresses(lanes, base, array, form);
  const std::span<const Run> runs = addresses.Runs(lanes);
  Object* const object = OrdinaryObject(objects, lanes, form);
  if (object != nullptr && EndOf(runs, form.size, *object, how)) {
    return WithSize(form.size, [&]<uint64_t kSize> {
      WriteInBulk<kSize>({threads, *object, runs, form.size, how}, source,
                         source_stride);
    });
  }
  ForEachLane(lanes, [&](int lane) {
    accesses_.Write(threads[lane], ObjectOf(objects, form, lane),
                    addresses.Of(lane), form.size, how,
                    source + lane * source_stride);
  });
}

void PacketAccesses::Find(Thread* threads, uint64_t lanes, Object** objects,
                          uintptr_t base, const void* array, PacketForm form) {
  const LaneAddresses addresses(lanes, base, array, form);
  Object* last =
      last_found_ != nullptr && !last_found_->IsFreed() ? last_found_ : nullptr;
  ForEachLane(lanes, [&](int lane) {
    const uintptr_t address = addresses.Of(lane);
    if (last != nullptr && address - last->begin < last->size) {
      objects[lane] = last;
      return;
    }
    Object* const found = accesses_.objects().Find(threads[lane], address);
    objects[lane] = found;
    // A local variable is one thread's, and a freed one may hide a new one.
    if (found != nullptr && found->allocation != nullptr && !found->IsFreed())
      last = found;
  });
  last_found_ = last;
}

}  // namespace gpurtc::cpu::check
