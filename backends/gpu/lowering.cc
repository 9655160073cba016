#include "backends/gpu/lowering.h"

#include "ir/llvm_guard.h"
#include "ir/module_tools.h"
#include "ir/ptx_envelope.h"
#include "ir/ptx_writer.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "support/cache/disk_cache.h"
#include "support/embedded_files.h"
#include "support/error.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_nvvm_operations[];

namespace gpurtc::gpu {
namespace {

// The host may ask for a variable that no kernel reads, or write to one that no
// kernel writes.
void KeepVariables(llvm::Module& module, const Image& image) {
  for (const VariableInfo& info : image.variables) {
    llvm::GlobalVariable* variable = module.getNamedGlobal(info.name);
    if (variable == nullptr) continue;
    variable->setLinkage(llvm::GlobalValue::ExternalLinkage);
    if (!variable->isConstant()) variable->setExternallyInitialized(true);
  }
}

// Replaces portable maths with what the hardware has an instruction for.
void UseNativeFunctions(llvm::Module& module) {
  const std::unique_ptr<llvm::Module> library =
      llvm::cantFail(llvm::getLazyBitcodeModule(
          {gpurtc_nvvm_operations->contents(), "operations"},
          module.getContext()));
  for (llvm::Function& portable : module) {
    // Linking gives copies of a function suffixes such as ".1".
    const llvm::Function* native = library->getFunction(
        "gpurtc.native." + portable.getName().split('.').first.str());
    if (native != nullptr && portable.hasLocalLinkage() &&
        native->getFunctionType() == portable.getFunctionType())
      portable.replaceAllUsesWith(
          module
              .getOrInsertFunction(native->getName(), native->getFunctionType())
              .getCallee());
  }
}

absl::StatusOr<std::string> Lower(Image image, const std::string& target) {
  RETURN_IF_ERROR(RunGuarded(ErrorKind::kInvalidImage, [&]() -> absl::Status {
    std::string errors;
    const std::unique_ptr<llvm::LLVMContext> context = MakeContext(errors);
    ASSIGN_OR_RETURN(const std::unique_ptr<llvm::Module> module,
                     ReadBitcode(image.bitcode, *context));
    KeepVariables(*module, image);
    UseNativeFunctions(*module);
    image.bitcode = WriteBitcode(*module);
    return absl::OkStatus();
  }));
  const absl::StatusOr<std::string> ptx = WritePtx(image, target);
  if (!ptx.ok())
    return MakeError(ErrorKind::kInvalidImage,
                     std::string(ptx.status().message()));
  return std::string(WithoutSeal(*ptx));
}

}  // namespace

absl::StatusOr<std::string> PtxFor(const Image& image,
                                   const std::string& target) {
  const DiskCache cache;
  const CacheFields key = {"PTX for a card", target, WriteImage(image)};
  if (const std::optional<CacheFields> found = cache.Find(key);
      found && found->size() == 1)
    return found->front();
  absl::StatusOr<std::string> ptx = Lower(image, target);
  if (ptx.ok()) cache.Store(key, {*ptx});
  return ptx;
}

}  // namespace gpurtc::gpu
