// Lets a host debugger step through kernels that were compiled with -G.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_DEBUGGING_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DEBUGGING_H_

#include <string>

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

bool DebuggerIsAttached();

// Gives each function local variables for threadIdx and its kin, and for the
// module's variables that it uses, whose addresses only the code knows.
void ShowVariablesToDebugger(llvm::Module& module);

// Files with the text of a program that was compiled from memory, since a
// debugger reads only files. They go when this does.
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
