#include "rtc/review/kernel_code.h"

#include <algorithm>

#include "ir/inlining.h"
#include "ir/module_tools.h"
#include "ir/optimize.h"
#include "ir/source_lines.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace gpurtc {
namespace {

using llvm::DICompileUnit;
using llvm::DILocation;
using llvm::Instruction;

SourceLine LineIn(const llvm::DIScope& scope, uint32_t number) {
  const std::string file = ProgramFileOf(scope);
  return {file.empty() ? "" : NormalPath("", file), number};
}

bool UsesUndefinedInteger(const Instruction& instruction) {
  return !llvm::isa<llvm::PHINode>(instruction) &&
         llvm::any_of(instruction.operand_values(),
                      [](const llvm::Value* value) {
                        return llvm::isa<llvm::PoisonValue>(value) &&
                               value->getType()->isIntegerTy();
                      });
}

}  // namespace

SourceLine LineOf(const DILocation* place) {
  for (; place != nullptr; place = place->getInlinedAt()) {
    const SourceLine line = LineIn(*place->getScope(), place->getLine());
    if (!line.file.empty() && line.number != 0) return line;
  }
  return {};
}

SourceLine LineOf(const llvm::Function& function) {
  const llvm::DISubprogram* const scope = function.getSubprogram();
  return scope != nullptr ? LineIn(*scope, scope->getLine()) : SourceLine();
}

Functions FunctionsOf(const llvm::Function& kernel) {
  Functions functions;
  for (const llvm::GlobalValue* value : Reachable({&kernel})) {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(value))
      functions.push_back(function);
  }
  return functions;
}

std::map<const DICompileUnit*, KernelLines> LinesOf(
    const Functions& functions) {
  std::map<const DICompileUnit*, KernelLines> units;
  llvm::DenseSet<const DILocation*> seen;
  for (const llvm::Function* function : functions) {
    for (const Instruction& instruction : llvm::instructions(*function)) {
      const DILocation* place = instruction.getDebugLoc().get();
      if (place != nullptr && UsesUndefinedInteger(instruction)) {
        units[place->getScope()->getSubprogram()->getUnit()]
            .undefined_constants.insert(LineOf(place));
      }
      for (; place != nullptr && seen.insert(place).second;
           place = place->getInlinedAt()) {
        const llvm::DISubprogram& scope = *place->getScope()->getSubprogram();
        const SourceLine line = LineIn(*place->getScope(), place->getLine());
        if (line.file.empty()) continue;
        KernelLines& lines = units[scope.getUnit()];
        lines.lines.insert(line);
        uint32_t& last = lines.functions[LineIn(scope, scope.getLine())];
        last = std::max(last, line.number);
      }
    }
  }
  return units;
}

FlatKernel::FlatKernel(const llvm::Function& original) {
  const std::vector<const llvm::GlobalValue*> needed = Reachable({&original});
  const llvm::DenseSet<const llvm::GlobalValue*> is_needed(needed.begin(),
                                                           needed.end());
  llvm::ValueToValueMapTy copies;
  module = llvm::CloneModule(*original.getParent(), copies,
                             [&](const llvm::GlobalValue* value) {
                               return is_needed.contains(value);
                             });
  kernel = llvm::cast<llvm::Function>(copies[&original]);
  ExposeDataFlow(*module);
  InlineAll(*kernel);
  DropUnused(*module);
  ExposeDataFlow(*module);
}

}  // namespace gpurtc
