#include "rtc/ir/ptx_writer.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "rtc/ir/embedded_files.h"
#include "rtc/ir/llvm_guard.h"
#include "rtc/ir/module_tools.h"
#include "rtc/ir/operations.h"
#include "rtc/ir/optimize.h"
#include "rtc/ir/ptx_envelope.h"
#include "rtc/ir/source_lines.h"
#include "support/error.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_nvvm_operations[];

namespace gpurtc {
namespace {

// The oldest PTX version that we write and that knows the target.
const char* VersionFor(llvm::StringRef target) {
  int number = 0;
  target.drop_until(llvm::isDigit).consumeInteger(10, number);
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

// Clang puts every const array in constant memory, which holds only 64 KiB.
void MoveTablesToGlobalMemory(llvm::Module& module, const Image& image) {
  for (llvm::GlobalVariable& table :
       llvm::make_early_inc_range(module.globals())) {
    const bool is_declared_constant =
        std::ranges::any_of(image.variables, [&](const VariableInfo& variable) {
          return variable.is_constant && variable.name == table.getName();
        });
    table.removeDeadConstantUsers();
    if (table.getAddressSpace() != kConstantAddressSpace ||
        is_declared_constant || table.isDeclaration() ||
        !llvm::all_of(table.users(),
                      llvm::IsaPred<llvm::AddrSpaceCastOperator>)) {
      continue;
    }
    auto* moved = new llvm::GlobalVariable(
        module, table.getValueType(), table.isConstant(), table.getLinkage(),
        table.getInitializer(), "", &table, llvm::GlobalValue::NotThreadLocal,
        kGlobalAddressSpace);
    moved->copyAttributesFrom(&table);
    moved->takeName(&table);
    for (llvm::User* cast : llvm::to_vector(table.users())) {
      cast->replaceAllUsesWith(
          llvm::ConstantExpr::getAddrSpaceCast(moved, cast->getType()));
    }
    table.replaceAllUsesWith(llvm::PoisonValue::get(table.getType()));
    table.eraseFromParent();
  }
}

// NVPTX has flags for exact and for rough division, but none for div.full.
void SelectFullRangeDivision(llvm::Function& function) {
  const bool flushes = function.hasFnAttribute("denormal-fp-math-f32");
  for (llvm::Instruction& division :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    if (division.getOpcode() != llvm::Instruction::FDiv ||
        !division.getType()->isFloatTy() || !division.hasAllowReciprocal() ||
        division.hasApproxFunc())
      continue;
    const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(
        flushes ? "llvm.nvvm.div.full.ftz" : "llvm.nvvm.div.full");
    division.replaceAllUsesWith(llvm::IRBuilder<>(&division).CreateIntrinsic(
        division.getType(), id,
        {division.getOperand(0), division.getOperand(1)}));
    division.eraseFromParent();
  }
}

// The operation that stands for a conversion to or from 128 bits, if it is one.
std::string WideConversionFor(const llvm::Instruction& conversion) {
  if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(conversion) &&
      conversion.getOperand(0)->getType()->isIntegerTy(128) &&
      (conversion.getType()->isFloatTy() ||
       conversion.getType()->isDoubleTy())) {
    return absl::StrFormat("gpurtc.%c128_to_f%d",
                           llvm::isa<llvm::SIToFPInst>(conversion) ? 's' : 'u',
                           conversion.getType()->getScalarSizeInBits());
  }
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&conversion);
  if (call == nullptr || !call->getType()->isIntegerTy(128)) return "";
  if (call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat)
    return "gpurtc.f64_to_s128";
  return call->getIntrinsicID() == llvm::Intrinsic::fptoui_sat
             ? "gpurtc.f64_to_u128"
             : "";
}

void CallWideConversions(llvm::Function& function) {
  for (llvm::Instruction& conversion :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    const std::string name = WideConversionFor(conversion);
    if (name.empty()) continue;
    llvm::IRBuilder<> builder(&conversion);
    llvm::Value* value = conversion.getOperand(0);
    if (value->getType()->isFloatingPointTy())
      value = builder.CreateFPExt(value, builder.getDoubleTy());
    conversion.replaceAllUsesWith(
        builder.CreateCall(function.getParent()->getOrInsertFunction(
                               name, conversion.getType(), value->getType()),
                           value));
    conversion.eraseFromParent();
  }
}

absl::Status LowerToNvvm(llvm::Module& module, const Image& image) {
  KeepLineDirectives(module);
  MoveTablesToGlobalMemory(module, image);
  for (llvm::Function& function : module) {
    SelectFullRangeDivision(function);
    CallWideConversions(function);
  }
  return LinkNeeded(module, gpurtc_nvvm_operations->contents(),
                    [](llvm::Function& operation) {
                      operation.removeFnAttr("target-cpu");
                      operation.removeFnAttr("target-features");
                    });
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
  RETURN_IF_ERROR(LowerToNvvm(*module, image));
  Optimize(*module, *machine);

  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, stream, nullptr,
                               llvm::CodeGenFileType::AssemblyFile);
  passes.run(*module);
  if (!errors.empty())
    return MakeError(ErrorKind::kCompilation,
                     "The program cannot be written as PTX: %s", errors);
  ptx += text.str().drop_front(text.find(".version"));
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
