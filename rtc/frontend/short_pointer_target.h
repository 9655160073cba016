// The front end's half of ir/short_pointers.h.
#ifndef GPURTC_RTC_FRONTEND_SHORT_POINTER_TARGET_H_
#define GPURTC_RTC_FRONTEND_SHORT_POINTER_TARGET_H_

#include "clang/Frontend/CompilerInstance.h"

namespace gpurtc {

// Gives 32 bits to pointers into shared and local memory. Call it before the
// compiler has a preprocessor.
void UseShortPointers(clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_SHORT_POINTER_TARGET_H_
