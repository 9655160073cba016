// The contract between the compiler and the backends.
//
// An image's bitcode is unoptimised or lightly simplified LLVM IR for the
// nvptx64 triple, with device maths already linked in:
//  - Kernels have the ptx_kernel calling convention; aggregates are byval.
//  - Variables are in the address spaces below. Dynamic shared memory is any
//    shared variable that is only declared.
//  - Atomics and fences are LLVM's own instructions.
//  - `contract` flags allow fused multiply-add. A function whose
//    "denormal-fp-math-f32" is preserve-sign flushes the operands and results
//    of its single-precision arithmetic, comparisons and conversions.
//  - Float-to-integer conversions are llvm.fpto[su]i.sat, and no shift
//    that is used can be by the width or more.
//  - Its only undefined functions are target-neutral LLVM intrinsics that need
//    no maths library, and the operations below. No llvm.nvvm.* remains.
//
// Stored images call these by name, so an operation never changes: add another.
#ifndef GPURTC_IR_OPERATIONS_H_
#define GPURTC_IR_OPERATIONS_H_

#include <cstdint>
#include <optional>
#include <string_view>

namespace gpurtc {

inline constexpr unsigned kGlobalAddressSpace = 1;
inline constexpr unsigned kSharedAddressSpace = 3;
inline constexpr unsigned kConstantAddressSpace = 4;
// Only as a result of kAddressSpace: local variables have generic addresses.
inline constexpr unsigned kLocalAddressSpace = 5;

// Marks a variable that the host may reach too.
inline constexpr char kManagedAttribute[] = "gpurtc.managed";

// A warp operation waits for the lanes in `mask` that exist and have not
// returned. Masks are i64 on every device; bits past the last lane are ignored.
#define GPURTC_OPERATIONS(X)                                           \
  /* i32 () */                                                         \
  X(kThreadIdX, "gpurtc.thread_id.x")                                  \
  X(kThreadIdY, "gpurtc.thread_id.y")                                  \
  X(kThreadIdZ, "gpurtc.thread_id.z")                                  \
  X(kBlockIdX, "gpurtc.block_id.x")                                    \
  X(kBlockIdY, "gpurtc.block_id.y")                                    \
  X(kBlockIdZ, "gpurtc.block_id.z")                                    \
  X(kBlockDimX, "gpurtc.block_dim.x")                                  \
  X(kBlockDimY, "gpurtc.block_dim.y")                                  \
  X(kBlockDimZ, "gpurtc.block_dim.z")                                  \
  X(kGridDimX, "gpurtc.grid_dim.x")                                    \
  X(kGridDimY, "gpurtc.grid_dim.y")                                    \
  X(kGridDimZ, "gpurtc.grid_dim.z")                                    \
  X(kWarpSize, "gpurtc.warp_size")                                     \
  X(kLaneId, "gpurtc.lane_id")                                         \
  X(kIsCooperative, "gpurtc.grid.is_cooperative")                      \
  X(kDynamicSharedSize, "gpurtc.dynamic_shared_size")                  \
  /* void () */                                                        \
  X(kBarrier, "gpurtc.barrier")                                        \
  /* i32 (i32 predicate): how many threads passed non-zero. */         \
  X(kBarrierCount, "gpurtc.barrier.count")                             \
  /* The same at one of 16 barriers, for `threads` (a multiple of */   \
  /* 32; 0 for all): i32 (i32 id, i32 threads, i32 predicate). */      \
  X(kNamedBarrier, "gpurtc.barrier.named")                             \
  /* void (i32 id, i32 threads): counts without waiting. */            \
  X(kBarrierArrive, "gpurtc.barrier.arrive")                           \
  /* void (): a barrier for a whole cooperative launch. */             \
  X(kGridSync, "gpurtc.grid.sync")                                     \
  /* i32 (ptr): the address space that it points into. */              \
  X(kAddressSpace, "gpurtc.address_space")                             \
  /* i64 () */                                                         \
  X(kActiveMask, "gpurtc.warp.active_mask")                            \
  /* void (i64 mask) */                                                \
  X(kWarpSync, "gpurtc.warp.sync")                                     \
  /* i64 (i64 mask, i32 predicate): lanes outside `mask` are 0. */     \
  X(kBallot, "gpurtc.warp.ballot")                                     \
  /* i32 (i64 mask, i32 value, i32 operand, i32 width), as CUDA. */    \
  X(kShuffleIndex, "gpurtc.warp.shuffle.index")                        \
  X(kShuffleUp, "gpurtc.warp.shuffle.up")                              \
  X(kShuffleDown, "gpurtc.warp.shuffle.down")                          \
  X(kShuffleXor, "gpurtc.warp.shuffle.xor")                            \
  /* i64 (i64 mask, i64 value): the lanes with the same value. */      \
  X(kMatchAny, "gpurtc.warp.match_any")                                \
  /* i32 (i64 mask, i32 value) */                                      \
  X(kReduceAdd, "gpurtc.warp.reduce.add")                              \
  X(kReduceSignedMin, "gpurtc.warp.reduce.smin")                       \
  X(kReduceSignedMax, "gpurtc.warp.reduce.smax")                       \
  X(kReduceUnsignedMin, "gpurtc.warp.reduce.umin")                     \
  X(kReduceUnsignedMax, "gpurtc.warp.reduce.umax")                     \
  X(kReduceAnd, "gpurtc.warp.reduce.and")                              \
  X(kReduceOr, "gpurtc.warp.reduce.or")                                \
  X(kReduceXor, "gpurtc.warp.reduce.xor")                              \
  /* i32 (ptr format, ptr arguments), packed as for vprintf. */        \
  X(kPrintf, "gpurtc.printf")                                          \
  /* void (ptr expression, ptr file, i32 line, ptr function) */        \
  X(kAssertFail, "gpurtc.assert_fail")                                 \
  /* void () */                                                        \
  X(kTrap, "gpurtc.trap")                                              \
  /* i64 () */                                                         \
  X(kClock, "gpurtc.clock")                                            \
  /* void (i32 nanoseconds) */                                         \
  X(kSleep, "gpurtc.sleep")                                            \
  /* ptr (i64 size) */                                                 \
  X(kMalloc, "gpurtc.malloc")                                          \
  /* void (ptr) */                                                     \
  X(kFree, "gpurtc.free")                                              \
  /* Notes do nothing, and tell the checker what the code means. */    \
  /* void (i32 Region): what follows, up to the next such note. */     \
  X(kNoteRegion, "gpurtc.note.region")                                 \
  /* void (i32 Region): the thread's copies of that kind so far */     \
  /* form a group. */                                                  \
  X(kNoteCommit, "gpurtc.note.commit")                                 \
  /* void (i32 Region, i32 left, i32 only_reads): it waits for all */  \
  /* but its latest `left` groups, or only until they have read. */    \
  X(kNoteWait, "gpurtc.note.wait")                                     \
  /* void (i32 Region, i64 barrier): the barrier at that address */    \
  /* waits for its copies so far. */                                   \
  X(kNoteTie, "gpurtc.note.tie")                                       \
  /* void (i64 barrier): it has seen a phase end, unless that is 0. */ \
  X(kNotePassed, "gpurtc.note.passed")

enum class Operation : uint8_t {
#define GPURTC_ENUMERATOR(enumerator, name) enumerator,
  GPURTC_OPERATIONS(GPURTC_ENUMERATOR)
#undef GPURTC_ENUMERATOR
};

constexpr bool IsNote(Operation operation) {
  return operation >= Operation::kNoteRegion &&
         operation <= Operation::kNotePassed;
}

// Regions do not nest. device/prelude/operations.h has the same numbers.
enum class Region : uint8_t {
  kNone,
  kBlockScope,  // Its atomics and fences reach only the thread's block.
  // A warp moves a matrix, between two warp syncs that the hardware lacks.
  kMatrixAccess,
  // The accesses of an asynchronous copy, which is made at once. Each of these
  // is waited for separately.
  kCopy,
  kBulkCopy,
  kBarrierCopy,
};

std::string_view NameOf(Operation operation);

std::optional<Operation> OperationNamed(std::string_view name);

}  // namespace gpurtc

#endif  // GPURTC_IR_OPERATIONS_H_
