// Replaces AMD's inline assembly with portable IR.
#ifndef GPURTC_IR_GCN_INLINE_ASSEMBLY_H_
#define GPURTC_IR_GCN_INLINE_ASSEMBLY_H_

#include "absl/status/status.h"
#include "ir/ptx/requirements.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::gcn {

struct Architecture {
  int generation = 0;  // 9 for gfx906.
  unsigned wave_size = 0;
  ptx::RequirementChecker& requirements;
};

// Assembly in dead code is dropped without being parsed. The result may call
// device maths and test features. After a failure, which quotes the assembly,
// the module is unusable.
absl::Status TranslateInlineAssembly(llvm::Module& module,
                                     const Architecture& architecture);

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_INLINE_ASSEMBLY_H_
