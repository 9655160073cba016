#include "backends/cpu/check/intervals.h"

#include "backends/cpu/check/hook_widener.h"
#include "backends/cpu/check/provenance.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/shared_memory.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::CallInst;
using llvm::Instruction;

// A set of shared variables. Several may share a bit, which only loses
// precision.
using Variables = uint64_t;

struct Uses {
  Uses& operator|=(const Uses& other) {
    read |= other.read;
    written |= other.written;
    atomic |= other.atomic;
    return *this;
  }
  bool MayRaceWith(const Uses& other) const {
    return ((read & (other.written | other.atomic)) |
            (atomic & (other.read | other.written))) != 0;
  }

  Variables read = 0;
  Variables written = 0;
  Variables atomic = 0;
};

class Intervals {
 public:
  explicit Intervals(llvm::Function& kernel) {
    Variables copied = 0;
    std::vector<Instruction*> waits;
    starts_.push_back(&kernel.getEntryBlock().front());
    for (Instruction* instruction : InstructionsOf(kernel)) {
      if (IsBlockBarrier(*instruction))
        starts_.push_back(instruction->getNextNode());
      if (IsCallTo(*instruction, kPrecheckHook) || TakesObject(*instruction))
        uses_[instruction] = UsesOf(llvm::cast<CallInst>(*instruction));
      if (IsCallTo(*instruction, kInFlightHook))
        copied |= VariablesOf(instruction->getOperand(kObjectOperand));
      if (IsCallTo(*instruction, kWaitHook) ||
          IsCallTo(*instruction, kPassedHook))
        waits.push_back(instruction);
    }
    // An asynchronous copy counts as being made again at its wait.
    for (Instruction* wait : waits) uses_[wait] = {.written = copied};
  }

  void Mark() {
    llvm::DenseSet<const Instruction*> racy;
    for (Instruction* start : starts_) {
      const std::vector<Instruction*> hooks = HooksFrom(start);
      Uses all;
      for (Instruction* hook : hooks) all |= uses_[hook];
      for (Instruction* hook : hooks) {
        if (uses_[hook].MayRaceWith(all)) racy.insert(hook);
      }
    }
    for (const auto& [hook, uses] : uses_) {
      if (uses.written == 0 && !racy.contains(hook))
        llvm::cast<CallInst>(hook)->addFnAttr(
            llvm::Attribute::get(hook->getContext(), kRaceFreeAttribute));
    }
  }

 private:
  static bool IsBlockBarrier(const Instruction& instruction) {
    return OperationOf(instruction) == Operation::kBarrier;
  }

  Uses UsesOf(CallInst& hook) {
    const Variables variables = VariablesOf(hook.getOperand(kObjectOperand));
    if (IsCallTo(hook, kBeforeAtomicHook)) return {.atomic = variables};
    return MayWrite(hook) ? Uses{.written = variables}
                          : Uses{.read = variables};
  }

  Variables VariablesOf(const llvm::Value* object) {
    constexpr Variables kAny = ~Variables{0};
    llvm::SmallVector<const llvm::Value*> roots;
    llvm::getUnderlyingObjects(object, roots, nullptr, /*MaxLookup=*/0);
    Variables variables = 0;
    for (const llvm::Value* root : roots) {
      if (IsCallTo(*root, kDeclareHook)) continue;
      if (!IsCallTo(*root, kFindHook)) return kAny;
      const llvm::Value* pointer =
          llvm::cast<CallInst>(root)->getOperand(1)->stripPointerCasts();
      if (ArgumentOffset(pointer)) continue;
      if (!llvm::isa<llvm::GlobalVariable>(pointer)) return kAny;
      if (!IsSharedAddress(*pointer)) continue;
      const size_t next = numbers_.size();
      variables |= Variables{1}
                   << numbers_.try_emplace(pointer, next).first->second % 64;
    }
    return variables;
  }

  std::vector<Instruction*> HooksFrom(Instruction* start) const {
    std::vector<Instruction*> hooks;
    llvm::SmallSetVector<Instruction*, 16> entries;
    entries.insert(start);
    for (size_t i = 0; i < entries.size(); ++i) {
      for (Instruction* at = entries[i]; at != nullptr && !IsBlockBarrier(*at);
           at = at->getNextNode()) {
        if (uses_.contains(at)) hooks.push_back(at);
        if (!at->isTerminator()) continue;
        for (llvm::BasicBlock* next : llvm::successors(at))
          entries.insert(&next->front());
      }
    }
    return hooks;
  }

  std::vector<Instruction*> starts_;
  llvm::DenseMap<Instruction*, Uses> uses_;
  llvm::DenseMap<const llvm::Value*, size_t> numbers_;
};

}  // namespace

void MarkRaceFreeAccesses(llvm::Function& kernel) { Intervals(kernel).Mark(); }

}  // namespace gpurtc::cpu::check
