// Compares each access with the recent ones to the same words.
//
// A word remembers a few accesses: its last writes, and readers that are as far
// apart as possible, since no one thread can be ordered after all of those by
// chance. Forgetting an access can hide a race, but never invents one.
#ifndef GPURTC_BACKENDS_CPU_CHECK_RACES_H_
#define GPURTC_BACKENDS_CPU_CHECK_RACES_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "absl/functional/function_ref.h"
#include "backends/cpu/check/objects.h"
#include "backends/cpu/check/ordering.h"
#include "backends/cpu/check/reporter.h"

namespace gpurtc::cpu::check {

struct Access {
  const Thread& thread;
  const Object& object;
  uintptr_t address;
  uint64_t size;
  How how;
  const void* value = nullptr;  // What a plain write is about to store.
};

// It names no bytes yet.
inline Stamp StampOf(Stamp now, const Thread& thread, How how) {
  return now | thread.identity | Stamp{how.site} << kSiteShift |
         Stamp{static_cast<uint8_t>(how.use)} << kUseShift;
}

class Races {
 public:
  Races(CheckedLaunch& launch, Ordering& ordering, Reporter& reporter)
      : launch_(launch),
        ordering_(ordering),
        reporter_(reporter),
        locks_(launch.layout(), launch.critical_sections(), ordering),
        owner_bits_(launch.layout().OwnerBits()) {}

  Locks& locks() { return locks_; }

  // Nothing from before a grid barrier can race with what follows it.
  void SetGridBarriers(uint64_t passed) { phase_ = passed + 1; }

  // Whether a read of a whole shared word need not be recorded, because two
  // threads at least as far apart have read it since the last synchronisation.
  // A word's reader summary is the stamp that its readers share, with the
  // number of low bits in which they differ in its low 6 bits.
  bool IsCoveredByReaders(const Thread& thread, const Object& object,
                          uint64_t offset) const {
    const Stamp readers = object.shared->reader_summaries[offset / kWordSize];
    return ((ordering_.now() | thread.identity) ^ readers) >> (readers % 64) ==
           0;
  }

  [[gnu::always_inline]] void RecordShared(const Access& access) {
    const Object& object = access.object;
    ForEachWord(
        access, OffsetOf(object, access.address),
        [&](uint64_t word, Stamp stamp) {
          const bool is_read = access.how.use == Use::kRead;
          const Stamp barrier = ordering_.barrier();
          Slot& narrow = object.shared->narrow[word];
          Slot* const slots = &object.shared->wide[word * kSlots];
          if (narrow.load(kRelaxed) != barrier) {
            if (Record<1>(&narrow, stamp, barrier, access)) return;
            slots[0].store(narrow.load(kRelaxed), kRelaxed);
            std::for_each(slots + 1, slots + kSlots, Vacate);
            narrow.store(barrier, kRelaxed);
          } else if (is_read && IsCoveredByReaders(access.thread, object,
                                                   word * kWordSize)) {
            return;
          }
          Record<kSlots>(slots, stamp, barrier, access);
          object.shared->reader_summaries[word] =
              is_read && object.written->All(word * kWordSize, kWordSize)
                  ? SummarizeReaders(slots, stamp)
                  : 0;
        });
  }

  // For `lanes` threads from that of `first`, whose accesses lie end to end.
  // Does nothing and fails, unless it is plain that no earlier access matters.
  [[gnu::always_inline]] bool RecordSharedRun(const Access& first,
                                              uint32_t lanes) {
    const uint64_t offset = OffsetOf(first.object, first.address);
    return Overwrite(&first.object.shared->narrow[offset / kWordSize],
                     ordering_.barrier(), first, lanes);
  }

  // Reports that `later`, an access of this block to `address`, races with
  // `earlier`. `missing_order` is a sentence on what should have ordered them.
  void Report(Stamp earlier, Stamp later, const Object& object,
              uintptr_t address, const char* missing_order,
              uint32_t lock_site = 0);

  // From its start, unless the object is the program's own and unaligned.
  static uint64_t OffsetOf(const Object& object, uintptr_t address) {
    return address - (object.begin & -kLargestAtomic);
  }

  // The rest are for global memory, and an access that stays within one page.

  static Page& PageOf(const Object& object, uintptr_t address) {
    return object.pages[OffsetOf(object, address) / kPageSize];
  }

  // Whether a read would add nothing, since two blocks have read there already.
  // This avoids the lock for data that all blocks read.
  [[gnu::always_inline]] bool IsWidelyRead(const Page& page,
                                           const Access& access) const {
    const Slot* const wide = page.wide.load(std::memory_order_acquire);
    if (wide == nullptr ||
        page.phase.load(std::memory_order_acquire) != phase_ ||
        launch_.handoffs().any())
      return false;
    bool all = true;
    ForEachWord(access, OffsetOf(access.object, access.address) % kPageSize,
                [&](uint64_t word, Stamp stamp) {
                  Stamp any = 0;
                  Stamp common = ~Stamp{0};
                  for (size_t i = 0; i < kSlots; ++i) {
                    const Stamp other = wide[word * kSlots + i].load(kRelaxed);
                    any |= other;
                    common &= other != 0 ? other : ~Stamp{0};
                  }
                  all &= (any & kUseBits) == 0 && any != 0 &&
                         (stamp & ~common & kByteBits) == 0 &&
                         launch_.layout().Block(any ^ common) != 0;
                });
    return all;
  }

  // The page is locked.
  [[gnu::always_inline]] void RecordGlobal(Page& page, const Access& access) {
    UseSlots(page, access);
    ForEachWord(access, OffsetOf(access.object, access.address) % kPageSize,
                [&](uint64_t word, Stamp stamp) {
                  RecordInPage(page, word, stamp, access);
                });
  }

  // As RecordSharedRun. The page is locked.
  [[gnu::always_inline]] bool RecordGlobalRun(Page& page, const Access& first,
                                              uint32_t lanes) {
    // Scattered accesses would only fill a log.
    constexpr uint32_t kFewestLanes = 4;
    if (!HasSlots(page) && (lanes >= kFewestLanes || page.HasLog(phase_)) &&
        Log(page, first, lanes))
      return true;
    UseSlots(page, first);
    const uint64_t offset = OffsetOf(first.object, first.address) % kPageSize;
    return !page.IsWide() &&
           Overwrite(page.narrow + offset / kWordSize, 1, first, lanes);
  }

  // Whether RecordGlobalRun would certainly fail.
  bool NeedsEachLane(const Page& page) const {
    return HasSlots(page) && page.IsWide();
  }

  // Calls `visit` with each stamp that the word at `address` remembers.
  void ForEachStamp(const Object& object, uintptr_t address,
                    absl::FunctionRef<void(Stamp)> visit);

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr uint64_t kLargestAtomic = 16;

  bool HasSlots(const Page& page) const {
    return page.phase.load(kRelaxed) == phase_;
  }
  [[gnu::always_inline]] void UseSlots(Page& page, const Access& access) {
    if (!HasSlots(page)) [[unlikely]]
      StartSlots(page, access.object, access.address);
  }
  void StartSlots(Page& page, const Object& object, uintptr_t address);
  bool Log(Page& page, const Access& first, uint32_t lanes);

  template <bool kIsCurrent = true>
  [[gnu::always_inline]] void RecordInPage(Page& page, uint64_t word,
                                           Stamp stamp, const Access& access) {
    if (!page.IsWide()) {
      if (Record<1, kIsCurrent>(page.narrow + word, stamp, 1, access)) return;
      launch_.shadow().Widen(page, WordsIn(access));
    }
    Record<kSlots, kIsCurrent>(page.wide.load(kRelaxed) + word * kSlots, stamp,
                               1, access);
  }

  static uint64_t WordsIn(const Access& access) {
    const Object& object = access.object;
    const uint64_t start = OffsetOf(object, access.address) & -kPageSize;
    return std::min(
        (OffsetOf(object, object.begin + object.size) - start + kWordSize - 1) /
            kWordSize,
        kPageWords);
  }

  // Gives whole words of one slot their lanes' stamps, if all hold nothing from
  // `oldest` on, or all hold what those supersede from the same thread.
  [[gnu::always_inline]] bool Overwrite(Slot* slots, Stamp oldest,
                                        const Access& first, uint32_t lanes) {
    if ((first.address | first.size) % kWordSize != 0) return false;
    // No other thread sees these, and plain words make for vector loops.
    auto* const stamps = reinterpret_cast<Stamp*>(slots);
    const uint64_t words = first.size / kWordSize;
    const Stamp stamp =
        StampOf(ordering_.now(), first.thread, first.how) | kByteBits;
    const Stamp step = Stamp{1} << launch_.layout().thread_shift;
    const auto for_each = [&](auto visit) {
      Stamp own = stamp;
      for (uint64_t lane = 0; lane < lanes; ++lane, own += step) {
        for (uint64_t i = 0; i < words; ++i)
          visit(stamps[lane * words + i], own);
      }
    };
    if (stamps[0] < oldest) {
      Stamp latest = 0;
      for_each([&](Stamp other, Stamp) {
        latest = oldest == 1 ? latest | other : std::max(latest, other);
      });
      if (latest >= oldest) return false;
    } else {
      const Stamp compared = owner_bits_ | kByteBits |
                             (first.how.use == Use::kWrite ? 0 : kUseBits);
      Stamp differences = 0;
      for_each([&](Stamp other, Stamp own) { differences |= other ^ own; });
      if ((differences & compared) != 0) return false;
    }
    for_each([](Stamp& slot, Stamp own) { slot = own; });
    return true;
  }

  template <typename Visit>
  [[gnu::always_inline]] void ForEachWord(const Access& access, uint64_t offset,
                                          Visit visit) const {
    ForEachWord(StampOf(ordering_.now(), access.thread, access.how), offset,
                access.size, visit);
  }

  template <typename Visit>
  [[gnu::always_inline]] static void ForEachWord(Stamp stamp, uint64_t offset,
                                                 uint64_t left, Visit visit) {
    do {
      const uint64_t first = offset % kWordSize;
      const uint64_t count = std::min(left, kWordSize - first);
      [[clang::always_inline]] visit(offset / kWordSize,
                                     stamp | kByteBits >> (kWordSize - count)
                                                              << first);
      offset += count;
      left -= count;
    } while (left != 0);
  }

  // Stamps below `oldest` are of no more use. With one slot, fails and does
  // nothing if both accesses must be kept. This block's barriers say nothing of
  // a stamp that is not current, but comes from a log.
  template <size_t kCount, bool kIsCurrent = true>
  [[gnu::always_inline]] bool Record(Slot* slots, Stamp stamp, Stamp oldest,
                                     const Access& access) {
    Slot* vacant = nullptr;
    for (Slot& slot : std::span<Slot, kCount>(slots, kCount)) {
      const Stamp other = slot.load(kRelaxed);
      if (other < oldest) {
        vacant = &slot;
      } else if ((other ^ stamp) <= kByteBits) {
        stamp |= other;
        vacant = Vacate(slot);
      } else if ((other & stamp & kByteBits) != 0) {
        // In shared memory, Copies needs to see it.
        if (kCount == 1 && access.object.shared == nullptr &&
            IsOwnWrite(other, stamp))
          return true;
        bool is_ordered = kIsCurrent ? ordering_.PlainlyPrecedes(other, stamp)
                                     : ((other ^ stamp) & owner_bits_) == 0;
        if (!is_ordered && Conflict(other, stamp)) {
          if (kCount == 1) return false;
          is_ordered = CheckConflict(other, stamp, access);
        }
        if (Supersedes(stamp, other, is_ordered, access.how))
          vacant = Vacate(slot);
      }
    }
    if (vacant == nullptr) {
      if (kCount == 1) return false;
      vacant = LeastUseful(slots, stamp, access.thread);
    }
    vacant->store(stamp, kRelaxed);
    return true;
  }

  Stamp SummarizeReaders(const Slot* slots, Stamp stamp) const {
    Stamp differences = 0;
    for (size_t i = 0; i < kSlots; ++i) {
      const Stamp other = slots[i].load(kRelaxed);
      if (other < ordering_.barrier()) continue;
      if ((other & (kUseBits | kByteBits)) != kByteBits) return 0;
      if (other >= ordering_.now())
        differences |= (other ^ stamp) & owner_bits_;
    }
    return differences != 0 ? (stamp & -Stamp{64}) | std::bit_width(differences)
                            : 0;
  }

  static Slot* Vacate(Slot& slot) {
    slot.store(0, kRelaxed);
    return &slot;
  }

  // Whatever races with `stamp` races with this write, which was no earlier.
  bool IsOwnWrite(Stamp other, Stamp stamp) const {
    return (other ^ stamp) >> launch_.layout().thread_shift == 0 &&
           UseOf(other) == Use::kWrite && (stamp & ~other & kByteBits) == 0;
  }

  // Whether whatever races with `other` from now on races with `stamp` too.
  static bool Supersedes(Stamp stamp, Stamp other, bool is_ordered, How how) {
    if ((other & ~stamp & kByteBits) != 0) return false;
    // A thread that sees an atomic's result knows that earlier ones are over.
    if ((how.flags & How::kObserves) != 0 && (other & kAtomicBit) != 0 &&
        (other & ~stamp & kBlockScopeBit) == 0)
      return true;
    return is_ordered && (how.use == Use::kWrite || UseOf(other) == how.use);
  }

  [[gnu::always_inline]] Slot* LeastUseful(Slot* slots, Stamp stamp,
                                           const Thread& thread) const {
    Slot* choice = slots;
    Stamp least = ~Stamp{0};
    for (Slot& slot : std::span<Slot, kSlots>(slots, kSlots)) {
      const Stamp other = slot.load(kRelaxed);
      const bool is_alike = ((other ^ stamp) & (kUseBits | kByteBits)) == 0;
      if (is_alike && ordering_.HasFinerOrder() &&
          ordering_.PrecedesInBlock(other, thread.index))
        return &slot;
      const Stamp distance = is_alike
                                 ? (other ^ stamp) & owner_bits_
                                 : ~Stamp{0} - (UseOf(other) != Use::kWrite);
      if (distance < least) {
        least = distance;
        choice = &slot;
      }
    }
    return choice;
  }

  // Returns whether two conflicting accesses are ordered, and reports if not.
  bool CheckConflict(Stamp earlier, Stamp later, Access access);

  CheckedLaunch& launch_;
  Ordering& ordering_;
  Reporter& reporter_;
  Locks locks_;
  const Stamp owner_bits_;
  uint32_t phase_ = 1;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_RACES_H_
