// Replaces inline assembly with portable IR.
#ifndef GPURTC_IR_PTX_INLINE_ASSEMBLY_H_
#define GPURTC_IR_PTX_INLINE_ASSEMBLY_H_

#include "absl/status/status.h"
#include "ir/ptx/respelling.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::ptx {

// Assembly in dead code is dropped without being parsed. The result may call
// device maths. After a failure, which quotes the assembly, the module is
// unusable.
absl::Status TranslateInlineAssembly(llvm::Module& module,
                                     const AssemblyLanguage& language);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_INLINE_ASSEMBLY_H_
