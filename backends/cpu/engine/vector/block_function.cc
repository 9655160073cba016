#include "backends/cpu/engine/vector/block_function.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/control_flow.h"
#include "backends/cpu/engine/vector/geometry.h"
#include "backends/cpu/engine/vector/widen.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu {
namespace {

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

// No barrier leads to the first region, so its index can mean "none".
constexpr uint32_t kNoRegion = 0;

class BlockBuilder {
 public:
  BlockBuilder(llvm::Function& function, const Regions& regions,
               const PacketPlan& plan, const Shapes& shapes,
               Instrumentation* instrumentation)
      : function_(function),
        regions_(regions),
        plan_(plan),
        shapes_(shapes),
        instrumentation_(instrumentation),
        block_shapes_(regions, plan, Scope::kBlock),
        builder_(BasicBlock::Create(function.getContext(), "", &function)),
        packet_(builder_, shapes, plan.width),
        geometry_(packet_, plan, function.getArg(0)) {}

  void Build(const PacketMemory& memory) {
    AllocateState(memory);
    for (size_t region = 0; region < regions_.list.size(); ++region)
      starts_.push_back(packet_.NewBlock());
    builder_.CreateBr(starts_[0]);
    BasicBlock* exit = packet_.NewBlock();
    llvm::ReturnInst::Create(function_.getContext(), exit);

    for (size_t region = 0; region < regions_.list.size(); ++region) {
      builder_.SetInsertPoint(starts_[region]);
      if (instrumentation_ != nullptr && region != 0)
        instrumentation_->EmitBarrier(builder_, geometry_.FirstRecord());
      EmitPacketLoop(region);
      llvm::SwitchInst* onward = builder_.CreateSwitch(
          builder_.CreateLoad(builder_.getInt32Ty(), next_region_), exit);
      for (const Arrival& arrival : ArrivalsIn(regions_.list[region])) {
        onward->addCase(builder_.getInt32(arrival.Next()),
                        starts_[arrival.Next()]);
      }
    }
  }

 private:
  // Whether some threads may return while others go on.
  bool ThreadsMayPart() const {
    for (size_t region = 0; region < regions_.list.size(); ++region) {
      for (const Arrival& arrival : ArrivalsIn(regions_.list[region])) {
        if (!block_shapes_.ScheduleOf(region)
                 .WaitingDuring(arrival.call->getParent())
                 .empty())
          return true;
      }
    }
    return false;
  }

  AllocaInst* AllocatePerPacket(llvm::Type* type) {
    return packet_.Allocate(llvm::ArrayType::get(type, plan_.max_packets));
  }

  void AllocateState(const PacketMemory& memory) {
    next_region_ = packet_.Allocate(builder_.getInt32Ty());
    if (ThreadsMayPart()) live_lanes_ = AllocatePerPacket(packet_.LanesType());
    for (size_t slot = 0; slot < regions_.slot_types.size(); ++slot) {
      llvm::Type* type =
          packet_.TypeFor(shapes_.OfSlot(slot), regions_.slot_types[slot]);
      slots_.push_back(IsKeptOnce(slot) ? packet_.Allocate(type)
                                        : AllocatePerPacket(type));
    }
    // Without barriers, each packet has finished before the next starts.
    llvm::Type* locals =
        llvm::ArrayType::get(builder_.getInt8Ty(), memory.size);
    locals_ = regions_.list.size() > 1 ? AllocatePerPacket(locals)
                                       : packet_.Allocate(locals);
    locals_->setAlignment(llvm::Align(memory.alignment));
  }

  bool IsKeptOnce(size_t slot) const {
    return block_shapes_.OfSlot(slot).IsUniform() &&
           shapes_.OfSlot(slot).IsUniform();
  }

  Value* ThisPackets(AllocaInst* array) {
    return builder_.CreateInBoundsGEP(
        array->getAllocatedType()->getArrayElementType(), array, index_);
  }

  llvm::Align SlotAlignment(size_t slot, llvm::Type* type) const {
    return llvm::commonAlignment(
        slots_[slot]->getAlign(),
        function_.getDataLayout().getTypeAllocSize(type));
  }

  Value* SlotAddress(size_t slot) {
    return IsKeptOnce(slot) ? slots_[slot] : ThisPackets(slots_[slot]);
  }

  void LoadParameters(const Region& region, bool kept_once) {
    for (llvm::Argument& parameter : region.function->args()) {
      const size_t slot = region.slots[parameter.getArgNo()];
      if (IsKeptOnce(slot) != kept_once) continue;
      llvm::Type* type =
          packet_.TypeFor(shapes_.OfSlot(slot), parameter.getType());
      packet_.Define(&parameter,
                     builder_.CreateAlignedLoad(type, SlotAddress(slot),
                                                SlotAlignment(slot, type)));
    }
  }

  Value* LanesAtStart(size_t region) {
    if (live_lanes_ != nullptr && region != 0)
      return builder_.CreateLoad(packet_.LanesType(), ThisPackets(live_lanes_));
    return geometry_.ExistingLanes(index_);
  }

  void EmitPacketLoop(size_t index) {
    const Region& region = regions_.list[index];
    LoadParameters(region, /*kept_once=*/true);
    builder_.CreateStore(builder_.getInt32(kNoRegion), next_region_);
    BasicBlock* before = builder_.GetInsertBlock();
    BasicBlock* loop = packet_.NewBlock();
    builder_.CreateBr(loop);
    builder_.SetInsertPoint(loop);
    index_ = builder_.CreatePHI(builder_.getInt32Ty(), 2);

    Value* lanes = LanesAtStart(index);
    if (live_lanes_ != nullptr)
      builder_.CreateStore(llvm::Constant::getNullValue(lanes->getType()),
                           ThisPackets(live_lanes_));
    packet_.IfElse(
        live_lanes_ != nullptr ? builder_.CreateIsNotNull(lanes)
                               : builder_.getTrue(),
        [&] {
          LoadParameters(region, /*kept_once=*/false);
          RegionEmitter(packet_, shapes_.ScheduleOf(index))
              .Emit([&] { return lanes; },
                    [&](Instruction& instruction) { Emit(instruction); });
          return nullptr;
        },
        [] { return nullptr; });

    Value* following =
        builder_.CreateAdd(index_, builder_.getInt32(1), "", true, true);
    index_->addIncoming(builder_.getInt32(0), before);
    index_->addIncoming(following, builder_.GetInsertBlock());
    BasicBlock* after = packet_.NewBlock();
    builder_.CreateCondBr(
        builder_.CreateICmpULT(following, geometry_.packet_count()), loop,
        after);
    builder_.SetInsertPoint(after);
  }

  void Emit(Instruction& instruction) {
    if (const Arrival arrival(instruction); arrival.call != nullptr) {
      Arrive(arrival);
    } else if (IsCallTo(instruction, kPacketMemorySymbol)) {
      packet_.Define(&instruction,
                     regions_.list.size() > 1 ? ThisPackets(locals_) : locals_);
    } else if (Value* position = geometry_.Position(instruction, index_)) {
      packet_.Define(&instruction, position);
    } else if (instrumentation_ == nullptr ||
               !instrumentation_->Widen(packet_, instruction)) {
      packet_.Define(&instruction, WidenInstruction(packet_, instruction));
    }
  }

  void Arrive(const Arrival& arrival) {
    Value* next = builder_.getInt32(arrival.Next());
    if (live_lanes_ != nullptr) {
      Value* others = builder_.CreateLoad(builder_.getInt32Ty(), next_region_);
      Value* agree = builder_.CreateOr(
          builder_.CreateICmpEQ(others, next),
          builder_.CreateICmpEQ(others, builder_.getInt32(kNoRegion)));
      packet_.IfElse(
          agree, [] { return nullptr; },
          [&] {
            CallSymbol(builder_, kDivergentBarrierSymbol, builder_.getVoidTy())
                ->setDoesNotReturn();
            return nullptr;
          });
      builder_.CreateStore(packet_.active(), ThisPackets(live_lanes_));
    }
    builder_.CreateStore(next, next_region_);

    for (const auto [index, slot] :
         llvm::enumerate(regions_.list[arrival.Next()].slots)) {
      Value* value = arrival.Parameter(index);
      if (AlreadyInSlot(value, slot)) continue;
      value = packet_.As(shapes_.OfSlot(slot), value);
      builder_.CreateAlignedStore(value, SlotAddress(slot),
                                  SlotAlignment(slot, value->getType()));
    }
  }

  bool AlreadyInSlot(const Value* value, size_t slot) const {
    const auto* parameter = llvm::dyn_cast<llvm::Argument>(value);
    return parameter != nullptr &&
           llvm::any_of(regions_.list, [&](const Region& region) {
             return region.function == parameter->getParent() &&
                    region.slots[parameter->getArgNo()] == slot;
           });
  }

  llvm::Function& function_;
  const Regions& regions_;
  const PacketPlan& plan_;
  const Shapes& shapes_;
  Instrumentation* instrumentation_;  // May be null.
  const Shapes block_shapes_;
  llvm::IRBuilder<> builder_;
  Packet packet_;
  Geometry geometry_;

  llvm::PHINode* index_ = nullptr;  // Of the current packet.

  std::vector<BasicBlock*> starts_;
  std::vector<AllocaInst*> slots_;
  AllocaInst* next_region_ = nullptr;
  AllocaInst* live_lanes_ = nullptr;  // Null if every thread stays to the end.
  AllocaInst* locals_ = nullptr;
};

}  // namespace

void BuildBlockFunction(llvm::Function& function, const Regions& regions,
                        const PacketPlan& plan, const Shapes& shapes,
                        const PacketMemory& memory,
                        Instrumentation* instrumentation) {
  BlockBuilder(function, regions, plan, shapes, instrumentation).Build(memory);
}

}  // namespace gpurtc::cpu
