// A thread's read hook returns the address to load from, which would hide from
// the engine that neighbouring lanes read neighbouring elements. So here it
// only checks the loads that follow it, and they use the program's own address.
//
// A warp operation that all lanes certainly come to, with a full mask, can have
// no finding and runs in line. Any other goes through the scheduler, and is
// checked just as on the reference engine.
#include "backends/cpu/check/packet_hooks.h"

#include <bit>

#include "backends/cpu/check/hook_builder.h"
#include "backends/cpu/check/hook_groups.h"
#include "backends/cpu/check/hook_widener.h"
#include "backends/cpu/check/intervals.h"
#include "backends/cpu/check/meeting_hooks.h"
#include "backends/cpu/check/packet_abi.h"
#include "backends/cpu/check/provenance.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/convergence.h"
#include "backends/cpu/engine/vector/widen.h"
#include "ir/analysis/waiting.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

// Each with its offset.
using Loads = std::vector<std::pair<llvm::LoadInst*, uint64_t>>;

// Returns whether `address`, which is `offset` into `size` bytes, serves only
// to load numbers and pointers from them.
bool FindLoads(Value& address, uint64_t offset, uint64_t size, Loads& loads) {
  return llvm::all_of(address.users(), [&](llvm::User* user) {
    const llvm::DataLayout& layout =
        llvm::cast<Instruction>(user)->getDataLayout();
    if (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
      llvm::APInt more(64, 0);
      return step->accumulateConstantOffset(layout, more) &&
             FindLoads(*step, offset + more.getZExtValue(), size, loads);
    }
    auto* load = llvm::dyn_cast<llvm::LoadInst>(user);
    if (load == nullptr || !PacksIntoVectors(load->getType()) ||
        offset >= size ||
        layout.getTypeStoreSize(load->getType()) > size - offset)
      return false;
    loads.emplace_back(load, offset);
    return true;
  });
}

void PrecheckRead(CallInst& read) {
  const auto* length =
      llvm::dyn_cast<llvm::ConstantInt>(read.getOperand(kSizeOperand));
  if (length == nullptr || length->isZero() ||
      length->getValue().ugt(kLargestInPacket) ||
      !llvm::isa<llvm::ConstantInt>(read.getOperand(kHowOperand)))
    return;
  const uint64_t size = length->getZExtValue();
  const bool is_copy = IsCallTo(read, kReadCopyHook);
  if (is_copy && !llvm::isa<llvm::ConstantInt>(read.getOperand(kLastOperand)))
    return;
  llvm::IRBuilder<> builder(&read);
  Value* copy = llvm::ConstantPointerNull::get(builder.getPtrTy());
  Loads loads;
  if (!FindLoads(read, 0, size, loads)) {
    loads.clear();
    // The lanes' copies lie end to end.
    copy = new llvm::AllocaInst(
        llvm::ArrayType::get(builder.getInt8Ty(), size), 0, nullptr,
        llvm::commonAlignment(llvm::Align(16), size), "",
        read.getFunction()->getEntryBlock().begin());
  }
  std::vector<Value*> arguments(read.arg_begin(),
                                read.arg_begin() + kLastOperand);
  llvm::append_values(
      arguments, is_copy ? read.getOperand(kLastOperand) : builder.getInt64(0),
      builder.getInt1(is_copy), copy);
  CallSymbol(builder, kPrecheckHook, builder.getVoidTy(), arguments);
  for (const auto [load, offset] : loads) {
    load->setOperand(
        0, offset == 0 ? read.getOperand(kAddressOperand)
                       : builder.CreatePtrAdd(read.getOperand(kAddressOperand),
                                              builder.getInt64(offset)));
    load->moveBefore(read.getIterator());
    load->setMetadata(
        kPrecheckedMetadata,
        llvm::MDNode::get(load->getContext(), llvm::ConstantAsMetadata::get(
                                                  builder.getInt64(offset))));
  }
  for (Instruction* next = read.getNextNode(); next != nullptr;
       next = next->getNextNode()) {
    if (IsCallTo(*next, kUnwrittenHook)) {
      llvm::cast<CallInst>(next)->addFnAttr(
          llvm::Attribute::get(read.getContext(), kPrecheckedAttribute));
    } else if (llvm::isa<CallInst>(next) && next->mayHaveSideEffects()) {
      break;
    }
  }
  read.replaceAllUsesWith(copy);
  read.eraseFromParent();
}

bool IsMeeting(const Instruction& instruction) {
  return IsWaitingOperation(instruction) &&
         IsWarpOperation(*OperationOf(instruction));
}

// Lets the warp operations that can have no finding run in line, without the
// scheduler.
absl::Status InlineWholeWarpMeetings(llvm::Function& kernel,
                                     const Variant& variant) {
  const std::vector<Instruction*> instructions = InstructionsOf(kernel);
  if (llvm::none_of(instructions,
                    [](const Instruction* each) { return IsMeeting(*each); }))
    return absl::OkStatus();
  const PacketPlan& plan = variant.whole_warps;
  ASSIGN_OR_RETURN(const Convergence warp,
                   FindConvergence(kernel, plan, cpu::Scope::kPacket));
  const bool warps_are_full =
      plan.block &&
      (*plan.block)[0] * (*plan.block)[1] * (*plan.block)[2] % plan.width == 0;
  for (Instruction* instruction : instructions) {
    if (!IsMeeting(*instruction)) continue;
    const auto* mask =
        llvm::dyn_cast<llvm::ConstantInt>(instruction->getOperand(0));
    if (mask == nullptr || mask->getValue().countr_one() < plan.width) continue;
    // A shuffle can read from a lane that has returned, or never was.
    const llvm::BasicBlock* block = instruction->getParent();
    if (OperationOf(*instruction) == Operation::kShuffleIndex
            ? warps_are_full && warp.no_others.contains(block)
            : warp.others_are_done.contains(block))
      llvm::cast<CallInst>(instruction)->removeFnAttr(kObservedAttribute);
  }
  return absl::OkStatus();
}

// Tells the checker of the order that a scheduler would have told it of: the
// meetings that run in line, and each step of lanes in lock step.
void NoteMeetings(llvm::BasicBlock& block, bool lock_step) {
  enum Order : uint8_t { kNone, kReads, kReadsAndWrites };
  Order noted = kNone;  // Since the last hook.
  for (Instruction& instruction : llvm::make_early_inc_range(block)) {
    if (HookBuilder::IsHook(instruction)) noted = kNone;
    const std::optional<Operation> operation = OperationOf(instruction);
    if (!operation || !IsWarpOperation(*operation)) continue;
    const bool is_in_line =
        IsMeeting(instruction) &&
        !llvm::cast<CallInst>(instruction).hasFnAttr(kObservedAttribute);
    const Order order =
        lock_step || (is_in_line && operation == Operation::kWarpSync)
            ? kReadsAndWrites
        : is_in_line ? kReads
                     : kNone;
    if (order > noted) {
      llvm::IRBuilder<> builder(instruction.getNextNode());
      HookBuilder::Call(builder, kMeetHook, builder.getVoidTy(),
                        {builder.getInt32(order == kReadsAndWrites ? 1 : 0)});
      noted = order;
    }
    if (operation == Operation::kActiveMask && instruction.use_empty())
      instruction.eraseFromParent();
  }
}

void MarkWholeWarps(llvm::Function& kernel) {
  for (Instruction* instruction : InstructionsOf(kernel)) {
    if (IsCallTo(*instruction, kPrecheckHook))
      llvm::cast<CallInst>(instruction)
          ->addFnAttr(
              llvm::Attribute::get(kernel.getContext(), kWholeWarpsAttribute));
  }
}

class PacketHooks final : public Instrumentation {
 public:
  PacketHooks(const llvm::Module& module, Kinds kinds, Sites& sites,
              uint64_t record_size)
      : hooks_(module, kinds, sites), record_size_(record_size) {}

  absl::Status Adapt(llvm::Function& kernel, const Variant& variant) override {
    RETURN_IF_ERROR(CheckSizeForPackets(*kernel.getParent()));
    lock_step_ = variant.warps.lock_step;
    for (Instruction* instruction : InstructionsOf(kernel)) {
      if (IsCallTo(*instruction, kReadHook) ||
          IsCallTo(*instruction, kReadCopyHook)) {
        PrecheckRead(llvm::cast<CallInst>(*instruction));
      } else if (IsCallTo(*instruction, kFindHook)) {
        llvm::cast<CallInst>(instruction)
            ->addFnAttr(
                llvm::Attribute::get(kernel.getContext(), kLookUpAttribute));
      }
    }
    BindNotes(kernel);
    RETURN_IF_ERROR(InlineWholeWarpMeetings(kernel, variant));
    HookShuffledValues(kernel, hooks_);
    BindNotes(kernel);
    return absl::OkStatus();
  }

  absl::Status Finish(llvm::Function& kernel, bool is_resumable,
                      bool lanes_may_part) override {
    if (is_resumable) {
      MarkMeetings(kernel, /*only_observed=*/!lanes_may_part);
    } else {
      MarkRaceFreeAccesses(kernel);
      if (!MayHandOff(kernel)) MarkWholeWarps(kernel);
    }
    for (llvm::BasicBlock& block : kernel) NoteMeetings(block, lock_step_);
    BindNotes(kernel);
    return GroupHooks(kernel);
  }

  bool Widen(Packet& packet, Instruction& instruction) override {
    return widener_.Widen(packet, instruction);
  }

  void EmitBarrier(llvm::IRBuilderBase& builder, Value* first_record) override {
    CallSymbol(builder, kBarrierHook, builder.getVoidTy(), {first_record});
  }

 private:
  void BindNotes(llvm::Function& kernel) const {
    HookBuilder::BindNotes(kernel, [&](llvm::IRBuilderBase& builder) {
      Value* first =
          ReadConstantOfThread(builder, kFirstRecordSymbol, builder.getPtrTy());
      return builder.CreateGEP(
          llvm::ArrayType::get(builder.getInt8Ty(), record_size_), first,
          ReadConstantOfThread(builder, kThreadIndexSymbol,
                               builder.getInt64Ty()));
    });
  }

  HookBuilder hooks_;
  const uint64_t record_size_;
  bool lock_step_ = false;
  HookWidener widener_;
};

}  // namespace

absl::Status CheckSizeForPackets(const llvm::Module& module) {
  // Several seconds' worth.
  constexpr uint64_t kLargest = 2'000'000;
  const llvm::Function& kernel = *module.getFunction(kEntrySymbol);
  if (uint64_t{kernel.getInstructionCount()} * kernel.size() <= kLargest)
    return absl::OkStatus();
  return MakeError(ErrorKind::kNotSupported,
                   "it is too large to be checked as vector code");
}

std::unique_ptr<Instrumentation> MakePacketHooks(const llvm::Module& module,
                                                 Kinds kinds, Sites& sites,
                                                 uint64_t record_size) {
  return std::make_unique<PacketHooks>(module, kinds, sites, record_size);
}

}  // namespace gpurtc::cpu::check
