// Lets a host debugger step through kernels that were compiled with -G.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_DEBUGGING_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DEBUGGING_H_

#include <string>

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

bool DebuggerIsAttached();

// Gives each function local variables for threadIdx, blockIdx, blockDim and
// gridDim, and for the module's variables that it uses, whose addresses are
// known only at run time.
void ShowVariablesToDebugger(llvm::Module& module);

// Temporary files with the text of a program that was compiled from memory,
// since a debugger reads only files. The destructor removes them.
class SourceCopies {
 public:
  SourceCopies() = default;
  SourceCopies(const SourceCopies&) = delete;
  ~SourceCopies();

  // Points the module's debug information at the copies.
  void Write(llvm::Module& module);

 private:
  std::string folder_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_DEBUGGING_H_
