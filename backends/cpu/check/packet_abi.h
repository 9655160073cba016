// What checked vector code and the checker agree on, besides hooks.h.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PACKET_ABI_H_
#define GPURTC_BACKENDS_CPU_CHECK_PACKET_ABI_H_

#include <cstdint>

namespace gpurtc::cpu::check {

// The start of an Object, which vector code reads so that it can skip a hook.
struct Extent {
  uintptr_t begin = 0;
  uint64_t size = 0;
  // This much of it is written, and needs no record of a read or an atomic.
  uint64_t unrecorded_size = 0;
  // Of shared memory: the same, for an access that is proved free of races.
  uint64_t written_size = 0;
};

// How the lanes' addresses follow from a base and an array.
enum class Spread : uint8_t {
  kLinear,   // base + scale * lane
  kIndexed,  // base + scale * array[lane], with int32_t elements
  kListed,   // array[lane], with uintptr_t elements
};

// The constant facts about a packet's access, passed as one integer.
struct PacketForm {
  enum Flag : uint8_t {
    kListsObjects = 1,  // The object is an array, with one for each lane.
    kIsCopy = 2,        // As kReadCopyHook.
    kIsRaceFree = 4,    // If it is of shared memory.
    // The kernel never orders some of a warp's lanes without the others.
    kOrdersWholeWarps = 8,
  };

  int32_t scale;
  uint16_t size;
  Spread spread;
  uint8_t flags;
};

// The most bytes for each lane. Larger accesses take a thread's hooks.
inline constexpr uint64_t kLargestInPacket = 256;

// Each takes the ThreadNotes of the packet's lane 0 first. These three go on
// with the active lanes, the object, the base, the array and PacketForm.
//
// + How, the needed bytes, and null or where to copy the lanes' bytes end to
// end. Returns whether the lanes may load from their addresses.
inline constexpr char kReadLanesHook[] = "check.read_lanes";
// + How, the source of lane 0 and the distance to the next
inline constexpr char kWriteLanesHook[] = "check.write_lanes";
// Lists the objects.
inline constexpr char kFindLanesHook[] = "check.find_lanes";

// (offset, size): if the lanes may not load, gives an array of their values.
inline constexpr char kLoadLanesHook[] = "check.load_lanes";
// (it orders writes): all the warp's lanes have met.
inline constexpr char kMeetHook[] = "check.meet";
inline constexpr char kBarrierHook[] = "check.barrier";

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PACKET_ABI_H_
