// Where a thread may wait for another.
//
// It can wait in an operation, or go round a loop until another thread's write
// ends it. A loop is proved free of waiting in one of two ways:
//  - It has no instruction through which a thread may see a concurrent write.
//    Without one, the memory model lets a loop keep its first value for ever.
//  - Whether it ends depends on nothing that memory or other threads supply.
// Every other loop is a *wait loop*, though it may turn out never to wait.
#ifndef GPURTC_IR_ANALYSIS_WAITING_H_
#define GPURTC_IR_ANALYSIS_WAITING_H_

#include <vector>

namespace llvm {
class Function;
class Instruction;
class Loop;
class LoopInfo;
class PHINode;
}  // namespace llvm

namespace gpurtc {

// Whether it is a barrier, or a warp operation that has a mask of lanes to
// wait for.
bool IsWaitingOperation(const llvm::Instruction& instruction);

// Whether a thread may see a concurrent write in or after it: a volatile or
// atomic read, a fence, a sleep, __syncwarp, or a call that may hold one.
bool MaySeeConcurrentWrites(const llvm::Instruction& instruction);

struct WaitLoop {
  llvm::Loop* loop = nullptr;
  // The read that it most likely polls, or else its first branch.
  const llvm::Instruction* poll = nullptr;
  // The reads that decide whether it ends, and those that may see concurrent
  // writes. Some are calls.
  std::vector<llvm::Instruction*> reads;
  // The header's phis that decide whether it ends and what it does to others.
  // A thread that goes round with these and memory unchanged does so for ever,
  // unless the loop reads the clock.
  std::vector<llvm::PHINode*> state;
  bool reads_clock = false;
  // It holds a barrier or a warp operation, through which one thread's state
  // can end another's loop.
  bool is_collective = false;
};

// Outer loops come first. Cycles that are not natural loops are not seen.
std::vector<WaitLoop> FindWaitLoops(llvm::Function& function,
                                    const llvm::LoopInfo& loops);

// Whether it has a wait loop, or a cycle or a call that could hide one.
bool MayPoll(llvm::Function& function);

bool HasIrreducibleCycles(llvm::Function& function);

}  // namespace gpurtc

#endif  // GPURTC_IR_ANALYSIS_WAITING_H_
