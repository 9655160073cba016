// Writes each stage of a compilation to the folder that GPURTC_DUMP names.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_DUMP_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DUMP_H_

#include <string_view>

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

bool DumpIsOn();

// The file is numbered in order of writing and named after the module.
void Dump(const llvm::Module& module, std::string_view stage);

void DumpObject(const llvm::Module& module, std::string_view object);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_DUMP_H_
