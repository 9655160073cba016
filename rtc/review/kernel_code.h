// The code that a kernel runs, and the source that it comes from.
#ifndef GPURTC_RTC_REVIEW_KERNEL_CODE_H_
#define GPURTC_RTC_REVIEW_KERNEL_CODE_H_

#include <map>
#include <memory>
#include <vector>

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "rtc/review/ported_source.h"

namespace gpurtc {

// The innermost place that is not in our own headers; empty if there is none.
SourceLine LineOf(const llvm::DILocation* place);
SourceLine LineOf(const llvm::Function& function);

using Functions = std::vector<const llvm::Function*>;

// The kernel, and all that it may call.
Functions FunctionsOf(const llvm::Function& kernel);

// A linked kernel may have code from several translation units.
std::map<const llvm::DICompileUnit*, KernelLines> LinesOf(
    const Functions& functions);

// A copy of a kernel in a module of its own, with its calls inlined and its
// variables in registers.
struct FlatKernel {
  explicit FlatKernel(const llvm::Function& original);

  std::unique_ptr<llvm::Module> module;
  llvm::Function* kernel = nullptr;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_KERNEL_CODE_H_
