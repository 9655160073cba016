#include "backends/cpu/check/instrument.h"

#include "backends/cpu/check/access_hooks.h"
#include "backends/cpu/check/idioms.h"
#include "backends/cpu/check/meeting_hooks.h"
#include "backends/cpu/check/note_hooks.h"
#include "backends/cpu/check/provenance.h"
#include "backends/cpu/check/unwritten_hooks.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/dump.h"
#include "backends/cpu/engine/exchanges.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/reference/lowering.h"
#include "backends/cpu/engine/reference/points.h"
#include "backends/cpu/engine/wait_loops.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Attribute;
using llvm::Function;

// Inlining shows where a pointer came from, and tells apart the calls of one
// barrier. These bound what it may copy: a function, and in all.
constexpr uint64_t kLargestInlined = 20'000;
constexpr uint64_t kLargestWhole = 200'000;

// The maths library's functions mostly touch no memory but their own.
bool NeedsHooks(const Function& function) {
  return !function.isDeclaration() && (function.getSubprogram() != nullptr ||
                                       !function.doesNotAccessMemory());
}

class Inliner {
 public:
  // Returns its size once the callees that this marks are inlined.
  uint64_t Visit(Function& function) {
    if (const auto [known, is_new] = sizes_.try_emplace(&function, kRecursive);
        !is_new)
      return known->second;
    uint64_t size = function.getInstructionCount();
    for (llvm::Instruction* instruction : InstructionsOf(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
      Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
      if (callee == nullptr || !NeedsHooks(*callee)) continue;
      const uint64_t added = Visit(*callee);
      if (added == kRecursive ||
          (!callee->hasOneUse() &&
           (added > kLargestInlined || size + added > kLargestWhole)))
        continue;
      call->addFnAttr(Attribute::AlwaysInline);
      size += added;
    }
    return sizes_[&function] = size;
  }

 private:
  static constexpr uint64_t kRecursive = UINT64_MAX;

  llvm::DenseMap<Function*, uint64_t> sizes_;
};

// Removes the attributes that let LLVM assume things: the hooks add side
// effects, and a buggy program's pointers may be null or dangling.
template <typename Holder>
void DropAttributes(Holder& holder, unsigned arguments) {
  llvm::AttributeMask dropped;
  for (const auto kind :
       {Attribute::Memory, Attribute::Speculatable, Attribute::WillReturn,
        Attribute::NoSync, Attribute::NoFree, Attribute::MustProgress,
        Attribute::NonNull, Attribute::Dereferenceable, Attribute::Captures,
        Attribute::ReadOnly, Attribute::ReadNone, Attribute::WriteOnly,
        Attribute::Initializes, Attribute::NoAlias})
    dropped.addAttribute(kind);
  holder.removeFnAttrs(dropped);
  holder.removeRetAttrs(dropped);
  for (unsigned i = 0; i < arguments; ++i) holder.removeParamAttrs(i, dropped);
}

void DropAttributes(Function& function) {
  for (llvm::Instruction* instruction : InstructionsOf(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
    const Function* callee =
        call != nullptr ? call->getCalledFunction() : nullptr;
    if (instruction->isLifetimeStartOrEnd() ||
        llvm::isa<llvm::AssumeInst>(instruction)) {
      instruction->eraseFromParent();
    } else if (call != nullptr && (callee == nullptr || NeedsHooks(*callee))) {
      DropAttributes(*call, call->arg_size());
    }
  }
  DropAttributes(function, function.arg_size());
}

}  // namespace

absl::StatusOr<ArgumentUses> AddHooks(llvm::Module& module, uint32_t lanes,
                                      Kinds kinds, Sites& sites) {
  const bool follows_unwritten = kinds.Has(Kind::kUninitialized);
  for (Function& function : module) {
    if (!follows_unwritten || !NeedsHooks(function)) continue;
    TagSplitPadding(function);
    MarkUnwrittenLocals(function);
  }
  RETURN_IF_ERROR(RunPasses(module, "function(mem2reg)"));
  Inliner inliner;
  for (Function& function : module) inliner.Visit(function);
  RETURN_IF_ERROR(
      RunPasses(module, "always-inline,globaldce,function(mem2reg)"));
  std::vector<Function*> functions;
  for (Function& function : module) {
    if (NeedsHooks(function)) functions.push_back(&function);
  }

  HookBuilder hooks(module, kinds, sites);
  for (Function* function : functions) {
    DropAttributes(*function);
    WeakenMatrixSyncs(*function);
    // A copy that is split has no type to tell its padding by, so leave whole
    // those from one argument's memory to another's.
    SplitOverlappingCopies(*function, ~ExclusivePointers{0});
    MarkExchanges(*function);
    HookAggregates(*function, hooks);
  }
  RETURN_IF_ERROR(RunPasses(module, "function(sroa<preserve-cfg>)"));
  for (Function* function : functions) {
    // The hooks themselves load and store, so take the list first.
    const std::vector<llvm::Instruction*> instructions =
        InstructionsOf(*function);
    HookMeetings(*function, instructions, lanes, hooks);
    HookAccesses(*function, instructions, hooks);
    if (follows_unwritten) HookUnwrittenValues(*function, hooks);
    AddProvenance(*function);
    HookNotes(*function);
  }
  Dump(module, "hooked");
  return FindArgumentUses(module);
}

absl::StatusOr<uint64_t> LowerHooksForFibers(llvm::Module& module,
                                             llvm::TargetMachine& machine,
                                             Kinds kinds, Sites& sites,
                                             std::vector<SourcePlace>& places) {
  for (Function& function : module) {
    if (NeedsHooks(function)) MarkWaitLoops(function);
  }
  HookBuilder hooks(module, kinds, sites);
  RETURN_IF_ERROR(OptimizeForFibers(module, machine));
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    HookShuffledValues(function, hooks);
    MarkMeetings(function, /*only_observed=*/false);
    HookBuilder::BindNotes(function, [](llvm::IRBuilderBase& builder) {
      return LoadStateField(builder, CurrentThreadState(builder),
                            offsetof(DeviceThreadState, checker),
                            builder.getPtrTy());
    });
  }
  RETURN_IF_ERROR(NumberPoints(module, places));
  DropSourceLines(module);
  const uint64_t local_size = BindToFibers(module);
  RETURN_IF_ERROR(Verify(module));
  RETURN_IF_ERROR(
      RunPasses(module, "function(early-cse,simplifycfg)", &machine));
  return local_size;
}

}  // namespace gpurtc::cpu::check
