// Gives each access the object that its address was derived from.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PROVENANCE_H_
#define GPURTC_BACKENDS_CPU_CHECK_PROVENANCE_H_

#include "backends/cpu/check/hooks.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu::check {

// Fills in the object of each hook that accesses memory. A pointer that is not
// computed from another is looked up where it arises, so that arithmetic
// cannot carry it into the next object. Local variables whose address gets out
// are declared, for the same look-up.
void AddProvenance(llvm::Function& function);

// Whether it is a hook that accesses memory, or one that may write it.
bool TakesObject(const llvm::Value& value);
bool MayWrite(const llvm::Value& value);

// Whether its atomics may order other accesses.
bool MayHandOff(llvm::Function& function);

// Where `pointer` lies among the kernel's arguments, if it is one.
std::optional<uint32_t> ArgumentOffset(const llvm::Value* pointer);

// Reads the objects that AddProvenance gave.
ArgumentUses FindArgumentUses(llvm::Module& module);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PROVENANCE_H_
