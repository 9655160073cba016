// What Clang must take from AMD's target, though it compiles for NVPTX.
#ifndef GPURTC_RTC_FRONTEND_AMD_TARGET_H_
#define GPURTC_RTC_FRONTEND_AMD_TARGET_H_

#include "clang/Frontend/CompilerInstance.h"
#include "mappings/dialect.h"

namespace gpurtc {

// If the dialect has them, gives 32 bits to pointers into shared and local
// memory (see ir/short_pointers.h), and AMD's constraints and registers to asm
// statements. Call it before the compiler has a preprocessor.
void AdaptTarget(const Dialect& dialect, clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_AMD_TARGET_H_
