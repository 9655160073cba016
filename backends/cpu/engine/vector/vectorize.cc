#include "backends/cpu/engine/vector/vectorize.h"

#include "backends/cpu/engine/access_guards.h"
#include "backends/cpu/engine/dump.h"
#include "backends/cpu/engine/exchanges.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/vector/block_function.h"
#include "backends/cpu/engine/vector/matrices.h"
#include "backends/cpu/engine/vector/normalize.h"
#include "backends/cpu/engine/vector/profit.h"
#include "backends/cpu/engine/vector/resumable_function.h"
#include "backends/cpu/engine/vector/scalar_loops.h"
#include "backends/cpu/engine/vector/strategy.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::Function;

// The scalar code was optimised already; these clear up after widening.
constexpr char kCleanUp[] =
    "function(mem2reg,simplifycfg,early-cse,adce,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";
constexpr char kCleanUpFrameAccesses[] =
    "function(mem2reg,simplifycfg,early-cse<memssa>,adce,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";

// Its first parameter is the block's DeviceThreadState.
Function& ReplaceEntry(Function& scalar_entry, llvm::FunctionType* type) {
  Function* function = Function::Create(type, Function::ExternalLinkage, "",
                                        scalar_entry.getParent());
  function->takeName(&scalar_entry);
  function->setDoesNotThrow();
  function->addFnAttr(llvm::Attribute::NullPointerIsValid);
  function->addDereferenceableParamAttr(0, sizeof(DeviceThreadState));
  return *function;
}

absl::Status Finish(Function& entry, const Regions& regions,
                    const char* clean_up, llvm::TargetMachine& machine) {
  llvm::Module& module = *entry.getParent();
  for (const Region& region : regions.list) region.function->eraseFromParent();
  DropSourceLines(module);
  BindBlockMemory(module,
                  [&](llvm::IRBuilderBase&) { return entry.getArg(0); });
  Dump(module, "widened");
  RETURN_IF_ERROR(Verify(module));
  return RunPasses(module, clean_up, &machine);
}

absl::StatusOr<MachineCode> MakeStraight(Function& kernel, PacketPlan plan,
                                         const PacketMemory& memory,
                                         llvm::TargetMachine& machine,
                                         Instrumentation* instrumentation) {
  DropSourceLines(*kernel.getParent());
  ASSIGN_OR_RETURN(const Regions regions, SplitAtBarriers(kernel));
  Dump(*kernel.getParent(), "regions");
  Shapes shapes(regions, plan, Scope::kPacket);
  // Local memory is already laid out for the plan's width.
  if (!plan.is_warp && memory.size == 0 &&
      !IsWorthVectorizing(regions, shapes)) {
    plan = Narrowed(plan, 1);
    shapes = Shapes(regions, plan, Scope::kPacket);
  }

  llvm::IRBuilder<> types(kernel.getContext());
  Function& entry = ReplaceEntry(
      kernel,
      llvm::FunctionType::get(types.getVoidTy(), types.getPtrTy(), false));
  BuildBlockFunction(entry, regions, plan, shapes, memory, instrumentation);
  RETURN_IF_ERROR(Finish(entry, regions, kCleanUp, machine));
  if (plan.width == 1) RETURN_IF_ERROR(TightenScalarLoops(entry, machine));
  MachineCode code;
  code.facts.width = plan.width;
  return code;
}

absl::StatusOr<MachineCode> MakeResumable(Function& kernel,
                                          const PacketPlan& plan,
                                          const PacketMemory& memory,
                                          llvm::TargetMachine& machine,
                                          Instrumentation* instrumentation) {
  ASSIGN_OR_RETURN(const Regions whole, AsOneRegion(kernel));
  Dump(*kernel.getParent(), "regions");
  Function& entry =
      ReplaceEntry(kernel, ResumableFunctionType(kernel.getContext()));
  MachineCode code;
  code.frames =
      BuildResumableFunction(entry, plan, Shapes(whole, plan, Scope::kPacket),
                             code.places, instrumentation);
  code.frames.sizes.local_memory = memory.size;
  code.facts.width = plan.width;
  code.facts.blocks_may_wait =
      llvm::any_of(code.frames.points, [](const ResumePoint& point) {
        return !point.operation || point.operation == Operation::kGridSync;
      });
  RETURN_IF_ERROR(Finish(entry, whole, kCleanUpFrameAccesses, machine));
  return code;
}

absl::StatusOr<MachineCode> MakePackets(Function& kernel,
                                        const Strategy& strategy,
                                        uint64_t stage_size,
                                        llvm::TargetMachine& machine,
                                        Instrumentation* instrumentation) {
  llvm::Module& module = *kernel.getParent();
  const PacketMemory memory =
      LowerLocalMemory(kernel, strategy.plan.width, stage_size);
  Dump(module, "local-memory");
  ASSIGN_OR_RETURN(MachineCode code,
                   strategy.is_resumable
                       ? MakeResumable(kernel, strategy.plan, memory, machine,
                                       instrumentation)
                       : MakeStraight(kernel, strategy.plan, memory, machine,
                                      instrumentation));
  code.facts.stack_size = FixedStackSize(*module.getFunction(kEntrySymbol));
  return code;
}

}  // namespace

absl::StatusOr<MachineCode> Vectorize(llvm::Module& module,
                                      const Variant& variant,
                                      llvm::TargetMachine& machine,
                                      bool trusts_arguments) {
  Dump(module, "extracted");
  const uint64_t stage_size = StageMatrixProducts(module, variant.warps.lanes);
  RETURN_IF_ERROR(Normalize(module, variant.whole_warps));
  Dump(module, "normalized");
  Function& kernel = *module.getFunction(kEntrySymbol);
  const bool exclusion_spares_copies =
      SplitOverlappingCopies(kernel, variant.exclusive);
  ASSIGN_OR_RETURN(const Strategy strategy,
                   ChooseStrategy(kernel, variant, machine));
  std::vector<TrustedPointer> trusted = GuardAccesses(kernel, trusts_arguments);
  ASSIGN_OR_RETURN(MachineCode code,
                   MakePackets(kernel, strategy, stage_size, machine, nullptr));
  code.trusted = std::move(trusted);
  // Packets that happen to be warps keep lock step whatever the arguments.
  const bool runs_warps =
      strategy.plan.by_rows == variant.whole_warps.by_rows &&
      code.facts.width == variant.whole_warps.width;
  if ((strategy.needs_exclusive_pointers && !runs_warps) ||
      exclusion_spares_copies)
    code.facts.assumed_exclusive = variant.exclusive;
  return code;
}

absl::StatusOr<MachineCode> VectorizeInstrumented(
    llvm::Module& module, const Variant& variant, llvm::TargetMachine& machine,
    Instrumentation& instrumentation) {
  RETURN_IF_ERROR(Normalize(module, variant.whole_warps));
  Dump(module, "normalized");
  Function& kernel = *module.getFunction(kEntrySymbol);
  RETURN_IF_ERROR(instrumentation.Adapt(kernel, variant));
  ASSIGN_OR_RETURN(const Strategy strategy,
                   ChooseStrategyForWarps(kernel, variant));
  RETURN_IF_ERROR(instrumentation.Finish(kernel, strategy.is_resumable,
                                         strategy.plan.lanes_may_part));
  return MakePackets(kernel, strategy, /*stage_size=*/0, machine,
                     &instrumentation);
}

}  // namespace gpurtc::cpu
