#include "backends/cpu/engine/module_compiler.h"

#include "backends/cpu/check/module_checker.h"
#include "backends/cpu/engine/code_cache.h"
#include "backends/cpu/engine/debugging.h"
#include "backends/cpu/engine/dump.h"
#include "backends/cpu/engine/extract.h"
#include "backends/cpu/engine/gpu_semantics.h"
#include "backends/cpu/engine/host_calls.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/reference/lowering.h"
#include "backends/cpu/engine/reference/points.h"
#include "backends/cpu/engine/reference/scheduler.h"
#include "backends/cpu/engine/retarget.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/variables.h"
#include "backends/cpu/engine/vector/kernels.h"
#include "backends/cpu/engine/vector/vectorize.h"
#include "ir/matrix/expansion.h"
#include "ir/module_tools.h"
#include "ir/source_lines.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

// LLVM's own handler would print remarks, and exit on an error.
void OnDiagnostic(const llvm::DiagnosticInfo* diagnostic, void* /*context*/) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  std::string message;
  llvm::raw_string_ostream stream(message);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
  llvm::report_fatal_error(message.c_str());
}

class LlvmModuleCompiler : public ModuleCompiler {
 public:
  explicit LlvmModuleCompiler(WarpModel warps) : warps_(warps) {
    context_.setDiagnosticHandlerCallBack(OnDiagnostic);
    context_.setDiscardValueNames(true);
    AddHostCalls(symbols_);
    AddSchedulerSymbols(symbols_);
  }

  absl::Status Load(const Image& image, EngineChoice engine,
                    const check::Request* checks) {
    ASSIGN_OR_RETURN(jit_, Jit::Create());
    ASSIGN_OR_RETURN(module_, ReadBitcode(image.bitcode, context_));
    jit_->Adopt(*module_);
    Dump(*module_, "loaded");
    if (checks != nullptr) {
      purpose_ = Purpose::kChecking;
    } else if (DescribesVariables(*module_) &&
               (engine == EngineChoice::kReference ||
                (engine == EngineChoice::kAuto && DebuggerIsAttached()))) {
      purpose_ = Purpose::kDebugging;
      source_copies_.Write(*module_);
      ShowVariablesToDebugger(*module_);
    } else {
      // The lines stay, to say where a deadlock is.
      if (DescribesVariables(*module_))
        llvm::stripNonLineTableDebugInfo(*module_);
      cache_.emplace(image, warps_, jit_->Describe());
    }
    RETURN_IF_ERROR(Retarget(*module_, warps_.lanes));
    // The checker follows each value from lane to lane.
    if (checks != nullptr) matrix::ExpandProducts(*module_, warps_.lanes);
    Dump(*module_, "retargeted");
    const uint64_t gap = checks != nullptr ? check::ModuleChecker::kGap : 0;
    std::vector<SharedVariable> shared = LayOutSharedMemory(*module_, gap);
    dynamic_shared_offset_ = shared.back().offset;
    Dump(*module_, "shared-memory");
    RETURN_IF_ERROR(variables_.Allocate(*module_, symbols_, gap));
    if (checks != nullptr)
      checker_.emplace(*checks, warps_, *module_, std::move(shared), symbols_);
    RETURN_IF_ERROR(LoadAddressedFunctions());
    return Variables::Initialize(*module_, symbols_);
  }

  absl::StatusOr<void*> AddressOf(const VariableInfo& variable) const override {
    const auto found = symbols_.find(DeviceSymbol(variable.name));
    if (found != symbols_.end()) return found->second;
    return MakeError(ErrorKind::kInvalidImage,
                     "The image lists the variable %s but lacks it.",
                     variable.name);
  }

  const char* WhyFibersAreNeeded() const override {
    return purpose_ == Purpose::kDebugging ? "it is compiled for a debugger"
                                           : nullptr;
  }

  absl::StatusOr<std::unique_ptr<KernelCode>> CompileForFibers(
      const KernelInfo& kernel) override {
    ASSIGN_OR_RETURN(
        const MachineCode code,
        FindOrMake(kernel.name, "fibers", [&]() -> absl::StatusOr<MachineCode> {
          ASSIGN_OR_RETURN(const std::unique_ptr<llvm::Module> module,
                           ExtractKernel(*module_, kernel, purpose_));
          return GenerateForFibers(*module);
        }));
    ASSIGN_OR_RETURN(const SymbolTable exports,
                     jit_->Load(code.object, symbols_));
    return Checked(
        kernel,
        MakeFiberKernel(Describe(kernel, code), exports.at(kEntrySymbol),
                        code.facts.stack_size, code.facts.blocks_may_wait));
  }

  absl::StatusOr<VectorCode> CompileForVectors(const KernelInfo& kernel,
                                               const Variant& variant,
                                               bool trusts_arguments) override {
    ASSIGN_OR_RETURN(
        const MachineCode code,
        FindOrMake(
            kernel.name,
            variant.ToString() + (trusts_arguments ? "" : "; guarded"),
            [&]() -> absl::StatusOr<MachineCode> {
              ASSIGN_OR_RETURN(const std::unique_ptr<llvm::Module> module,
                               ExtractKernel(*module_, kernel, purpose_));
              ASSIGN_OR_RETURN(
                  MachineCode described,
                  checker_
                      ? checker_->Vectorize(*module, variant, jit_->machine())
                      : Vectorize(*module, variant, jit_->machine(),
                                  trusts_arguments));
              return Generate(*module, std::move(described));
            }));
    ASSIGN_OR_RETURN(const SymbolTable exports,
                     jit_->Load(code.object, symbols_));
    Log(LogLevel::kInfo, "%s runs on the vector engine, in packets of %d%s.",
        kernel.name, code.facts.width,
        code.is_resumable() ? " that can wait" : "");
    return VectorCode{
        Checked(kernel, MakeVectorKernel(Describe(kernel, code),
                                         exports.at(kEntrySymbol), code)),
        code.facts.assumed_exclusive, code.trusted};
  }

 private:
  // Code for the checker or a debugger refers to what only this process has.
  absl::StatusOr<MachineCode> FindOrMake(
      const std::string& name, const std::string& variant,
      absl::FunctionRef<absl::StatusOr<MachineCode>()> make) const {
    return cache_ ? cache_->FindOrMake(name, variant, make) : make();
  }

  absl::StatusOr<MachineCode> Generate(llvm::Module& module, MachineCode code) {
    ASSIGN_OR_RETURN(code.object, jit_->Compile(module));
    code.facts.cpu_flushes_subnormals = FlushesInHardware(module);
    return code;
  }

  // The result's facts and places cover the functions that it may call through
  // pointers.
  absl::StatusOr<MachineCode> GenerateForFibers(llvm::Module& module) {
    matrix::ExpandProducts(module, warps_.lanes);
    Dump(module, "extracted");
    MachineCode code = addressed_;
    ASSIGN_OR_RETURN(
        const uint64_t stack_size,
        checker_ ? checker_->Lower(module, jit_->machine(), code.places)
        : purpose_ == Purpose::kDebugging
            ? LowerForStepping(module, code.places)
            : LowerForFibers(module, jit_->machine(), code.places));
    code.facts.stack_size += stack_size;
    code.facts.blocks_may_wait |= MayWaitForOtherBlocks(module);
    return Generate(module, std::move(code));
  }

  // Only fibers call through pointers.
  absl::Status LoadAddressedFunctions() {
    ASSIGN_OR_RETURN(const std::unique_ptr<llvm::Module> module,
                     ExtractAddressedFunctions(*module_, purpose_));
    if (module == nullptr) return absl::OkStatus();
    ASSIGN_OR_RETURN(addressed_,
                     FindOrMake("the addressed functions", "fibers",
                                [&] { return GenerateForFibers(*module); }));
    ASSIGN_OR_RETURN(
        const SymbolTable exports,
        jit_->Load(std::exchange(addressed_.object, {}), symbols_));
    symbols_.insert(exports.begin(), exports.end());
    return absl::OkStatus();
  }

  std::unique_ptr<KernelCode> Checked(const KernelInfo& kernel,
                                      std::unique_ptr<KernelCode> code) const {
    return checker_ ? checker_->Check(kernel.name, std::move(code))
                    : std::move(code);
  }

  LoadedKernel Describe(const KernelInfo& kernel,
                        const MachineCode& code) const {
    return {.name = kernel.name,
            .warps = warps_,
            .argument_size = kernel.ParameterSize(),
            .dynamic_shared_offset = dynamic_shared_offset_,
            .constant_memory = variables_.constant_memory(),
            .cpu_flushes_subnormals = code.facts.cpu_flushes_subnormals,
            .places = code.places};
  }

  WarpModel warps_;
  Purpose purpose_ = Purpose::kRunning;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::unique_ptr<Jit> jit_;
  std::optional<CodeCache> cache_;
  Variables variables_;
  std::optional<check::ModuleChecker> checker_;
  SourceCopies source_copies_;
  SymbolTable symbols_;
  uint64_t dynamic_shared_offset_ = 0;
  MachineCode addressed_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ModuleCompiler>> ModuleCompiler::Create(
    const Image& image, WarpModel warps, EngineChoice engine,
    const check::Request* checks) {
  auto compiler = std::make_unique<LlvmModuleCompiler>(warps);
  RETURN_IF_ERROR(compiler->Load(image, engine, checks));
  return compiler;
}

}  // namespace gpurtc::cpu
