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
// ReadBitcode refuses code that calls one with other types than the table's.
#ifndef GPURTC_IR_OPERATIONS_H_
#define GPURTC_IR_OPERATIONS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace gpurtc {

inline constexpr unsigned kGlobalAddressSpace = 1;
inline constexpr unsigned kSharedAddressSpace = 3;
inline constexpr unsigned kConstantAddressSpace = 4;
// Only as a result of kAddressSpace: local variables have generic addresses.
inline constexpr unsigned kLocalAddressSpace = 5;

// Marks a variable that the host may reach too.
inline constexpr char kManagedAttribute[] = "gpurtc.managed";

enum class OperationCategory : uint8_t {
  // Its result is fixed for the life of a thread.
  kPosition,
  // Threads of a block, or of the grid, meet in it.
  kBarrier,
  // Waits for the lanes in `mask` that exist and have not returned. Masks are
  // i64 on every device; bits past the last lane are ignored.
  kWarp,
  // Does nothing, and tells the checker what the code around it means.
  kNote,
  kOther,
};

// Pointers are generic.
enum class OperandType : uint8_t { kVoid, kI32, kI64, kPtr };

// X(enumerator, symbol, category, result type, parameter types...)
#define GPURTC_OPERATIONS(X)                                                   \
  X(kThreadIdX, "gpurtc.thread_id.x", kPosition, kI32)                         \
  X(kThreadIdY, "gpurtc.thread_id.y", kPosition, kI32)                         \
  X(kThreadIdZ, "gpurtc.thread_id.z", kPosition, kI32)                         \
  X(kBlockIdX, "gpurtc.block_id.x", kPosition, kI32)                           \
  X(kBlockIdY, "gpurtc.block_id.y", kPosition, kI32)                           \
  X(kBlockIdZ, "gpurtc.block_id.z", kPosition, kI32)                           \
  X(kBlockDimX, "gpurtc.block_dim.x", kPosition, kI32)                         \
  X(kBlockDimY, "gpurtc.block_dim.y", kPosition, kI32)                         \
  X(kBlockDimZ, "gpurtc.block_dim.z", kPosition, kI32)                         \
  X(kGridDimX, "gpurtc.grid_dim.x", kPosition, kI32)                           \
  X(kGridDimY, "gpurtc.grid_dim.y", kPosition, kI32)                           \
  X(kGridDimZ, "gpurtc.grid_dim.z", kPosition, kI32)                           \
  X(kWarpSize, "gpurtc.warp_size", kPosition, kI32)                            \
  X(kLaneId, "gpurtc.lane_id", kPosition, kI32)                                \
  X(kIsCooperative, "gpurtc.grid.is_cooperative", kPosition, kI32)             \
  X(kDynamicSharedSize, "gpurtc.dynamic_shared_size", kPosition, kI32)         \
  X(kBarrier, "gpurtc.barrier", kBarrier, kVoid)                               \
  /* (predicate): returns how many threads passed non-zero. */                 \
  X(kBarrierCount, "gpurtc.barrier.count", kBarrier, kI32, kI32)               \
  /* (id, threads, predicate): the same at one of 16 barriers. */              \
  /* `threads` is a multiple of 32, or 0 for all. */                           \
  X(kNamedBarrier, "gpurtc.barrier.named", kBarrier, kI32, kI32, kI32, kI32)   \
  /* (id, threads): arrives without waiting. */                                \
  X(kBarrierArrive, "gpurtc.barrier.arrive", kBarrier, kVoid, kI32, kI32)      \
  /* A barrier for a whole cooperative launch. */                              \
  X(kGridSync, "gpurtc.grid.sync", kBarrier, kVoid)                            \
  /* Returns the address space that a pointer points into. */                  \
  X(kAddressSpace, "gpurtc.address_space", kOther, kI32, kPtr)                 \
  X(kActiveMask, "gpurtc.warp.active_mask", kWarp, kI64)                       \
  /* (mask) */                                                                 \
  X(kWarpSync, "gpurtc.warp.sync", kWarp, kVoid, kI64)                         \
  /* (mask, predicate): lanes outside `mask` give 0. */                        \
  X(kBallot, "gpurtc.warp.ballot", kWarp, kI64, kI64, kI32)                    \
  /* (mask, value, operand, width), as in CUDA. */                             \
  X(kShuffleIndex, "gpurtc.warp.shuffle.index", kWarp, kI32, kI64, kI32, kI32, \
    kI32)                                                                      \
  X(kShuffleUp, "gpurtc.warp.shuffle.up", kWarp, kI32, kI64, kI32, kI32, kI32) \
  X(kShuffleDown, "gpurtc.warp.shuffle.down", kWarp, kI32, kI64, kI32, kI32,   \
    kI32)                                                                      \
  X(kShuffleXor, "gpurtc.warp.shuffle.xor", kWarp, kI32, kI64, kI32, kI32,     \
    kI32)                                                                      \
  /* (mask, value): returns the lanes with the same value. */                  \
  X(kMatchAny, "gpurtc.warp.match_any", kWarp, kI64, kI64, kI64)               \
  /* (mask, value) */                                                          \
  X(kReduceAdd, "gpurtc.warp.reduce.add", kWarp, kI32, kI64, kI32)             \
  X(kReduceSignedMin, "gpurtc.warp.reduce.smin", kWarp, kI32, kI64, kI32)      \
  X(kReduceSignedMax, "gpurtc.warp.reduce.smax", kWarp, kI32, kI64, kI32)      \
  X(kReduceUnsignedMin, "gpurtc.warp.reduce.umin", kWarp, kI32, kI64, kI32)    \
  X(kReduceUnsignedMax, "gpurtc.warp.reduce.umax", kWarp, kI32, kI64, kI32)    \
  X(kReduceAnd, "gpurtc.warp.reduce.and", kWarp, kI32, kI64, kI32)             \
  X(kReduceOr, "gpurtc.warp.reduce.or", kWarp, kI32, kI64, kI32)               \
  X(kReduceXor, "gpurtc.warp.reduce.xor", kWarp, kI32, kI64, kI32)             \
  /* (elements, layout of A, of B, of C and D, D, A, B, C): all lanes of a */  \
  /* warp, or of several, compute D = A * transpose(B) + C. The first four */  \
  /* are constants: see device/prelude/matrix_forms.h. The others point to */  \
  /* this thread's registers. */                                               \
  X(kMatrixMultiply, "gpurtc.matrix.multiply", kWarp, kVoid, kI32, kI64, kI64, \
    kI64, kPtr, kPtr, kPtr, kPtr)                                              \
  /* (format, arguments), packed as for vprintf. */                            \
  X(kPrintf, "gpurtc.printf", kOther, kI32, kPtr, kPtr)                        \
  /* (expression, file, line, function) */                                     \
  X(kAssertFail, "gpurtc.assert_fail", kOther, kVoid, kPtr, kPtr, kI32, kPtr)  \
  X(kTrap, "gpurtc.trap", kOther, kVoid)                                       \
  X(kClock, "gpurtc.clock", kOther, kI64)                                      \
  /* (nanoseconds) */                                                          \
  X(kSleep, "gpurtc.sleep", kOther, kVoid, kI32)                               \
  X(kMalloc, "gpurtc.malloc", kOther, kPtr, kI64)                              \
  X(kFree, "gpurtc.free", kOther, kVoid, kPtr)                                 \
  /* (NotedRegion): what follows is in it, up to the next such note. */        \
  X(kNoteRegion, "gpurtc.note.region", kNote, kVoid, kI32)                     \
  /* (NotedRegion): the thread's copies of that kind so far form a group. */   \
  X(kNoteCommit, "gpurtc.note.commit", kNote, kVoid, kI32)                     \
  /* (NotedRegion, left, only_reads): the thread waits for all but */          \
  /* its latest `left` groups, or only until they have read their */           \
  /* sources. */                                                               \
  X(kNoteWait, "gpurtc.note.wait", kNote, kVoid, kI32, kI32, kI32)             \
  /* (NotedRegion, barrier): the mbarrier at that address waits for the */     \
  /* thread's copies so far. */                                                \
  X(kNoteTie, "gpurtc.note.tie", kNote, kVoid, kI32, kI64)                     \
  /* (barrier): the thread has seen that mbarrier's phase end. A barrier */    \
  /* of 0 means that it has not. */                                            \
  X(kNotePassed, "gpurtc.note.passed", kNote, kVoid, kI64)

enum class Operation : uint8_t {
#define GPURTC_ENUMERATOR(enumerator, ...) enumerator,
  GPURTC_OPERATIONS(GPURTC_ENUMERATOR)
#undef GPURTC_ENUMERATOR
};

// Regions do not nest. device/prelude/operations.h has the same numbers.
enum class NotedRegion : uint8_t {
  kNone,
  kBlockScope,  // Its atomics and fences reach only the thread's block.
  // A warp moves a matrix, between two warp syncs that the hardware lacks.
  kMatrixAccess,
  // The accesses of an asynchronous copy, which the simulator makes at once.
  // A thread waits for each of these three kinds separately.
  kCopy,
  kBulkCopy,
  kBarrierCopy,
};

std::string_view NameOf(Operation operation);

std::optional<Operation> OperationNamed(std::string_view name);

// The type of the result, then those of the parameters.
std::span<const OperandType> SignatureOf(Operation operation);

// Whether it has that category.
bool IsPosition(Operation operation);
bool IsBarrier(Operation operation);
bool IsWarpOperation(Operation operation);
bool IsNote(Operation operation);

}  // namespace gpurtc

#endif  // GPURTC_IR_OPERATIONS_H_
