// A packet is suspended whole, with the lanes that follow at other blocks. So
// control flow is widened just as in straight code, and what is uniform stays
// so. A point returns from the function, and a switch at its start jumps back.
#include "backends/cpu/engine/vector/resumable_function.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/control_flow.h"
#include "backends/cpu/engine/vector/frame_builder.h"
#include "backends/cpu/engine/vector/geometry.h"
#include "backends/cpu/engine/vector/local_memory.h"
#include "backends/cpu/engine/vector/widen.h"
#include "backends/cpu/engine/wait_loops.h"
#include "ir/analysis/waiting.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu {
namespace {

using llvm::BasicBlock;
using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

// Of a ResumableFunction.
enum Parameter : uint8_t { kState, kFrame, kLocalMemory, kWarp, kLive };

class ResumableBuilder {
 public:
  ResumableBuilder(llvm::Function& function, const PacketPlan& plan,
                   const Shapes& shapes, std::vector<SourcePlace>& places,
                   Instrumentation* instrumentation)
      : function_(function),
        plan_(plan),
        shapes_(shapes),
        schedule_(shapes.ScheduleOf(0)),
        places_(places),
        instrumentation_(instrumentation),
        lines_(*function.getParent()),
        builder_(BasicBlock::Create(function.getContext(), "", &function)),
        packet_(builder_, shapes, plan.width),
        geometry_(packet_, plan, function.getArg(kState)),
        emitter_(packet_, schedule_) {}

  FrameLayout Build() {
    function_.addParamAttr(kFrame, llvm::Attribute::NoAlias);
    active_ = packet_.Allocate(packet_.LanesType());
    BasicBlock* start = packet_.NewBlock();
    entries_ = builder_.CreateSwitch(
        builder_.CreateLoad(builder_.getInt32Ty(),
                            Field(offsetof(FrameHeader, entry))),
        start);

    builder_.SetInsertPoint(start);
    emitter_.Emit([&] { return LoadLanes(offsetof(FrameHeader, lanes)); },
                  [&](Instruction& instruction) { Emit(instruction); });
    Return(kStartEntry);
    LayOutFrame();
    return std::move(layout_);
  }

 private:
  Value* Field(size_t offset) {
    return builder_.CreateInBoundsPtrAdd(function_.getArg(kFrame),
                                         builder_.getInt64(offset));
  }

  Value* LoadLanes(size_t offset) {
    return builder_.CreateTrunc(
        builder_.CreateLoad(builder_.getInt64Ty(), Field(offset)),
        packet_.LanesType());
  }

  void Store64(Value* value, size_t offset) {
    builder_.CreateStore(builder_.CreateZExt(value, builder_.getInt64Ty()),
                         Field(offset));
  }

  void Return(uint32_t entry) {
    builder_.CreateStore(builder_.getInt32(entry),
                         Field(offsetof(FrameHeader, entry)));
    builder_.CreateRetVoid();
  }

  void Emit(Instruction& instruction) {
    auto* call = llvm::dyn_cast<CallInst>(&instruction);
    if (IsCallTo(instruction, kPollSymbol)) return EmitPoll(*call);
    if (IsCallTo(instruction, kActivitySymbol)) return EmitActivity(*call);
    if (instrumentation_ != nullptr &&
        instrumentation_->Widen(packet_, instruction))
      return;
    Value* result =
        IsCallTo(instruction, kPacketMemorySymbol)
            ? function_.getArg(kLocalMemory)
            : geometry_.Position(instruction, function_.getArg(kWarp));
    if (result == nullptr) {
      result = IsWaitingOperation(instruction)
                   ? EmitWaitingOperation(*call)
                   : WidenInstruction(packet_, instruction);
    }
    packet_.Define(&instruction, result);
  }

  void EmitActivity(CallInst& call) {
    Value* field = Field(offsetof(FrameHeader, activity));
    Value* happened =
        builder_.CreateIsNotNull(LanesWhere(packet_, call.getOperand(0)));
    builder_.CreateStore(
        builder_.CreateOr(builder_.CreateLoad(builder_.getInt32Ty(), field),
                          builder_.CreateSelect(happened, call.getOperand(1),
                                                builder_.getInt32(0))),
        field);
  }

  void EmitPoll(CallInst& call) {
    Value* idle = LanesWhere(packet_, call.getOperand(0));
    Value* polls_left = Field(offsetof(FrameHeader, polls_left));
    Value* left = builder_.CreateSub(
        builder_.CreateLoad(builder_.getInt32Ty(), polls_left),
        builder_.getInt32(1));
    builder_.CreateStore(left, polls_left);
    Value* some_are_busy = builder_.CreateICmpNE(idle, packet_.active());
    GoOnOrWait(
        builder_.CreateAnd(some_are_busy, builder_.CreateIsNotNull(left)),
        [] { return nullptr; },
        [&] {
          Store64(idle, offsetof(FrameHeader, idle));
          Suspend(call, {});
          return nullptr;
        });
  }

  Value* EmitWaitingOperation(CallInst& call) {
    Value* can_go_on = !IsWarpOperation(*OperationOf(call)) ||
                               call.hasFnAttr(kObservedAttribute)
                           ? builder_.getFalse()
                       : plan_.lanes_may_part
                           ? NoneIsMissing(call.getOperand(0))
                           : builder_.getTrue();
    return GoOnOrWait(
        can_go_on, [&] { return WidenWarpOperation(packet_, call); },
        [&] { return AskScheduler(call); });
  }

  // Whether every lane that `mask` names is active or has ended.
  Value* NoneIsMissing(Value* mask) {
    Value* elsewhere = builder_.CreateAnd(
        function_.getArg(kLive),
        builder_.CreateZExt(builder_.CreateNot(packet_.active()),
                            builder_.getInt64Ty()));
    const auto excludes_them = [&](Value* named) {
      return builder_.CreateIsNull(builder_.CreateAnd(named, elsewhere));
    };
    if (shapes_.Of(mask).IsUniform()) return excludes_them(packet_.Base(mask));
    return packet_.IfElse(
        builder_.CreateIsNull(elsewhere), [&] { return builder_.getTrue(); },
        [&] {
          return excludes_them(ReduceLanes(packet_, Operation::kReduceOr, mask,
                                           packet_.active()));
        });
  }

  // A fragment may come back from a wait with other lanes than it had.
  Value* GoOnOrWait(Value* can_go_on, Packet::Emit go_on, Packet::Emit wait) {
    builder_.CreateStore(packet_.active(), active_);
    Value* result = packet_.IfElse(can_go_on, go_on, wait);
    packet_.set_active(builder_.CreateLoad(packet_.LanesType(), active_));
    return result;
  }

  ResumePoint::Stride StrideOf(const Value* value) const {
    return shapes_.Of(value).IsUniform()
               ? 0
               : value->getType()->getIntegerBitWidth() / 8;
  }

  // Has the host perform the operation, and returns its result.
  Value* AskScheduler(CallInst& call) {
    const llvm::Align alignment(kFrameAlignment);
    ResumePoint point = {.operation = OperationOf(call)};
    point.argument_count =
        std::min<size_t>(call.arg_size(), point.arguments.size());
    for (size_t i = 0; i < point.argument_count; ++i) {
      Value* argument = call.getArgOperand(i);
      const size_t offset = offsetof(FrameHeader, arguments) +
                            i * sizeof(FrameHeader::LaneValues);
      point.arguments[i] = StrideOf(argument);
      if (point.arguments[i] == 0) {
        Store64(packet_.Base(argument), offset);
      } else {
        builder_.CreateAlignedStore(packet_.Vector(argument), Field(offset),
                                    alignment);
      }
    }
    if (!call.getType()->isVoidTy()) point.result = StrideOf(&call);
    Suspend(call, point);
    if (!point.result) return nullptr;
    return builder_.CreateAlignedLoad(
        packet_.TypeFor(shapes_.Of(&call), call.getType()),
        Field(offsetof(FrameHeader, result)), alignment);
  }

  // Leaves the builder where the active lanes resume.
  void Suspend(const CallInst& call, const ResumePoint& point) {
    const uint32_t number = layout_.points.size();
    layout_.points.push_back(point);
    places_.push_back(PlaceOf(call, lines_));
    Store64(packet_.active(), offsetof(FrameHeader, active));
    Return(ResumeEntry(number));

    const std::set<size_t>& followers =
        schedule_.WaitingDuring(call.getParent());
    followed_at_.insert(followers.begin(), followers.end());
    if (!followers.empty()) {
      entries_->addCase(builder_.getInt32(PassEntry(number)),
                        emitter_.GuardOf(*followers.begin()));
    }
    BasicBlock* resumes = packet_.NewBlock();
    suspensions_.push_back({builder_.GetInsertBlock(), resumes});
    entries_->addCase(builder_.getInt32(ResumeEntry(number)), resumes);
    builder_.SetInsertPoint(resumes);
    builder_.CreateStore(LoadLanes(offsetof(FrameHeader, active)), active_);
  }

  void LayOutFrame() {
    FrameBuilder frame(function_, function_.getArg(kFrame));
    builder_.SetInsertPoint(entries_);
    for (size_t block = 0; block < schedule_.blocks().size(); ++block) {
      llvm::AllocaInst& lanes = emitter_.LanesWaitingAt(block);
      if (followed_at_.contains(block)) {
        frame.MoveVariable(lanes);
      } else {
        builder_.CreateStore(llvm::Constant::getNullValue(packet_.LanesType()),
                             &lanes);
      }
    }
    layout_.sizes.followers = frame.size() - sizeof(FrameHeader);
    for (const size_t block : followed_at_) {
      for (llvm::PHINode& phi : schedule_.blocks()[block]->phis())
        frame.MoveVariable(emitter_.VariableOf(phi));
    }
    const absl::flat_hash_set<const Value*> varying = packet_.VaryingValues();
    frame.SpillValues(
        [&](const Value* value) { return varying.contains(value); });
    layout_.sizes.frame = llvm::alignTo(frame.size(), kFrameAlignment);
    layout_.sizes.lanes_may_part = plan_.lanes_may_part;
    if (plan_.lanes_may_part) ListLiveSlots(frame);
  }

  void ListLiveSlots(const FrameBuilder& frame) {
    for (auto [point, live] :
         llvm::zip(layout_.points, frame.LiveSlots(suspensions_))) {
      if (point.result) {
        live.push_back({.offset = offsetof(FrameHeader, result),
                        .bits = *point.result != 0 ? *point.result * 8U : 64,
                        .is_varying = *point.result != 0});
      }
      point.first_slot = layout_.slots.size();
      point.slot_count = live.size();
      llvm::append_range(layout_.slots, live);
    }
  }

  llvm::Function& function_;
  const PacketPlan& plan_;
  const Shapes& shapes_;
  const Schedule& schedule_;
  std::vector<SourcePlace>& places_;
  Instrumentation* instrumentation_;  // May be null.
  SourceLines lines_;
  llvm::IRBuilder<> builder_;
  Packet packet_;
  Geometry geometry_;
  RegionEmitter emitter_;

  FrameLayout layout_;
  llvm::SwitchInst* entries_ = nullptr;
  std::vector<Suspension> suspensions_;  // By point.
  // The blocks, in the schedule, at which lanes can be following a suspension.
  std::set<size_t> followed_at_;
  llvm::AllocaInst* active_ = nullptr;
};

}  // namespace

llvm::FunctionType* ResumableFunctionType(llvm::LLVMContext& context) {
  llvm::IRBuilder<> types(context);
  return llvm::FunctionType::get(
      types.getVoidTy(),
      {types.getPtrTy(), types.getPtrTy(), types.getPtrTy(), types.getInt32Ty(),
       types.getInt64Ty()},
      false);
}

FrameLayout BuildResumableFunction(llvm::Function& function,
                                   const PacketPlan& plan, const Shapes& shapes,
                                   std::vector<SourcePlace>& places,
                                   Instrumentation* instrumentation) {
  return ResumableBuilder(function, plan, shapes, places, instrumentation)
      .Build();
}

}  // namespace gpurtc::cpu
