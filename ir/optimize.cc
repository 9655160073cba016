#include "ir/optimize.h"

#include <tuple>

#include "ir/analysis/waiting.h"
#include "ir/shared_addresses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/ExpandVariadics.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// `code` is a module or a function.
template <typename Code>
llvm::Error Run(Code& code, llvm::StringRef pipeline,
                llvm::TargetMachine* machine = nullptr,
                const llvm::PipelineTuningOptions& tuning = {}) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graphs;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(call_graphs);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, call_graphs, modules);
  llvm::PassManager<Code> passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    return error;
  passes.run(code, std::get<llvm::AnalysisManager<Code>&>(
                       std::tie(modules, functions)));
  return llvm::Error::success();
}

}  // namespace

absl::Status RunPasses(llvm::Module& module, const char* pipeline,
                       llvm::TargetMachine* machine) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.LoopInterleaving = false;
  if (llvm::Error error = Run(module, pipeline, machine, tuning))
    return MakeError(ErrorKind::kInternal, llvm::toString(std::move(error)));
  return absl::OkStatus();
}

void Optimize(llvm::Module& module, llvm::TargetMachine& machine) {
  ForbidTablesOfSharedAddresses(module);
  llvm::cantFail(Run(module, "default<O2>", &machine));
}

void MakeReducible(llvm::Function& function) {
  if (function.isDeclaration() || !HasIrreducibleCycles(function)) return;
  // LLVM 22's fix-irreducible takes no switch, and loses phi values unless
  // each edge into the cycle has a block of its own.
  llvm::cantFail(Run(
      function,
      "lower-switch,unreachableblockelim,break-crit-edges,fix-irreducible"));
}

void RemoveDeadCode(llvm::Module& module) {
  llvm::cantFail(
      Run(module,
          "always-inline,function(sroa),ipsccp,cgscc(inline,function(sroa,"
          "early-cse,sccp,simplifycfg,adce)),globaldce"));
}

void ExposeDataFlow(llvm::Module& module) {
  llvm::cantFail(Run(module, "function(sroa,instsimplify,sccp,dce)"));
}

void UnrollAndSimplify(llvm::Module& module) {
  llvm::cantFail(
      Run(module,
          "function(simplifycfg,loop(loop-rotate,loop-unroll-full),sroa,"
          "early-cse,simplifycfg,loop(loop-unroll-full),sroa,early-cse,"
          "instsimplify,simplifycfg,adce)"));
}

void ExpandVariadics(llvm::Module& module) {
  llvm::ModuleAnalysisManager unused;
  llvm::ExpandVariadicsPass(llvm::ExpandVariadicsMode::Lowering)
      .run(module, unused);
}

}  // namespace gpurtc
