#include "backends/cpu/engine/vector/control_flow.h"

#include "backends/cpu/engine/vector/widen.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu {

using llvm::BasicBlock;
using llvm::Value;

RegionEmitter::RegionEmitter(Packet& packet, const Schedule& schedule)
    : packet_(packet),
      builder_(packet.builder()),
      schedule_(schedule),
      no_lanes_(llvm::Constant::getNullValue(packet.LanesType())) {}

void RegionEmitter::Emit(Packet::Emit all_lanes,
                         absl::FunctionRef<void(llvm::Instruction&)> emit) {
  for (BasicBlock* block : schedule_.blocks()) Declare(*block);
  BasicBlock* done = packet_.NewBlock();
  builder_.CreateBr(targets_.front().body);

  for (BasicBlock* block : schedule_.blocks()) {
    Enter(*block, all_lanes);
    for (llvm::Instruction& instruction :
         llvm::make_range(block->getFirstNonPHIIt(),
                          block->getTerminator()->getIterator())) {
      emit(instruction);
    }
    if (auto* branch =
            llvm::dyn_cast<llvm::BranchInst>(block->getTerminator())) {
      Branch(*branch);
    } else {
      builder_.CreateBr(done);
    }
  }
  builder_.SetInsertPoint(done);
}

const RegionEmitter::Target& RegionEmitter::TargetOf(
    const BasicBlock* block) const {
  return targets_[schedule_.IndexOf(block)];
}

Value* RegionEmitter::Read(llvm::AllocaInst* variable) {
  return builder_.CreateLoad(variable->getAllocatedType(), variable);
}

void RegionEmitter::Declare(BasicBlock& block) {
  targets_.push_back({.guard = packet_.NewBlock(),
                      .body = packet_.NewBlock(),
                      .waiting = packet_.Allocate(packet_.LanesType())});
  builder_.CreateStore(no_lanes_, targets_.back().waiting);
  for (llvm::PHINode& phi : block.phis()) {
    phis_[&phi] = packet_.Allocate(
        packet_.TypeFor(packet_.shapes().Of(&phi), phi.getType()));
    Forget(phi);
  }
}

// Marks the phi's variable as dead. Its value would otherwise stay live around
// enclosing loops.
void RegionEmitter::Forget(llvm::PHINode& phi) {
  builder_.CreateStore(llvm::UndefValue::get(phis_[&phi]->getAllocatedType()),
                       phis_[&phi]);
}

void RegionEmitter::Enter(BasicBlock& block, Packet::Emit all_lanes) {
  const Target& target = TargetOf(&block);
  const std::set<size_t>& others = schedule_.WaitingDuring(&block);
  builder_.SetInsertPoint(target.guard);
  if (others.empty()) {
    builder_.CreateBr(target.body);
  } else {
    builder_.CreateCondBr(builder_.CreateIsNotNull(Read(target.waiting)),
                          target.body, targets_[*others.begin()].guard);
  }

  builder_.SetInsertPoint(target.body);
  packet_.set_active(others.empty() ? all_lanes() : Read(target.waiting));
  builder_.CreateStore(no_lanes_, target.waiting);
  for (llvm::PHINode& phi : block.phis()) {
    packet_.Define(&phi, Read(phis_[&phi]));
    Forget(phi);
  }
}

// Leaves `lanes` waiting at `to`, with their values for its phis.
void RegionEmitter::Send(Value* lanes, BasicBlock* from, BasicBlock* to) {
  const bool joins = schedule_.JoinsOthers(from, to);
  llvm::AllocaInst* waiting = TargetOf(to).waiting;
  builder_.CreateStore(joins ? builder_.CreateOr(Read(waiting), lanes) : lanes,
                       waiting);
  for (llvm::PHINode& phi : to->phis()) {
    Value* incoming = phi.getIncomingValueForBlock(from);
    if (llvm::isa<llvm::UndefValue>(incoming)) continue;
    Value* value = packet_.As(packet_.shapes().Of(&phi), incoming);
    builder_.CreateStore(joins ? packet_.Select(packet_.ToBooleans(lanes),
                                                value, Read(phis_[&phi]))
                               : value,
                         phis_[&phi]);
  }
}

// Most iterations of a divergent loop have no lane to blend into its exit.
void RegionEmitter::SendIfAny(Value* lanes, BasicBlock* from, BasicBlock* to) {
  const bool blends = schedule_.JoinsOthers(from, to) && !to->phis().empty();
  packet_.IfElse(
      blends ? builder_.CreateIsNull(lanes) : builder_.getFalse(),
      [] { return nullptr; },
      [&] {
        Send(lanes, from, to);
        return nullptr;
      });
}

size_t RegionEmitter::EarliestOf(const BasicBlock* from,
                                 size_t successor) const {
  const std::set<size_t>& others = schedule_.WaitingDuring(from);
  return others.empty() ? successor : std::min(successor, *others.begin());
}

void RegionEmitter::Jump(BasicBlock* from, BasicBlock* to) {
  Send(packet_.active(), from, to);
  const size_t next = EarliestOf(from, schedule_.IndexOf(to));
  builder_.CreateBr(next == schedule_.IndexOf(to) ? targets_[next].body
                                                  : targets_[next].guard);
}

void RegionEmitter::Branch(llvm::BranchInst& branch) {
  BasicBlock* from = branch.getParent();
  if (branch.isUnconditional()) {
    Jump(from, branch.getSuccessor(0));
  } else if (packet_.shapes().Of(branch.getCondition()).IsUniform()) {
    BasicBlock* edges[] = {packet_.NewBlock(), packet_.NewBlock()};
    builder_.CreateCondBr(packet_.Base(branch.getCondition()), edges[0],
                          edges[1]);
    for (int side = 0; side < 2; ++side) {
      builder_.SetInsertPoint(edges[side]);
      Jump(from, branch.getSuccessor(side));
    }
  } else {
    Value* taken = LanesWhere(packet_, branch.getCondition());
    SendIfAny(taken, from, branch.getSuccessor(0));
    SendIfAny(builder_.CreateXor(taken, packet_.active()), from,
              branch.getSuccessor(1));
    const size_t first = std::min(schedule_.IndexOf(branch.getSuccessor(0)),
                                  schedule_.IndexOf(branch.getSuccessor(1)));
    builder_.CreateBr(targets_[EarliestOf(from, first)].guard);
  }
}

}  // namespace gpurtc::cpu
