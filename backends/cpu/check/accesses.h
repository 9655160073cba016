// Checks a block's loads, stores and atomics, as hooks.h describes them.
#ifndef GPURTC_BACKENDS_CPU_CHECK_ACCESSES_H_
#define GPURTC_BACKENDS_CPU_CHECK_ACCESSES_H_

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "backends/cpu/check/access_reports.h"
#include "backends/cpu/check/objects.h"
#include "backends/cpu/check/ordering.h"
#include "backends/cpu/check/races.h"
#include "backends/cpu/check/reporter.h"
#include "backends/cpu/check/unwritten.h"

namespace gpurtc::cpu::check {

// An access outside every live object is never made: it reads zeros or writes
// nothing, and the thread goes on.
class Accesses {
 public:
  Accesses(CheckedLaunch& launch, Ordering& ordering, Reporter& reporter)
      : launch_(launch),
        ordering_(ordering),
        objects_(launch),
        reports_(objects_, reporter),
        unwritten_(objects_, reports_),
        races_(launch, ordering, reporter) {}
  ~Accesses();

  Objects& objects() { return objects_; }
  AccessReports& reports() { return reports_; }
  Unwritten& unwritten() { return unwritten_; }
  Races& races() { return races_; }
  // Whether memory has changed since this was last asked.
  bool TakeChanged() { return std::exchange(changed_, false); }

  void* Read(Thread& thread, Object* object, uintptr_t address, uint64_t size,
             How how) {
    if (NeedsNoRecord(thread, object, address, size, how))
      return Pointer(address);
    return ReadInFull(thread, object, address, size, how);
  }
  // `needed` has a bit for each of the first 64 bytes that is no padding, or is
  // 0 if the type is unknown.
  void* ReadCopy(Thread& thread, Object* object, uintptr_t address,
                 uint64_t size, How how, uint64_t needed) {
    if (NeedsNoRecord(thread, object, address, size, how))
      return Pointer(address);
    return ReadCopyInFull(thread, object, address, size, how, needed);
  }
  void Store(Thread& thread, Object* object, uintptr_t address, uint64_t size,
             How how, uint64_t bits);
  void Write(Thread& thread, Object* object, uintptr_t address, uint64_t size,
             How how, const void* source);
  void Fill(Thread& thread, Object* object, uintptr_t address, uint64_t size,
            How how, uint64_t byte);

  // Makes a write that is sound, and has its record.
  [[gnu::always_inline]] void Commit(const Object& object, uintptr_t address,
                                     const void* value, uint64_t size) {
    if (object.space == Space::kShared) {
      object.written->SetUnshared(address - object.begin, size);
    } else if (object.written != nullptr) {
      object.written->Set(address - object.begin, size);
    }
    changed_ = changed_ || std::memcmp(Pointer(address), value, size) != 0;
    std::memmove(Pointer(address), value, size);
  }

  [[gnu::always_inline]] void NoteFootprint(How how, uintptr_t address,
                                            uint64_t size) {
    if ((how.flags & How::kVolatile) != 0) launch_.NoteMaySynchronize();
    footprint_.Note(how.use, how.site, address, size);
  }

  // The thread runs nothing else between these.
  void* BeforeAtomic(Thread& thread, Object* object, uintptr_t address,
                     uint64_t size, How how);
  void AfterAtomic(Thread& thread, bool wrote);

  void* BadAccess(Thread& thread, uintptr_t constant, uint64_t object_size,
                  uint64_t offset, uint64_t size, How how);
  void* Malloc(uint64_t size);
  void Free(Thread& thread, uintptr_t address, uint32_t site);

 private:
  struct Atomic {
    const Object* object = nullptr;
    uintptr_t address;
    uint64_t size;
    How how;
    std::array<uint64_t, 2> old;
  };

  // Whether a read is sound and needs no record, as most do.
  [[gnu::always_inline]] bool NeedsNoRecord(const Thread& thread,
                                            const Object* object,
                                            uintptr_t address, uint64_t size,
                                            How how) const {
    if (object == nullptr || (address & how.alignment_mask) != 0 ||
        !object->Holds(address, size))
      return false;
    const uint64_t offset = address - object->begin;
    if (object->shared == nullptr)
      return offset + size <= object->unrecorded_size;
    for (uint64_t at = offset & -kWordSize; at < offset + size;
         at += kWordSize) {
      if (!races_.IsCoveredByReaders(thread, *object, at)) return false;
    }
    return true;
  }

  Object* Validate(Thread& thread, Object* object, uintptr_t address,
                   uint64_t size, How how);
  Object* ValidateSlowly(Thread& thread, Object* origin, uintptr_t address,
                         uint64_t size, How how);
  void* ReadInFull(Thread& thread, Object* object, uintptr_t address,
                   uint64_t size, How how);
  void* ReadCopyInFull(Thread& thread, Object* object, uintptr_t address,
                       uint64_t size, How how, uint64_t needed);
  void* CheckRead(Thread& thread, Object* object, uintptr_t address,
                  uint64_t size, How how);
  void RecordRead(const Access& access);
  void RecordWrite(const Access& access);
  void CheckWritten(Access access);
  void Probe(Access access);
  static void CountBadAccess(Thread& thread);
  void* Scratch(uint64_t size);

  CheckedLaunch& launch_;
  Ordering& ordering_;
  Objects objects_;
  AccessReports reports_;
  Unwritten unwritten_;
  Races races_;
  FootprintRecorder footprint_;
  bool changed_ = false;
  Atomic atomic_{};
  std::optional<Access> probed_;  // While its pages are being tried.
  absl::flat_hash_set<const Object*> asked_if_exported_;
  LazyArray<std::max_align_t> scratch_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_ACCESSES_H_
