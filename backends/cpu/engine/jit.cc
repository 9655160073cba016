#include "backends/cpu/engine/jit.h"

#include <chrono>
#include <mutex>
#include <vector>

#include "absl/strings/match.h"
#include "backends/cpu/engine/dump.h"
#include "ir/llvm_guard.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "support/error.h"
#include "support/log.h"
#include "support/resource_meter.h"

namespace gpurtc::cpu {
namespace {

absl::StatusOr<std::unique_ptr<llvm::TargetMachine>> MakeMachine(
    const std::string& cpu, const std::string& features) {
  const llvm::Triple triple(llvm::sys::getProcessTriple());
  llvm::SubtargetFeatures tuned(features);
  // Otherwise a masked gather becomes a branch per lane on AMD's CPUs.
  if (triple.isX86()) tuned.AddFeature("fast-gather");

  std::string error;
  const llvm::Target* target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) return MakeError(ErrorKind::kNotSupported, error);
  llvm::TargetOptions options;
  options.TrapUnreachable = true;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, cpu, tuned.getString(), options, llvm::Reloc::PIC_,
      llvm::CodeModel::Small, llvm::CodeGenOptLevel::Default));
}

absl::StatusOr<std::string> Generate(llvm::TargetMachine& machine,
                                     llvm::Module& module) {
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                  llvm::CodeGenFileType::ObjectFile)) {
    return MakeError(ErrorKind::kNotSupported,
                     "LLVM cannot generate code for this CPU.");
  }
  passes.run(module);
  return object.str().str();
}

// Leaves `module` and its context as they are, however this ends.
absl::StatusOr<std::string> GenerateFromCopy(llvm::TargetMachine& machine,
                                             const llvm::Module& module) {
  llvm::SmallString<0> bitcode;
  llvm::raw_svector_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  llvm::LLVMContext context;
  context.setDiscardValueNames(module.getContext().shouldDiscardValueNames());
  context.setDiagnosticHandlerCallBack(
      module.getContext().getDiagnosticHandlerCallBack(),
      module.getContext().getDiagnosticContext());
  auto copy = llvm::parseBitcodeFile({bitcode, module.getName()}, context);
  if (!copy)
    return MakeError(ErrorKind::kInternal, llvm::toString(copy.takeError()));
  return Generate(machine, **copy);
}

class HostJit : public Jit {
 public:
  explicit HostJit(std::unique_ptr<llvm::TargetMachine> machine)
      : machine_(std::move(machine)) {}

  llvm::TargetMachine& machine() override { return *machine_; }

  void Adopt(llvm::Module& module) override {
    module.setTargetTriple(machine_->getTargetTriple());
    module.setDataLayout(machine_->createDataLayout());
  }

  std::string Describe() const override {
    return (machine_->getTargetCPU() + " " + machine_->getTargetFeatureString())
        .str();
  }

  absl::StatusOr<std::string> Compile(llvm::Module& module) override {
    Dump(module, "final");
    absl::StatusOr<std::string> object =
        machine_->getMCSubtargetInfo()->checkFeatures("+avx512f")
            ? GenerateOrNarrow(module)
            : Generate(*machine_, module);
    if (object.ok()) DumpObject(module, *object);
    return object;
  }

  absl::StatusOr<SymbolTable> Load(const std::string& bytes,
                                   const SymbolTable& imports) override {
    ASSIGN_OR_RETURN(auto loaded, LoadedObject::Load(bytes, imports));
    return objects_.emplace_back(std::move(loaded))->exports();
  }

 private:
  // For AVX-512, LLVM 22's DAG combiner never finishes some sums of masks. So
  // code generation has a time limit. Past it, the copy of the module and the
  // target machine are abandoned, and the module is compiled for AVX2.
  absl::StatusOr<std::string> GenerateOrNarrow(llvm::Module& module) {
    using namespace std::chrono_literals;
    if (expendable_machine_ == nullptr) {
      ASSIGN_OR_RETURN(expendable_machine_,
                       MakeMachine(machine_->getTargetCPU().str(),
                                   machine_->getTargetFeatureString().str()));
    }
    std::string object;
    {
      const ResourceMeter meter(
          {.processor_time = 500ms + 2ms * module.getInstructionCount(),
           .memory = SIZE_MAX / 2});
      const auto generate = [&]() -> absl::Status {
        auto machine = std::move(expendable_machine_);
        ASSIGN_OR_RETURN(object, GenerateFromCopy(*machine, module));
        expendable_machine_ = std::move(machine);
        return absl::OkStatus();
      };
      if (RunGuarded(ErrorKind::kInternal, generate).ok()) return object;
    }
    Log(LogLevel::kInfo, "%s gets AVX2 code, since LLVM gave none for AVX-512.",
        module.getName().str());
    ASSIGN_OR_RETURN(const auto narrow, MakeMachine("x86-64-v3", ""));
    return Generate(*narrow, module);
  }

  std::unique_ptr<llvm::TargetMachine> machine_;
  std::unique_ptr<llvm::TargetMachine> expendable_machine_;
  std::vector<std::unique_ptr<LoadedObject>> objects_;
};

struct InstructionSet {
  std::string_view name;
  const char* cpu;
  const char* needed_feature;
};

constexpr InstructionSet kInstructionSets[] = {
    {"sse4", "x86-64-v2", "+sse4.2"},
    {"avx2", "x86-64-v3", "+avx2"},
    {"avx512", "x86-64-v4", "+avx512vl"}};

std::string HostFeatures() {
  llvm::SubtargetFeatures features;
  for (const auto& feature : llvm::sys::getHostCPUFeatures()) {
    features.AddFeature(feature.first(), feature.second);
  }
  return features.getString();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Jit>> Jit::Create() {
  // Asking is slow in a virtual machine, where CPUID traps.
  static const auto* const cpu = new std::string(llvm::sys::getHostCPUName());
  static const auto* const features = new std::string(HostFeatures());
  const char* chosen = std::getenv("GPURTC_CPU");
  if (chosen == nullptr || *chosen == '\0' ||
      absl::EqualsIgnoreCase(chosen, "native"))
    return CreateFor(*cpu, *features);
  std::string choices = "native";
  for (const InstructionSet& set : kInstructionSets) {
    if (!absl::StrContains(*features, set.needed_feature)) continue;
    if (llvm::StringRef(chosen).equals_insensitive(set.name))
      return CreateFor(set.cpu, "");
    choices.append(", ").append(set.name);
  }
  const std::string message = absl::StrFormat(
      "GPURTC_CPU is \"%s\"; on this CPU the choices are %s.", chosen, choices);
  Log(LogLevel::kWarn, "%s", message);
  return MakeError(ErrorKind::kNotSupported, message);
}

absl::StatusOr<std::unique_ptr<Jit>> Jit::CreateFor(
    const std::string& cpu, const std::string& features) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  ASSIGN_OR_RETURN(auto machine, MakeMachine(cpu, features));
  return std::make_unique<HostJit>(std::move(machine));
}

}  // namespace gpurtc::cpu
