#include "backends/cpu/engine/jit.h"

#include <dlfcn.h>

#include <mutex>
#include <vector>

#include "backends/cpu/engine/dump.h"
#include "llvm/ExecutionEngine/RuntimeDyld.h"
#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

// Holds one object's sections, all within reach of 32-bit relocations.
class CodeMemory : public llvm::SectionMemoryManager {
 public:
  explicit CodeMemory(const SymbolTable& imports)
      : SectionMemoryManager(nullptr, /*ReserveAlloc=*/true),
        imports_(imports) {}

  uint64_t getSymbolAddress(const std::string& name) override {
    const auto found = imports_.find(name);
    return reinterpret_cast<uint64_t>(found != imports_.end()
                                          ? found->second
                                          : dlsym(RTLD_DEFAULT, name.c_str()));
  }

  // Device code throws nothing.
  void registerEHFrames(uint8_t* /*address*/, uint64_t /*load_address*/,
                        size_t /*size*/) override {}

 private:
  const SymbolTable& imports_;  // Read only while loading.
};

class HostJit : public Jit {
 public:
  explicit HostJit(llvm::TargetMachine* machine) : machine_(machine) {}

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
    llvm::SmallString<0> object;
    llvm::raw_svector_ostream stream(object);
    llvm::legacy::PassManager passes;
    if (machine_->addPassesToEmitFile(passes, stream, nullptr,
                                      llvm::CodeGenFileType::ObjectFile)) {
      return MakeError(ErrorKind::kNotSupported,
                       "LLVM cannot generate code for this CPU.");
    }
    passes.run(module);
    DumpObject(module, object.str());
    return object.str().str();
  }

  absl::StatusOr<SymbolTable> Load(const std::string& bytes,
                                   const SymbolTable& imports) override {
    auto object = llvm::object::ObjectFile::createObjectFile({bytes, "kernel"});
    if (!object)
      return MakeError(ErrorKind::kInternal,
                       llvm::toString(object.takeError()));

    CodeMemory& memory =
        *memories_.emplace_back(std::make_unique<CodeMemory>(imports));
    llvm::RuntimeDyld linker(memory, memory);
    linker.loadObject(**object);
    if (!linker.hasError()) linker.resolveRelocations();
    std::string error = linker.getErrorString().str();
    if (linker.hasError() || memory.finalizeMemory(&error)) {
      return MakeError(ErrorKind::kInternal, "Cannot load machine code: %s",
                       error);
    }

    SymbolTable exports;
    for (const auto& [name, symbol] : linker.getSymbolTable()) {
      exports[name.str()] =
          llvm::jitTargetAddressToPointer<void*>(symbol.getAddress());
    }
    return exports;
  }

 private:
  std::unique_ptr<llvm::TargetMachine> machine_;
  std::vector<std::unique_ptr<CodeMemory>> memories_;
};

std::string HostFeatures(const llvm::Triple& triple) {
  llvm::SubtargetFeatures features;
  for (const auto& feature : llvm::sys::getHostCPUFeatures()) {
    features.AddFeature(feature.first(), feature.second);
  }
  // Otherwise a masked gather becomes a branch per lane on AMD's CPUs.
  if (triple.isX86()) features.AddFeature("fast-gather");
  return features.getString();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Jit>> Jit::Create() {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  // Asking is slow in a virtual machine, where CPUID traps.
  static const llvm::Triple triple(llvm::sys::getProcessTriple());
  static const std::string cpu = llvm::sys::getHostCPUName().str();
  static const std::string features = HostFeatures(triple);

  std::string error;
  const llvm::Target* target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) return MakeError(ErrorKind::kNotSupported, error);
  llvm::TargetOptions options;
  options.TrapUnreachable = true;
  return std::make_unique<HostJit>(target->createTargetMachine(
      triple, cpu, features, options, llvm::Reloc::PIC_, llvm::CodeModel::Small,
      llvm::CodeGenOptLevel::Default));
}

}  // namespace gpurtc::cpu
