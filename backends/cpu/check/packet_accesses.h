// Checks the loads and stores of a whole packet, as packet_abi.h describes
// them.
//
// It only recognises what is sound, and records it in bulk. Whatever might be a
// finding goes to Accesses, lane by lane, so that each rule is written once.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PACKET_ACCESSES_H_
#define GPURTC_BACKENDS_CPU_CHECK_PACKET_ACCESSES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "backends/cpu/check/accesses.h"
#include "backends/cpu/check/copies.h"
#include "backends/cpu/check/lane_addresses.h"

namespace gpurtc::cpu::check {

// `threads` is the packet's, from lane 0.
class PacketAccesses {
 public:
  PacketAccesses(Accesses& accesses, const Copies& copies)
      : accesses_(accesses), races_(accesses.races()), copies_(copies) {}

  bool Read(Thread* threads, uint64_t lanes, void* objects, uintptr_t base,
            const void* array, PacketForm form, How how, uint64_t needed,
            std::byte* copies);
  const void* Load(uint64_t offset, uint64_t size);
  void Write(Thread* threads, uint64_t lanes, void* objects, uintptr_t base,
             const void* array, PacketForm form, How how,
             const std::byte* source, int64_t source_stride);
  void Find(Thread* threads, uint64_t lanes, Object** objects, uintptr_t base,
            const void* array, PacketForm form);

 private:
  // An access by some of a packet's lanes, all to one object.
  struct Bulk {
    Thread* threads;
    Object& object;
    std::span<const Run> runs;
    uint64_t size;
    How how;
  };

  bool ReadInBulk(const Bulk& read, bool is_race_free);
  template <uint64_t kSize>
  void RecordReads(const Bulk& read);
  template <uint64_t kSize>
  void WriteInBulk(const Bulk& write, const std::byte* source,
                   int64_t source_stride);
  void NoteFootprint(const Bulk& access);

  Accesses& accesses_;
  Races& races_;
  const Copies& copies_;
  Object* last_found_ = nullptr;

  // Of the last read that some lane was refused: where each is to load from.
  uint64_t reading_lanes_ = 0;
  std::array<const std::byte*, kMaxLanes> sources_;
  std::array<uint64_t, kMaxLanes> values_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PACKET_ACCESSES_H_
