// Which of a block's threads each packet holds, as code.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_GEOMETRY_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_GEOMETRY_H_

#include <array>

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "ir/operations.h"

namespace gpurtc::cpu {

// Methods take a packet's index in its block.
class Geometry {
 public:
  // Emits code that must dominate all later calls'. `state` is a
  // DeviceThreadState.
  Geometry(Packet& packet, const PacketPlan& plan, llvm::Value* state);

  llvm::Value* packet_count() const { return packets_; }

  // As kFirstRecordSymbol.
  llvm::Value* FirstRecord();

  // The lanes that hold a thread.
  llvm::Value* ExistingLanes(llvm::Value* index);

  // Null if the instruction does not ask where its thread is.
  llvm::Value* Position(const llvm::Instruction& instruction,
                        llvm::Value* index);

 private:
  llvm::Value* ReadState(size_t offset);
  llvm::Value* FirstThread(llvm::Value* index);
  llvm::Value* ThreadId(Operation axis, llvm::Value* index);

  Packet& packet_;
  llvm::IRBuilderBase& builder_;
  const PacketPlan& plan_;
  llvm::Value* state_;

  std::array<llvm::Value*, 3> block_dim_ = {};
  // A run is a row or the whole block: whichever packets do not cross.
  llvm::Value* run_threads_ = nullptr;
  llvm::Value* run_packets_ = nullptr;
  llvm::Value* packets_ = nullptr;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_GEOMETRY_H_
