#include "backends/cpu/engine/vector/geometry.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "backends/cpu/engine/vector/local_memory.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu {

using llvm::Value;

Geometry::Geometry(Packet& packet, const PacketPlan& plan, Value* state)
    : packet_(packet), builder_(packet.builder()), plan_(plan), state_(state) {
  for (size_t axis = 0; axis < block_dim_.size(); ++axis) {
    block_dim_[axis] = plan_.block
                           ? builder_.getInt32((*plan_.block)[axis])
                           : ReadState(offsetof(DeviceThreadState, block_dim) +
                                       axis * sizeof(uint32_t));
  }
  Value* rows = builder_.CreateMul(block_dim_[1], block_dim_[2]);
  run_threads_ =
      plan_.by_rows ? block_dim_[0] : builder_.CreateMul(block_dim_[0], rows);
  run_packets_ = builder_.CreateUDiv(
      builder_.CreateAdd(run_threads_, builder_.getInt32(plan_.width - 1)),
      builder_.getInt32(plan_.width));
  packets_ =
      plan_.by_rows ? builder_.CreateMul(run_packets_, rows) : run_packets_;
}

Value* Geometry::ReadState(size_t offset) {
  return LoadStateField(builder_, state_, offset, builder_.getInt32Ty());
}

Value* Geometry::FirstRecord() {
  return LoadStateField(builder_, state_, offsetof(DeviceThreadState, checker),
                        builder_.getPtrTy());
}

// Where a packet starts in its run of consecutive threads.
Value* Geometry::FirstThread(Value* index) {
  return builder_.CreateNUWMul(builder_.CreateURem(index, run_packets_),
                               builder_.getInt32(plan_.width));
}

Value* Geometry::ExistingLanes(Value* index) {
  const auto* threads = llvm::dyn_cast<llvm::ConstantInt>(run_threads_);
  if (threads != nullptr && threads->getZExtValue() % plan_.width == 0)
    return llvm::Constant::getAllOnesValue(packet_.LanesType());
  return packet_.FirstLanes(
      builder_.CreateSub(run_threads_, FirstThread(index)));
}

Value* Geometry::Position(const llvm::Instruction& instruction, Value* index) {
  const std::optional<Operation> operation = OperationOf(instruction);
  if (operation == Operation::kLaneId ||
      IsCallTo(instruction, kPacketLaneSymbol))
    return llvm::Constant::getNullValue(instruction.getType());
  if (IsCallTo(instruction, kFirstRecordSymbol)) return FirstRecord();
  if (IsCallTo(instruction, kThreadIndexSymbol)) {
    Value* run = builder_.CreateUDiv(index, run_packets_);
    return builder_.CreateZExt(
        builder_.CreateAdd(builder_.CreateMul(run, run_threads_),
                           FirstThread(index)),
        instruction.getType());
  }
  if (!operation || !IsPosition(*operation)) return nullptr;
  return *operation <= Operation::kThreadIdZ
             ? ThreadId(*operation, index)
             : ReadState(StateOffsetOf(*operation));
}

Value* Geometry::ThreadId(Operation axis, Value* index) {
  if (plan_.by_rows) {
    if (axis == Operation::kThreadIdX) return FirstThread(index);
    Value* row = builder_.CreateUDiv(index, run_packets_);
    return axis == Operation::kThreadIdY
               ? builder_.CreateURem(row, block_dim_[1])
               : builder_.CreateUDiv(row, block_dim_[1]);
  }
  Value* id = builder_.CreateAdd(packet_.Splat(FirstThread(index)),
                                 packet_.Steps(builder_.getInt32Ty(), 1));
  if (axis == Operation::kThreadIdX)
    return builder_.CreateURem(id, packet_.Splat(block_dim_[0]));
  Value* row = builder_.CreateUDiv(id, packet_.Splat(block_dim_[0]));
  Value* rows = packet_.Splat(block_dim_[1]);
  return axis == Operation::kThreadIdY ? builder_.CreateURem(row, rows)
                                       : builder_.CreateUDiv(row, rows);
}

}  // namespace gpurtc::cpu
