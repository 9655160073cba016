#include "driver/journal/kernel_facts.h"

#include <vector>

#include "driver/journal/lane_habits.h"
#include "driver/journal/lines.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "rtc/ir/llvm_guard.h"
#include "rtc/ir/module_tools.h"
#include "rtc/ir/optimize.h"
#include "rtc/ir/source_lines.h"

namespace gpurtc::journal {
namespace {

// Calls that are left, as in recursion, may do anything to any memory.
void InlineAll(llvm::Function& kernel) {
  constexpr int kMostRounds = 32;
  constexpr unsigned kMostInstructions = 200000;
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<llvm::CallInst*> calls;
    size_t size = 0;
    for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
      ++size;
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
      if (callee == nullptr || callee->isDeclaration()) continue;
      size += callee->getInstructionCount();
      if (size < kMostInstructions) calls.push_back(call);
    }
    if (calls.empty()) return;
    for (llvm::CallInst* call : calls) {
      llvm::InlineFunctionInfo info;
      llvm::InlineFunction(*call, info);
    }
  }
}

// Does nothing if the bitcode is damaged, which a backend will report.
void WithModule(const Image& image,
                absl::FunctionRef<void(llvm::Module&)> use) {
  RunGuarded(ErrorKind::kInvalidImage, [&]() -> absl::Status {
    std::string errors;
    const auto context = MakeContext(errors);
    ASSIGN_OR_RETURN(const auto module, ReadBitcode(image.bitcode, *context));
    use(*module);
    return absl::OkStatus();
  }).IgnoreError();
}

}  // namespace

uint64_t KernelId(const Image& image, size_t kernel) {
  return (llvm::xxh3_64bits(image.bitcode) + llvm::xxh3_64bits(image.arch) +
          llvm::xxh3_64bits(image.kernels[kernel].name)) |
         1;
}

KernelFacts StudyKernel(const Image& image, size_t kernel) {
  const KernelInfo& info = image.kernels[kernel];
  KernelFacts facts = {
      .kernel = {.id = KernelId(image, kernel),
                 .name = info.name,
                 .architecture = image.arch},
      .uses = {.elsewhere = {.read = true, .types = Use::kCopied}}};
  WithModule(image, [&](llvm::Module& module) {
    llvm::Function* const function = module.getFunction(info.name);
    if (function == nullptr || function->isDeclaration()) return;
    facts.kernel.line = LineOf(*function);
    for (llvm::Function& other : module) {
      if (&other != function && !other.isDeclaration()) {
        other.setLinkage(llvm::GlobalValue::InternalLinkage);
      }
    }
    DropUnused(module);
    facts.kernel.sources = ProgramSourcesOf(module);
    MarkProgramsOwnCode(module);
    ExposeDataFlow(module);
    InlineAll(*function);
    ExposeDataFlow(module);
    facts.uses = FindMemoryUses(*function, info);
    facts.kernel.habits = FindLaneHabits(*function);
  });
  return facts;
}

std::map<std::string, std::string> SourcesOf(const Image& image) {
  std::map<std::string, std::string> sources;
  WithModule(image,
             [&](llvm::Module& module) { sources = ProgramSourcesOf(module); });
  return sources;
}

}  // namespace gpurtc::journal
