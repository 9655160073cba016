// What instrumented code and the checker agree on.
#ifndef GPURTC_BACKENDS_CPU_CHECK_HOOKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_HOOKS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "backends/cpu/check/stamp.h"

namespace gpurtc::cpu::check {

// Instrumented code writes these itself. DeviceThreadState::checker points
// here.
struct ThreadNotes {
  uint32_t site = 0;  // Of the barrier or warp operation that it is in.
  // Around a shuffle: the site of one that gave the value from an absent lane.
  uint32_t absent_source = 0;
  uint64_t join_bit = 0;       // That of the warp operation's join block.
  uint64_t joins_reached = 0;  // A bit for each join block it has run.
};

enum Scope : uint8_t { kBlockScope, kDeviceScope };

// The constant facts about an access, passed as one integer.
struct How {
  enum Flag : uint16_t {
    kReads = 1,     // An atomic that needs the old value.
    kObserves = 2,  // An atomic whose result is used.
    kMayLock = 4,   // An atomic that may be taking a lock.
    // A load that is only stored again, and may be of padding: if any of the
    // aligned 8 or 16 bytes around it is written.
    kWordOfCopy = 8,
    kPieceOfCopy = 16,
    kMayBeUnwritten = 32,
    kVolatile = 64,
    kBlockScoped = 128,  // An atomic.
    // A read whose unwritten bytes get origins, if they are in shared memory.
    kIsFollowed = 256,
    // Even what may be padding does, since the read is no mere copy.
    kIsFollowedWhole = 512,
    kIsEngines =
        1024,  // A store that the engine added, for a counting barrier.
  };

  bool Writes() const { return (static_cast<uint8_t>(use) & 1) != 0; }
  // Whether it goes past the caches that belong to one block.
  bool IsCoherent() const {
    return use >= Use::kAtomicRead || (flags & kVolatile) != 0;
  }

  uint32_t site;
  uint8_t alignment_mask;
  Use use;
  uint16_t flags;
};

// Where in its arguments a kernel has the pointers through which it uses
// allocations in some way. None if it may do so through others too.
using ArgumentOffsets = std::optional<std::vector<uint32_t>>;

// Only an allocation that is in both can be raced on, or hand data off.
struct ArgumentUses {
  ArgumentOffsets written;
  ArgumentOffsets ordered;  // Other than by atomics that order nothing.
};

// Each takes the thread's ThreadNotes first. Those that access memory go on
// with the object that the address derives from (or null), the address, the
// size and How. If they return an address, it is the one to use instead.
inline constexpr char kHookPrefix[] = "check.";
inline constexpr char kNotesHook[] = "check.notes";  // Only while compiling.
inline constexpr char kReadHook[] = "check.read";
inline constexpr char kReadCopyHook[] = "check.read_copy";  // + needed bytes
inline constexpr char kStoreHook[] = "check.store";         // + up to 64 bits
inline constexpr char kWriteHook[] = "check.write";         // + source
inline constexpr char kFillHook[] = "check.fill";           // + byte
inline constexpr char kBeforeAtomicHook[] = "check.before_atomic";
inline constexpr char kAfterAtomicHook[] = "check.after_atomic";  // (it wrote)
// For a bad access to an object of known size: (its address, unless it is
// local; its size; the offset; the size; How).
inline constexpr char kBadAccessHook[] = "check.bad_access";
inline constexpr char kIndexHook[] = "check.index";  // (index, length, site)
inline constexpr char kFindHook[] = "check.find";    // Object (pointer)
inline constexpr char kDeclareHook[] = "check.declare";  // Object (local, size)
inline constexpr char kEnterHook[] = "check.enter";      // depth ()
inline constexpr char kLeaveHook[] = "check.leave";      // (depth)
inline constexpr char kMallocHook[] = "check.malloc";    // (size)
inline constexpr char kFreeHook[] = "check.free";        // (address, site)
// The two halves of a fence, or of an atomic's memory order.
inline constexpr char kAcquireHook[] = "check.acquire";  // (Scope)
inline constexpr char kReleaseHook[] = "check.release";  // (Scope)
inline constexpr char kAbsentLaneUseHook[] =
    "check.absent_lane_use";  // (shuffle's site, site)
inline constexpr char kTruncatedBallotHook[] =
    "check.truncated_ballot";  // (ballot, site)
// Each takes one of printf's pointers and the site, and gives the one to use.
inline constexpr char kFormatHook[] = "check.format";
inline constexpr char kPrintedHook[] = "check.printed";
// Follows each access of an asynchronous copy. It takes that access's
// arguments, and then the NotedRegion.
inline constexpr char kInFlightHook[] = "check.in_flight";
// These take the arguments of their notes, in ir/operations.h.
inline constexpr char kCommitHook[] = "check.commit";
inline constexpr char kWaitHook[] = "check.wait";
inline constexpr char kTieHook[] = "check.tie";
inline constexpr char kPassedHook[] = "check.passed";

// Each byte of a value that may be unwritten has an *origin*, which is 0 if it
// is written. Lower origins stand for reads of shared memory, and these for the
// declarations of a function's local variables, whose sites are consecutive.
inline constexpr uint8_t kFirstLocalOrigin = 128;
inline constexpr uint8_t kUnknownLocalOrigin = 255;
inline constexpr uint64_t kLongestFollowedRead = 64;
// Follows a read with How::kIsFollowed, once for each 8 bytes: origins (index).
inline constexpr char kUnwrittenHook[] = "check.unwritten";
// These are called only with origins that are not all 0, and take (origins, the
// first declaration's site, site). The value is used; or it goes where it
// cannot be followed, which is a finding only if it is from shared memory.
inline constexpr char kUseHook[] = "check.use";
inline constexpr char kEscapeHook[] = "check.escape";
// A value with such origins has been stored. Before the site come the address,
// and a bit for each byte that is not padding.
inline constexpr char kStoreOriginsHook[] = "check.store_origins";

// The most that a bad read is given zeros for. Only kWriteHook takes more.
inline constexpr uint64_t kScratchSize = uint64_t{1} << 20;

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HOOKS_H_
