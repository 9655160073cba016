#include "ir/ptx_writer.h"

#include <memory>
#include <mutex>

#include "absl/strings/str_replace.h"
#include "ir/llvm_guard.h"
#include "ir/matrix/expansion.h"
#include "ir/matrix/groups.h"
#include "ir/matrix/native.h"
#include "ir/module_tools.h"
#include "ir/nvvm_lowering.h"
#include "ir/optimize.h"
#include "ir/ptx_envelope.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Pass.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// Such as 90, for sm_90a.
int NumberOf(llvm::StringRef target) {
  int number = 0;
  target.drop_until(llvm::isDigit).consumeInteger(10, number);
  return number;
}

// The oldest PTX version that we write and that knows the target.
const char* VersionFor(llvm::StringRef target) {
  const int number = NumberOf(target);
  if (number == 88 || number == 110) return "+ptx90";
  if (number == 90) return "+ptx84";  // For atomics on 16 bytes.
  return number >= 100 ? "+ptx88" : "+ptx80";
}

std::unique_ptr<llvm::TargetMachine> MakeMachine(const llvm::Triple& triple,
                                                 const std::string& target) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  });
  std::string error;
  const llvm::Target* nvptx = llvm::TargetRegistry::lookupTarget(triple, error);
  if (nvptx == nullptr) return nullptr;
  return std::unique_ptr<llvm::TargetMachine>(nvptx->createTargetMachine(
      triple, target, VersionFor(target), {}, std::nullopt));
}

// Leaves out tail duplication, which can copy a loop's header into its
// predecessors, and so give the loop several entries.
class CodeGenerationPasses final : public llvm::legacy::PassManager {
 public:
  void add(llvm::Pass* pass) override {
    if (pass->getPassID() == &llvm::EarlyTailDuplicateLegacyID) {
      delete pass;
    } else {
      PassManager::add(pass);
    }
  }
};

// Single-thread fences only restrain the optimiser, and PTX has no instruction
// for them.
void RemoveCompilerFences(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      const auto* fence = llvm::dyn_cast<llvm::FenceInst>(&instruction);
      if (fence != nullptr &&
          fence->getSyncScopeID() == llvm::SyncScope::SingleThread)
        instruction.eraseFromParent();
    }
  }
}

// LLVM leaves a register unwritten on the paths where its value does not
// matter. NVIDIA's assembler takes it to hold the other paths' value there too,
// and reuses it where the program computes that value again.
void DefineRegistersOnAllPaths(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::BasicBlock& block : function) {
      for (llvm::PHINode& phi : block.phis()) {
        for (llvm::Use& incoming : phi.incoming_values()) {
          if (auto* constant = llvm::dyn_cast<llvm::Constant>(incoming))
            incoming = llvm::Constant::replaceUndefsWith(
                constant,
                llvm::Constant::getNullValue(phi.getType()->getScalarType()));
        }
      }
    }
  }
}

// LLVM stores the low bits of a register directly, and NVIDIA's assembler gets
// that wrong if the register holds a double.
std::string NarrowStoredRegisters(llvm::StringRef ptx) {
  std::string result;
  for (const llvm::StringRef line : llvm::split(ptx, '\n')) {
    const auto [store, data] = line.rsplit(", ");
    const llvm::StringRef opcode = store.ltrim().split(' ').first;
    if (opcode.starts_with("st.") && !opcode.ends_with("64") &&
        data.starts_with("%rd") && data.ends_with(";")) {
      result += ("\t{ .reg .b32 %low; mov.b64 {%low, _}, " + data + store +
                 ", %low; }\n")
                    .str();
    } else {
      result.append(line).push_back('\n');
    }
  }
  return result;
}

void LowerMatrixProducts(llvm::Module& module, llvm::StringRef target) {
  constexpr unsigned kLanes = 32;
  matrix::SplitProductsAmongWarps(module, kLanes);
  if (NumberOf(target) >= 80) matrix::UseTensorCores(module);
  matrix::ExpandProducts(module, kLanes);
}

absl::Status Translate(const Image& image, const std::string& target,
                       std::string& ptx) {
  std::string errors;
  const std::unique_ptr<llvm::LLVMContext> context = MakeContext(errors);
  ASSIGN_OR_RETURN(const std::unique_ptr<llvm::Module> module,
                   ReadBitcode(image.bitcode, *context));
  const std::unique_ptr<llvm::TargetMachine> machine =
      MakeMachine(module->getTargetTriple(), target);
  if (machine == nullptr)
    return MakeError(ErrorKind::kInvalidImage,
                     "The image's bitcode is not for nvptx64.");
  LowerMatrixProducts(*module, target);
  RETURN_IF_ERROR(LowerToNvvm(*module, image));
  Optimize(*module, *machine);
  // NVIDIA's assembler miscompiles some irreducible control flow. Optimising
  // can create it, so this comes after.
  for (llvm::Function& function : *module) MakeReducible(function);
  RemoveCompilerFences(*module);
  DefineRegistersOnAllPaths(*module);

  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  CodeGenerationPasses passes;
  machine->addPassesToEmitFile(passes, stream, nullptr,
                               llvm::CodeGenFileType::AssemblyFile);
  passes.run(*module);
  if (!errors.empty())
    return MakeError(ErrorKind::kCompilation,
                     "The program cannot be written as PTX: %s", errors);
  ptx += NarrowStoredRegisters(text.str().drop_front(text.find(".version")));
  // As in NVRTC's PTX, where clients find variables by a line's first word.
  if (image.linkage == Linkage::kWholeProgram) {
    for (const std::string linkage : {"\n.visible ", "\n.weak "}) {
      absl::StrReplaceAll({{linkage + ".global ", "\n.global "},
                           {linkage + ".const ", "\n.const "}},
                          &ptx);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> WritePtx(const Image& image,
                                     const std::string& target) {
  std::string ptx = "//\n// Generated by gpurtc\n//\n\n";
  RETURN_IF_ERROR(RunGuarded(ErrorKind::kCompilation,
                             [&] { return Translate(image, target, ptx); }));
  return SealPtx(std::move(ptx), WriteImage(image));
}

}  // namespace gpurtc
