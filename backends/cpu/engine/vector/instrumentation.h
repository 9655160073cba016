// Lets a kernel that calls an observer's hooks run as vector code.
//
// A call that the engine does not know is made for each active lane in turn,
// which is right for most hooks but slow. An Instrumentation can emit one call
// for the whole packet instead. Packets are then always warps.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_INSTRUMENTATION_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_INSTRUMENTATION_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

class Packet;
struct Variant;

// ptr (): BlockObserver::RecordOf(0).
inline constexpr char kFirstRecordSymbol[] = "cpu.first_record";
// i64 (): this thread's index in its block.
inline constexpr char kThreadIndexSymbol[] = "cpu.thread_index";

// On a call: its result is uniform if its last argument is.
inline constexpr char kLookUpAttribute[] = "cpu.look_up";
// On a warp operation: it must go through the scheduler, which tells the
// observer. The others do so only if their lanes have parted.
inline constexpr char kObservedAttribute[] = "cpu.observed";

// Serves one compilation, whose stages call these in order.
class Instrumentation {
 public:
  virtual ~Instrumentation() = default;

  // `kernel` is normalised.
  virtual absl::Status Adapt(llvm::Function& kernel,
                             const Variant& variant) = 0;
  // Called once the strategy is chosen and the wait loops are marked. No later
  // stage analyses the kernel's memory accesses.
  virtual absl::Status Finish(llvm::Function& kernel, bool is_resumable,
                              bool lanes_may_part) = 0;

  // Emits and defines `instruction`, or returns false to leave it to the
  // engine.
  virtual bool Widen(Packet& packet, llvm::Instruction& instruction) = 0;
  // Straight code has no scheduler to say that the block has passed a barrier.
  virtual void EmitBarrier(llvm::IRBuilderBase& builder,
                           llvm::Value* first_record) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_INSTRUMENTATION_H_
