#include "backends/cpu/engine/vector/vectorize.h"

#include "backends/cpu/engine/dump.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/vector/block_function.h"
#include "backends/cpu/engine/vector/hazards.h"
#include "backends/cpu/engine/vector/normalize.h"
#include "backends/cpu/engine/vector/profit.h"
#include "backends/cpu/engine/vector/scalar_loops.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu {
namespace {

// The scalar code was optimised already; this clears up after widening.
constexpr char kCleanUp[] =
    "function(mem2reg,simplifycfg,early-cse,adce,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";

class VectorKernel : public KernelCode {
 public:
  VectorKernel(KernelFrame frame, void* entry, uint64_t stack_size)
      : frame_(std::move(frame)),
        entry_(reinterpret_cast<void (*)(const ThreadState*)>(entry)),
        stack_size_(stack_size) {}

  absl::Status RunBlocks(const Launch& launch, uint64_t first,
                         uint64_t last) const override {
    return RunEachBlock(
        frame_, launch, first, last, stack_size_,
        [&](const RunningBlock& block) { entry_(&block.state); });
  }

 private:
  KernelFrame frame_;
  void (*entry_)(const ThreadState*);
  uint64_t stack_size_;
};

llvm::Function& DeclareBlockFunction(llvm::Function& scalar_entry) {
  llvm::LLVMContext& context = scalar_entry.getContext();
  llvm::Function* function = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                              {llvm::PointerType::getUnqual(context)}, false),
      llvm::Function::ExternalLinkage, "", scalar_entry.getParent());
  function->takeName(&scalar_entry);
  function->setDoesNotThrow();
  function->addFnAttr(llvm::Attribute::NullPointerIsValid);
  function->addDereferenceableParamAttr(0, sizeof(ThreadState));
  return *function;
}

}  // namespace

bool ObservesWarps(const std::vector<const llvm::Function*>& functions) {
  const auto observes = [](const llvm::Instruction& instruction) {
    const std::optional<Operation> operation = OperationOf(instruction);
    // Old code counts on a warp's volatile accesses running in lock step.
    return instruction.isVolatile() || operation == Operation::kLaneId ||
           (operation && IsWarpOperation(*operation));
  };
  return llvm::any_of(functions, [&](const llvm::Function* function) {
    return llvm::any_of(llvm::instructions(*function), observes);
  });
}

absl::StatusOr<Vectorized> Vectorize(llvm::Module& module,
                                     const PacketPlan& widest,
                                     llvm::TargetMachine& machine) {
  Dump(module, "extracted");
  RETURN_IF_ERROR(Normalize(module, widest));
  Dump(module, "normalized");
  llvm::Function& kernel = *module.getFunction(kEntrySymbol);
  PacketPlan plan = Narrowed(
      widest, std::max(WidestWorthwhile(kernel, machine), kLeastVectorWidth));
  const PacketMemory memory = LowerLocalMemory(kernel, plan.width);
  Dump(module, "local-memory");
  ASSIGN_OR_RETURN(const Regions regions, SplitAtBarriers(kernel));
  Dump(module, "regions");

  Shapes shapes(regions, plan, Scope::kPacket);
  RETURN_IF_ERROR(CheckLockStepIsSafe(regions, plan, shapes));
  // Local memory is already laid out for the plan's width.
  if (!plan.is_warp && memory.size == 0 && !VectorsPay(regions, shapes)) {
    plan = Narrowed(plan, 1);
    shapes = Shapes(regions, plan, Scope::kPacket);
  }

  llvm::Function& function = DeclareBlockFunction(kernel);
  BuildBlockFunction(function, regions, plan, shapes, memory);
  for (const Region& region : regions.list) region.function->eraseFromParent();
  BindBlockMemory(module,
                  [&](llvm::IRBuilderBase&) { return function.getArg(0); });
  Dump(module, "widened");
  RETURN_IF_ERROR(Verify(module));
  RETURN_IF_ERROR(RunPasses(module, kCleanUp, &machine));
  if (plan.width == 1) RETURN_IF_ERROR(TightenScalarLoops(function, machine));
  return Vectorized{.stack_size = FixedStackSize(function),
                    .width = plan.width};
}

std::unique_ptr<KernelCode> MakeVectorKernel(KernelFrame frame, void* entry,
                                             uint64_t stack_size) {
  return std::make_unique<VectorKernel>(std::move(frame), entry, stack_size);
}

}  // namespace gpurtc::cpu
