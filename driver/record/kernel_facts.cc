#include "driver/record/kernel_facts.h"

#include "driver/record/lines.h"
#include "driver/record/prints.h"
#include "driver/record/warp_size_uses.h"
#include "ir/analysis/waiting.h"
#include "ir/inlining.h"
#include "ir/llvm_guard.h"
#include "ir/matrix/expansion.h"
#include "ir/module_tools.h"
#include "ir/optimize.h"
#include "ir/source_lines.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

namespace gpurtc::journal {
namespace {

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

KernelFacts AnalyzeKernel(const Image& image, size_t kernel) {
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
    // The analyses follow values, and see the sums' types.
    matrix::ExpandProducts(module, /*lanes=*/32);
    ExposeDataFlow(module);
    InlineAll(*function);
    ExposeDataFlow(module);
    const DataFlow flow(*function);
    facts.uses = FindMemoryUses(flow, info);
    facts.polls = MayPoll(*function);
    facts.kernel.prints = FindPrints(flow);
    // Recursive and indirect calls cannot be inlined.
    for (const llvm::Function& other : module) {
      if (&other != function && other.hasNUsesOrMore(1) && CallsPrintf(other))
        llvm::append_range(facts.kernel.prints, FindPrints(DataFlow(other)));
    }
    facts.kernel.warp_size_uses = FindWarpSizeUses(*function);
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
